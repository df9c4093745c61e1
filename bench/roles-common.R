# Planted roles, and the agreement between partitions, for the benchmarks of role recovery.
source("bench/common.R")

# The adjusted Rand index of two vectors of class labels. Each NA is a singleton class.
compute_ari <- function(first_labels, second_labels) {
  stopifnot(length(first_labels) == length(second_labels))
  count_matching_pairs <- function(...) sum(choose(table(interaction(..., drop = TRUE)), 2))
  # interaction() propagates NA and table() omits it, so an NA belongs to no matching pair.
  first_count <- count_matching_pairs(first_labels)
  second_count <- count_matching_pairs(second_labels)
  shared_count <- count_matching_pairs(first_labels, second_labels)
  if (shared_count == first_count && shared_count == second_count) {
    return(1)
  }
  expected_count <- first_count * second_count / choose(length(first_labels), 2)
  (shared_count - expected_count) / ((first_count + second_count) / 2 - expected_count)
}

# A logical matrix of full blocks, each drawn with probability `density`, with an empty diagonal.
# Matrices with an isolated role or with two twin roles are rejected.
sample_blocks <- function(role_count, density, directed) {
  repeat {
    blocks <- matrix(stats::runif(role_count^2) < density, role_count) & !diag(role_count)
    if (!directed) {
      blocks <- blocks & upper.tri(blocks)
      blocks <- blocks | t(blocks)
    }
    profiles <- cbind(blocks, t(blocks))
    if (all(rowSums(profiles) > 0) && anyDuplicated(profiles) == 0) {
      return(blocks)
    }
  }
}

# A `schema` whose twin classes are `role`, and its noisy copy `graph`. Each role has one vertex,
# and the other vertices are multinomial with exponential weights. Each link of `schema` is removed
# with probability `missing`; `spurious` is the number of added links per link of `schema`.
make_planted_roles <- function(vertex_count, role_count, missing, spurious, directed = TRUE,
                               density = 0.25) {
  role_sizes <- 1 + stats::rmultinom(1, vertex_count - role_count, stats::rexp(role_count))
  role <- sample(rep(seq_len(role_count), role_sizes))
  blocks <- sample_blocks(role_count, density, directed)
  is_linked <- blocks[role, role]
  pair_indices <- which(if (directed) row(is_linked) != col(is_linked) else upper.tri(is_linked))
  link_indices <- pair_indices[is_linked[pair_indices]]
  non_link_indices <- pair_indices[!is_linked[pair_indices]]
  spurious_count <- round(spurious * length(link_indices))
  observed_indices <- c(
    link_indices[stats::runif(length(link_indices)) >= missing],
    non_link_indices[sample.int(length(non_link_indices), spurious_count)]
  )
  # The indices are sorted so that the edge order does not identify the spurious links.
  build_graph <- function(indices) {
    pairs <- arrayInd(sort(indices), dim(is_linked))
    igraph::make_graph(c(t(pairs)), n = vertex_count, directed = directed)
  }
  list(
    graph = build_graph(observed_indices), schema = build_graph(link_indices), role = role,
    blocks = blocks
  )
}

# Each vertex's maximum a posteriori role, given the planted blocks, role sizes and noise rates and
# the planted roles of the other vertices. Its ARI is the practical upper bound on recovery.
classify_with_known_blocks <- function(planted) {
  adjacency <- igraph::as_adjacency_matrix(planted$graph, sparse = FALSE)
  is_linked <- planted$blocks[planted$role, planted$role]
  probabilities <- ifelse(planted$blocks, mean(adjacency[is_linked]), mean(adjacency[!is_linked]))
  # The bounds keep the logarithms finite when a noise rate is 0.
  probabilities <- pmin(pmax(probabilities, 1e-9), 1 - 1e-9)
  role_sizes <- tabulate(planted$role)
  # Entry [v, r] is the log likelihood of column v of `adjacency` if vertex v has role r.
  compute_log_likelihoods <- function(adjacency, probabilities) {
    link_counts <- rowsum(adjacency, planted$role)
    crossprod(link_counts, log(probabilities)) +
      crossprod(role_sizes - link_counts, log1p(-probabilities))
  }
  log_likelihoods <- compute_log_likelihoods(adjacency, probabilities)
  if (igraph::is_directed(planted$graph)) {
    log_likelihoods <- log_likelihoods + compute_log_likelihoods(t(adjacency), t(probabilities))
  }
  max.col(t(t(log_likelihoods) + log(role_sizes)), ties.method = "first")
}

# User and system time of `expression`, child processes included.
measure_cpu_seconds <- function(expression) sum(summary(system.time(expression))[1:2])

# The `role` and `kept_seconds` of the restart of lowest description length, and the
# `total_seconds`. `layers` has an index from 1 for each edge.
run_graph_tool <- function(python, graph, variant, restart_count, seed, layers = NULL) {
  edge_file <- withr::local_tempfile()
  edges <- cbind(igraph::as_edgelist(graph), layers)
  write(t(edges) - 1, edge_file, ncolumns = ncol(edges))
  arguments <- c(
    "bench/roles-graph-tool.py", edge_file, igraph::vcount(graph), variant, restart_count, seed
  )
  output <- system2(python, shQuote(arguments), stdout = TRUE)
  status <- attr(output, "status")
  if (!is.null(status)) stop("PYTHON ", python, " exited with status ", status, ".", call. = FALSE)
  restarts <- as.matrix(utils::read.table(text = output))
  kept_index <- which.min(restarts[, 2])
  list(
    role = restarts[kept_index, -(1:2)], total_seconds = sum(restarts[, 1]),
    kept_seconds = restarts[kept_index, 1]
  )
}
