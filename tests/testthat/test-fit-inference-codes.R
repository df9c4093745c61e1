# The bits for the edge count and for `degree_lists`, a list of the degrees on each side for each
# direction. vignette("model") has the formula.
compute_degree_header <- function(pair_count, degree_lists) {
  log2(pair_count + 1) + sum(vapply(degree_lists, function(side_degrees) {
    end_count <- sum(unlist(side_degrees))
    arrangements <- vapply(side_degrees, function(x) {
      lfactorial(length(x)) - sum(lfactorial(table(x)))
    }, 0)
    (sum(arrangements) + pi * sqrt(2 * end_count / 3) - log(4 * sqrt(3) * end_count)) / log(2)
  }, 0))
}

get_random_code_length <- function(graph) {
  scheno(graph, effort = 0.01)$description_lengths[["none"]]
}

test_that("the code by degrees counts regular graphs as their asymptotic formulas do", {
  withr::local_seed(1)
  degrees <- rep(4, 300)
  log_orderings <- sum(lfactorial(degrees))
  # A uniform matching of the edge ends gives a simple graph with probability exp(-(4^2 - 1) / 4),
  # and a simple digraph with probability exp(-(4 - 1)^2 / 2 - 4).
  log_count <- lfactorial(1200) - lfactorial(600) - 600 * log(2) - log_orderings - 15 / 4
  expected <- compute_degree_header(choose(300, 2), list(list(degrees))) + log_count / log(2)
  expect_lt(abs(get_random_code_length(igraph::sample_k_regular(300, 4)) - expected), 2)

  log_count <- lfactorial(1200) - 2 * log_orderings - 9 / 2 - 4
  expected <- compute_degree_header(300 * 299, rep(list(list(degrees)), 2)) + log_count / log(2)
  expect_lt(abs(get_random_code_length(igraph::sample_k_regular(300, 4, TRUE)) - expected), 2)
})

test_that("graphs with unequal degrees and no other structure have no flip and no roles", {
  withr::local_seed(2)
  rewire_graph <- function(graph) {
    igraph::rewire(igraph::simplify(graph), igraph::keeping_degseq(niter = 2e4))
  }
  graphs <- c(
    lapply(list(igraph::make_graph("Zachary"), tuesday_lake_1984, benguela), rewire_graph),
    replicate(3, igraph::sample_pa(80, m = 4, directed = FALSE), simplify = FALSE)
  )
  for (graph in graphs) {
    fit <- scheno(graph)
    expect_equal(fit$model, "none")
    expect_equal(nrow(fit$flips), 0)
  }
  expect_equal(scheno(igraph::make_graph("Zachary"))$model, "roles")
})

test_that("a grid of any size has no flip, directed or not", {
  withr::local_seed(3)
  for (directed in c(FALSE, TRUE)) {
    for (sizes in list(c(2, 10), c(2, 15), c(3, 12), c(6, 14), c(10, 11), c(12, 13), c(3, 4, 5))) {
      graph <- permute_vertices(igraph::make_lattice(sizes, directed = directed))
      expect_equal(nrow(scheno(graph)$flips), 0, label = toString(c(sizes, directed)))
    }
  }
})

test_that("a hypercube or a complete bipartite graph that lacks an edge is not a grid", {
  withr::local_seed(4)
  cube <- igraph::make_lattice(rep(2, 5))
  biclique <- igraph::delete_vertex_attr(igraph::make_full_bipartite_graph(8, 9), "type")
  for (edge in c(1, 20, 72, 80)) {
    fit <- scheno(igraph::delete_edges(cube, edge))
    expect_equal(get_adjacency(fit$schema), get_adjacency(cube))
    fit <- scheno(igraph::delete_edges(biclique, min(edge, 72)))
    expect_lt(fit$description_lengths[["roles"]], Inf)
  }
})

