# The training examples of link-prior.R: pairs of damaged public networks and of generated graphs.

sample_between <- function(low, high) exp(stats::runif(1, log(low), log(high)))

sample_planted_roles <- function(vertex_count, is_directed) {
  role_count <- round(sample_between(3, vertex_count / 3))
  roles <- sample.int(role_count, vertex_count, TRUE, stats::rexp(role_count) + 0.3)
  blocks <- matrix(stats::runif(role_count^2) < sample_between(0.1, 0.4), role_count)
  density <- 1 - sample_between(0.005, 0.5)
  if (!is_directed) {
    blocks[lower.tri(blocks)] <- t(blocks)[lower.tri(blocks)]
  }
  adjacency <- blocks[roles, roles] & stats::runif(vertex_count^2) < density
  igraph::graph_from_adjacency_matrix(1 * adjacency, if (is_directed) "directed" else "upper")
}

# Graphs with the kinds of structure that the public networks lack, and with none.
sample_generated_graph <- function(kind) {
  vertex_count <- round(sample_between(25, 300))
  degree <- round(sample_between(2, min(20, vertex_count / 4)))
  is_directed <- stats::runif(1) < 0.5
  groups <- tabulate(sample.int(sample(2:10, 1), vertex_count, TRUE))
  density <- degree / vertex_count
  igraph::simplify(switch(kind,
    roles = sample_planted_roles(vertex_count, is_directed),
    random = igraph::sample_gnp(vertex_count, density, is_directed),
    regular = igraph::sample_k_regular(2 * (vertex_count %/% 2), 1 + degree %/% 2, is_directed),
    power_law = igraph::sample_pa(vertex_count, m = degree %/% 2, directed = is_directed),
    geometric = igraph::sample_grg(vertex_count, sqrt(density / 2)),
    small_world = igraph::sample_smallworld(1, vertex_count, 1 + degree %/% 4, stats::runif(1) / 5),
    lattice = igraph::make_lattice(sample(3:7, sample(2:3, 1)), circular = is_directed),
    communities = igraph::sample_sbm(
      vertex_count, density / 4 + diag(min(0.6, density * length(groups)), length(groups)), groups,
      is_directed
    )
  ))
}

# A random variant of `graph`, as a case of plant_errors() with `counts` and `is_unobserved`.
sample_training_case <- function(graph) {
  vertex_count <- igraph::vcount(graph)
  has_counts <- any(igraph::E(graph)$visits > 1) && stats::runif(1) < 0.7
  if (igraph::ecount(graph) > 150 && stats::runif(1) < 0.6) {
    graph <- igraph::delete_vertices(graph, which(stats::runif(vertex_count) < stats::runif(1) / 2))
  }
  if (has_counts) {
    graph <- thin_visits(graph, sample_between(0.3, 1))
    return(c(replace(plant_errors(graph, 0), "graph", list(graph)), counts = "visits"))
  }
  missing <- sample_between(0.02, 0.25)
  case <- plant_errors(graph, missing, min(0.07, missing) * (stats::runif(1) < 0.4))
  is_unobserved_row <- stats::runif(vertex_count) < 0.2
  case$is_unobserved <- switch(sample.int(3, 1, prob = c(0.7, 0.2, 0.1)),
    NULL,
    stats::runif(nrow(case$pairs)) < sample_between(0.05, 0.4),
    if (igraph::is_directed(graph)) is_unobserved_row[case$pairs[, 1]]
  )
  if (any(case$is_unobserved)) {
    case$graph <- replace_links(graph, case$pairs[case$is_observed & !case$is_unobserved, ])
  }
  case
}

# The features of `pairs`, with a column for each.
compute_case_features <- function(case, pairs) {
  unobserved <- if (any(case$is_unobserved)) case$pairs[case$is_unobserved, , drop = FALSE]
  graph <- scheno:::prepare_graph(case$graph, unobserved = unobserved)
  scheno:::core_compute_link_features(
    scheno:::new_observed_graph(graph, counts = case$counts), pairs, scheno:::new_runtime("", 1)
  )
}

# The rows of `features` as the sums and the differences of the endpoints' features.
split_features <- function(features, endpoint_feature_count) {
  rows <- seq_len(endpoint_feature_count)
  from <- features[rows, , drop = FALSE]
  to <- features[endpoint_feature_count + rows, , drop = FALSE]
  pair <- features[-seq_len(2 * endpoint_feature_count), , drop = FALSE]
  list(sums = rbind(from + to, pair), differences = from - to)
}

# About `max_link_count` links of `case` and `absent_ratio` times as many absent pairs. The weights
# undo the sampling, and make a case count as the square root of its sampled links. An unobserved
# pair has its hidden label. The low-rank features are sometimes 0, as they are in large graphs.
sample_examples <- function(case, max_link_count = 120, absent_ratio = 4, dropout_rate = 0.12) {
  is_link <- case$is_observed
  link_count <- min(max_link_count, sum(is_link))
  # Absent pairs are drawn by their paths of length 2 and 3, as those with none teach little.
  arcs <- igraph::as_adjacency_matrix(case$graph, names = FALSE)
  paths <- as.matrix(arcs %*% arcs + arcs %*% Matrix::t(arcs) %*% arcs)[case$pairs]
  priorities <- (paths / max(1, mean(paths[!is_link])) + 1) * !is_link
  rates <- pmin(1, link_count * (is_link / sum(is_link) +
    absent_ratio * priorities / max(1, sum(priorities))))
  rows <- which(stats::runif(length(rates)) < rates)
  features <- compute_case_features(case, case$pairs[rows, , drop = FALSE])
  sizes <- attr(features, "sizes")
  if (stats::runif(1) < dropout_rate) {
    features[outer(seq_len(sizes$low_rank_endpoint), c(0, sizes$endpoint), `+`), ] <- 0
    features[nrow(features) + 1 - seq_len(sizes$low_rank_pair), ] <- 0
  }
  list(
    inputs = split_features(features, sizes$endpoint), labels = is_link[rows],
    weights = sqrt(link_count) / sum(is_link) / rates[rows]
  )
}

# The examples of `variant_count` variants of each of `networks`, and of generated graphs.
sample_all_examples <- function(networks, variant_count = 14, min_link_count = 20) {
  kinds <- c(
    rep("roles", 3), "random", "random", "regular", "power_law", "geometric", "small_world",
    "lattice", "communities", "communities"
  )
  graphs <- c(
    rep(lapply(networks, `[[`, "graph"), variant_count),
    lapply(rep(kinds, 3 * variant_count), sample_generated_graph)
  )
  graphs <- Filter(function(graph) igraph::ecount(graph) >= min_link_count, graphs)
  cases <- parallel::mclapply(seq_along(graphs), function(i) {
    case <- withr::with_seed(i, sample_training_case(graphs[[i]]))
    if (igraph::ecount(case$graph) >= min_link_count) withr::with_seed(-i, sample_examples(case))
  })
  cases <- cases[lengths(cases) > 0]
  get_field <- function(...) lapply(cases, `[[`, c(...))
  list(
    inputs = list(
      sums = do.call(cbind, get_field("inputs", "sums")),
      differences = do.call(cbind, get_field("inputs", "differences"))
    ),
    labels = unlist(get_field("labels")), weights = unlist(get_field("weights"))
  )
}
