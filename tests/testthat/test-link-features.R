sample_feature_graph <- function(kind, vertex_count = 14) {
  is_directed <- kind %in% c("directed", "directed bipartite")
  sides <- if (grepl("bipartite", kind)) seq_len(vertex_count) > 5
  probabilities <- 0.15 + 0.7 * outer(stats::runif(vertex_count), stats::runif(vertex_count))
  if (!is.null(sides)) {
    probabilities <- probabilities * outer(!sides, sides)
  }
  graph <- sample_graph_by_probabilities(probabilities, is_directed)
  igraph::edge_attr(graph) <- list(visits = sample(3, igraph::ecount(graph), TRUE))
  if (is.null(sides)) graph else igraph::set_vertex_attr(graph, "type", value = sides)
}

graph_kinds <- c("directed", "undirected", "bipartite", "directed bipartite")

get_low_rank_rows <- function(features) {
  sizes <- attr(features, "sizes")
  list(
    endpoints = c(outer(seq_len(sizes$low_rank_endpoint), c(0, sizes$endpoint), `+`)),
    pair = nrow(features) - sizes$low_rank_pair + seq_len(sizes$low_rank_pair)
  )
}

test_that("a pair's features do not depend on whether it is a link, absent or unobserved", {
  set.seed(1)
  for (kind in rep(graph_kinds, 2)) {
    graph <- sample_feature_graph(kind)
    pairs <- list_admissible_pairs(graph)
    absent_pairs <- pairs[!is_observed(graph, pairs), ]
    graph <- prepare_graph(graph, unobserved = absent_pairs[sample.int(nrow(absent_pairs), 4), ])
    links <- pairs[is_observed(graph, pairs), ]
    features <- compute_link_features(graph, links, "visits")
    # Statistics of the whole graph change with any link, and so do the low-rank penalties.
    is_global <- apply(compute_link_features(graph, pairs, "visits"), 1, stats::sd) == 0
    rows <- setdiff(which(!is_global), unlist(get_low_rank_rows(features)))
    expect_gt(length(rows), 45)
    for (i in sample.int(nrow(links), 4)) {
      link <- links[i, , drop = FALSE]
      without_link <- apply_flips(graph, link)
      for (other in list(without_link, prepare_graph(without_link, unobserved = link))) {
        differences <- compute_link_features(other, link, "visits")[rows] - features[rows, i]
        expect_lt(max(abs(differences)), 1e-3)
      }
    }
  }
})

test_that("a low-rank feature is the ridge regression without the pair's row and column", {
  set.seed(1)
  for (kind in graph_kinds) {
    graph <- sample_feature_graph(kind)
    pairs <- list_admissible_pairs(graph)
    adjacency <- 1 * get_adjacency(graph)
    if (kind == "bipartite") {
      adjacency[lower.tri(adjacency)] <- 0
    }
    features <- compute_link_features(graph, pairs)
    line_count <- sqrt(sum(rowSums(adjacency) > 0) * sum(colSums(adjacency) > 0))
    # The first and the last of kLowRankScales.
    for (scale in list(c(row = 2, exponent = 0, penalty = 0.25), c(11, 0.5, 4))) {
      factors <- outer(rowSums(adjacency) + 1, colSums(adjacency) + 1)^-scale[[2]]
      scaled <- adjacency * factors
      penalty <- scale[[3]] * sum(scaled^2) / line_count
      expected <- apply(pairs, 1, function(pair) {
        rows <- -(if (kind == "undirected") pair else pair[1])
        columns <- -(if (kind == "undirected") pair else pair[2])
        rest <- scaled[rows, columns]
        gram <- crossprod(rest) + diag(penalty, ncol(rest))
        scaled[pair[1], columns] %*% solve(gram, crossprod(rest, scaled[rows, pair[2]]))
      }) / factors[pairs]
      actual <- features[get_low_rank_rows(features)$pair[scale[[1]]], ]
      expect_lt(max(abs(actual - expected)), 1e-5)
    }
  }
})

test_that("the roles' odds of a link are those of enumeration, given the other pairs", {
  set.seed(1)
  parameters <- make_test_parameters()
  compute_evidence <- function(graph) {
    reference <- new_reference_model(graph, is_linked = rep(TRUE, 5))
    sum(exp(compute_reference_log_joint(reference, parameters)))
  }
  for (directed in c(TRUE, FALSE)) {
    graph <- igraph::make_graph(c(1, 3, 1, 4, 2, 3, 2, 4, 3, 5, 4, 5, 5, 1), directed = directed)
    pairs <- list_admissible_pairs(graph)
    expected <- apply(pairs, 1, function(pair) {
      compute_evidence(apply_flips(graph, t(pair))) / compute_evidence(graph)
    })^ifelse(is_observed(graph, pairs), -1, 1)
    roles <- run_role_chain(new_reference_model(graph), 6000)$roles
    samples <- lapply(asplit(roles, 1), function(x) list(roles = c(x), parameters = parameters))
    compute_log_odds <- function(graph, pairs) {
      core_compute_role_log_odds(new_observed_graph(graph), pairs, samples, new_runtime("Test", 1))
    }
    expect_lt(max(abs(compute_log_odds(graph, pairs) - log(expected))), 0.08)
  }
})