test_that("the regular boundary of a triangular lattice is not noise", {
  withr::local_seed(5)
  for (directed in c(FALSE, TRUE)) {
    for (sizes in if (directed) list(c(7, 9)) else list(c(4, 15), c(8, 9))) {
      indices <- array(seq_len(prod(sizes)), sizes)
      diagonals <- rbind(c(indices[-sizes[1], -sizes[2]]), c(indices[-1, -1]))
      graph <- igraph::add_edges(igraph::make_lattice(sizes, directed = directed), diagonals)
      expect_equal(nrow(scheno(graph)$flips), 0, label = toString(c(sizes, directed)))
    }
  }
})

test_that("isolated vertices are not structure", {
  withr::local_seed(6)
  for (directed in c(FALSE, TRUE)) {
    for (isolated_count in c(2, 10)) {
      graph <- igraph::add_vertices(igraph::sample_gnm(50, 264, directed), isolated_count)
      expect_equal(scheno(graph)$model, "none")
    }
  }
})

test_that("reciprocity, or its absence, is not structure", {
  withr::local_seed(7)
  make_mutual <- function(graph, missing_share) {
    graph <- convert_adjacency_to_graph(get_adjacency(graph), directed = TRUE)
    add_noise(graph, missing = round(missing_share * igraph::ecount(graph)))
  }
  is_forward <- upper.tri(diag(30)) & stats::runif(900) < 0.5
  tournament <- convert_adjacency_to_graph(is_forward | t(upper.tri(diag(30)) & !is_forward), TRUE)
  expect_lt(abs(get_random_code_length(tournament) - choose(30, 2)), 20)
  graphs <- c(
    lapply(c(0, 0.02, 0.3), function(share) make_mutual(igraph::sample_gnm(60, 180), share)),
    list(make_mutual(igraph::sample_pa(60, m = 3, directed = FALSE), 0.2), tournament)
  )
  for (graph in graphs) expect_equal(scheno(graph)$model, "none")
})

test_that("a digraph of mutual arcs has the roles and flips of its undirected graph", {
  withr::local_seed(8)
  roles <- rep(1:3, each = 10)
  schemas <- list(convert_adjacency_to_graph(abs(outer(roles, roles, "-")) == 1, FALSE))
  for (schema in c(schemas, list(make_johnson(8, 3)))) {
    graph <- add_noise(schema, missing = 6, spurious = 3)
    digraph <- convert_adjacency_to_graph(get_adjacency(graph), directed = TRUE)
    igraph::V(digraph)$index <- seq_len(igraph::vcount(digraph))
    expected <- withr::with_seed(1, scheno(graph))
    fit <- withr::with_seed(1, scheno(digraph))
    expect_gte(nrow(expected$flips), 6)
    expect_equal(get_adjacency(fit$noise), get_adjacency(expected$noise))
    fields <- c("roles", "description_lengths")
    expect_equal(fit[fields], expected[fields])
    expect_equal(fit$terms, scheno_score(digraph, noise = fit$noise))

    # A pair flips only if both of its arcs may.
    is_forward <- function(from, to) from$index < to$index
    forward_arcs <- fit$flips[fit$flips[, 1] < fit$flips[, 2], ]
    expect_equal(nrow(scheno(digraph, can_add = is_forward, can_remove = forward_arcs)$flips), 0)
    allowed_fit <- withr::with_seed(1, scheno(digraph, can_add = fit$flips, start = fit))
    expect_equal(get_adjacency(allowed_fit$schema), get_adjacency(fit$schema))
  }
})

test_that("the densest of blocks with a range of densities are not filled", {
  withr::local_seed(9)
  roles <- rep(1:8, each = 12)
  densities <- sample(c(rep(0.8, 8), seq(0.1, 0.6, length.out = 32), rep(0, 24)))
  adjacency <- stats::runif(96^2) < matrix(densities, 8)[roles, roles]
  graph <- convert_adjacency_to_graph(adjacency, directed = TRUE)
  fit <- scheno(graph)
  expect_gt(fit$rates[["missing"]], 0.1)
  expect_equal(fit$terms$added, 0)
  expect_gt(scheno(graph, p = fit$rates)$terms$added, 100)
})
