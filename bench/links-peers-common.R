# Peers of predict(). Each takes a case from plant_errors(), and gives log odds of a link.

# The topological predictors of Ghasemian et al. (2020), and directed ones as in Van Kleunen et al.
# (2024), with a row for each of `pairs`.
compute_topological_predictors <- function(graph, pairs) {
  arcs <- get_adjacency(graph)
  adjacency <- pmax(arcs, t(arcs))
  simple <- igraph::graph_from_adjacency_matrix(adjacency, "undirected")
  degrees <- rowSums(adjacency)
  inverse_degrees <- 1 / pmax(1, degrees)
  identity <- diag(length(degrees))
  vertex_values <- cbind(
    degrees, rowSums(arcs), colSums(arcs), igraph::count_triangles(simple),
    igraph::page_rank(graph)$vector, igraph::transitivity(simple, "local", isolates = "zero"),
    adjacency %*% degrees * inverse_degrees, igraph::eigen_centrality(simple)$vector,
    rowSums(solve(identity - adjacency / (1 + max(degrees)))), igraph::betweenness(simple),
    igraph::harmonic_centrality(simple),
    rowSums(solve(identity - 0.99 * t(arcs) / pmax(1, colSums(arcs))))
  )
  shared <- crossprod(adjacency)
  decomposition <- svd(arcs)
  approximate <- function(rank) {
    decomposition$u[, 1:rank] %*% (decomposition$d[1:rank] * t(decomposition$v[, 1:rank]))
  }
  low_rank <- approximate(8)
  pair_values <- list(
    shared, shared / pmax(1, outer(degrees, degrees, `+`) - shared),
    shared * outer(inverse_degrees, inverse_degrees), crossprod(adjacency * sqrt(inverse_degrees)),
    crossprod(adjacency / sqrt(log(pmax(2, degrees)))), outer(degrees, degrees),
    outer(rowSums(arcs), colSums(arcs)), pmin(igraph::distances(simple), 20),
    solve(identity - 0.85 * adjacency * inverse_degrees), approximate(3), low_rank,
    approximate(16), crossprod(low_rank), low_rank %*% adjacency,
    t(arcs) * igraph::is_directed(graph), arcs %*% arcs, crossprod(arcs), tcrossprod(arcs),
    arcs %*% crossprod(arcs)
  )
  pair_columns <- vapply(pair_values, `[`, double(nrow(pairs)), pairs)
  predictors <- cbind(vertex_values[pairs[, 1], ], vertex_values[pairs[, 2], ], pair_columns)
  `colnames<-`(predictors, paste0("x", seq_len(ncol(predictors))))
}

as_log_odds <- function(probabilities, weight = 1) {
  stats::qlogis(pmin(pmax(probabilities, 1e-6), 1 - 1e-6)) + log(weight)
}

# A random forest with ranger's defaults. Each of `fold_count` folds of the links is removed in
# turn, and gives the positive examples. The log odds of the links are out of bag.
predict_by_forest <- function(case, fold_count = 10, absent_pairs_per_link = 4) {
  link_rows <- which(case$is_observed)
  absent_rows <- which(!case$is_observed)
  sample_size <- min(length(absent_rows), absent_pairs_per_link * length(link_rows))
  rows <- c(link_rows, sample(absent_rows, sample_size))
  folds <- sample(rep_len(seq_len(fold_count), length(rows)))
  predictors <- do.call(rbind, lapply(seq_len(fold_count), function(fold) {
    graph <- replace_links(case$graph, case$pairs[setdiff(link_rows, rows[folds == fold]), ])
    compute_topological_predictors(graph, case$pairs[rows[folds == fold], , drop = FALSE])
  }))
  rows <- rows[order(folds)]
  is_link <- case$is_observed[rows]
  forest <- ranger::ranger(x = predictors, y = factor(is_link), probability = TRUE, num.threads = 1)
  all_predictors <- compute_topological_predictors(case$graph, case$pairs)
  probabilities <- stats::predict(forest, all_predictors, num.threads = 1)$predictions[, "TRUE"]
  probabilities[rows[is_link]] <- forest$predictions[is_link, "TRUE"]
  as_log_odds(probabilities, sample_size / length(absent_rows))
}

# The log odds that each pair is an error, under graph-tool's measured block model.
score_by_graph_tool <- function(case, python) {
  pair_file <- withr::local_tempfile()
  table <- cbind(case$pairs - 1, case$is_observed)
  utils::write.table(table, pair_file, row.names = FALSE, col.names = FALSE)
  arguments <- c(
    "bench/links-graph-tool.py", pair_file, igraph::vcount(case$graph),
    if (igraph::is_directed(case$graph)) "directed" else "undirected", sample.int(1e6, 1)
  )
  output <- as.double(system2(python, arguments, stdout = TRUE))
  structure(ifelse(case$is_observed, -1, 1) * output[-1], seconds = output[1])
}
