# Copies of `subgraph`, with an edge from each vertex to the same vertex of the next copy.
make_joined_copies <- function(subgraph, copy_count = 2) {
  vertex_count <- igraph::vcount(subgraph)
  from <- seq_len(vertex_count * if (copy_count == 2) 1 else copy_count)
  to <- (from + vertex_count - 1) %% (vertex_count * copy_count) + 1
  igraph::add_edges(igraph::disjoint_union(rep(list(subgraph), copy_count)), rbind(from, to))
}

# With `max_flips` equal to the planted flip count, the fit must score at least as well as `schema`.
expect_repaired <- function(schema, missing, spurious, types = NULL) {
  graph <- add_noise(schema, missing, spurious)
  fit <- scheno(graph, max_flips = missing + spurious, keep_linked = FALSE, types = types)
  expect_gte(fit$score, scheno_score(graph, schema = schema, types = types)$score - 1e-6)
}

test_that("the Johnson graph is restored from 63 flips at twice that budget", {
  withr::local_seed(1)
  schema <- permute_vertices(make_johnson(10, 3))
  fit <- scheno(add_noise(schema, missing = 32, spurious = 31), max_flips = 126)
  expect_equal(get_adjacency(fit$schema), get_adjacency(schema))
  expect_equal(scheno_score(fit$schema)$log2_aut, log2(factorial(10)))
})

test_that("vertex-transitive and nearly regular graphs are repaired", {
  withr::local_seed(2)
  lcf_shifts <- c(17L, -9L, 37L, -37L, 9L, -17L)
  schemas <- list(
    torus = convert_adjacency_to_graph(make_torus_adjacency(9), FALSE),
    grid = igraph::make_lattice(c(9, 9)),
    ring = igraph::make_ring(100),
    tree = igraph::make_tree(63, 2, "undirected"),
    girth_10 = igraph::graph_from_lcf(n = 90L, shifts = lcf_shifts, repeats = 15L),
    rook = convert_adjacency_to_graph(make_rook_adjacency(7), FALSE),
    tournament = convert_adjacency_to_graph(make_circulant_adjacency(31, (1:30)^2 %% 31), TRUE),
    kautz = igraph::make_kautz_graph(2, 4)
  )
  for (schema in schemas) {
    expect_repaired(permute_vertices(schema), missing = 3, spurious = 0)
    expect_repaired(permute_vertices(schema), missing = 1, spurious = 2)
  }
})

test_that("a tree is repaired where the beam search must remove edges", {
  withr::local_seed(7)
  expect_repaired(permute_vertices(igraph::make_tree(63, 2, "undirected")), 3, 3)
})

test_that("copies of a random graph are repaired", {
  withr::local_seed(3)
  expect_repaired(permute_vertices(make_joined_copies(igraph::sample_gnp(25, 0.5))), 1, 0)
  expect_repaired(permute_vertices(make_joined_copies(igraph::sample_gnm(300, 1200))), 0, 1)
  expect_repaired(permute_vertices(make_joined_copies(igraph::sample_gnm(60, 300), 3)), 10, 10)
  digraph <- igraph::sample_gnm(60, 300, directed = TRUE)
  expect_repaired(permute_vertices(make_joined_copies(digraph, 3)), 10, 10)
  regular_graph <- igraph::sample_k_regular(40, 4)
  expect_repaired(permute_vertices(igraph::disjoint_union(regular_graph, regular_graph)), 3, 0)
})

test_that("each orbital of a cyclic group of order 3 takes its majority", {
  withr::local_seed(8)
  schema <- permute_vertices(make_joined_copies(igraph::sample_gnm(40, 400, directed = TRUE), 3))
  fit <- scheno(add_noise(schema, 2, 2), max_flips = 4, p = 0.49, effort = 0.2)
  expect_equal(get_adjacency(fit$schema), get_adjacency(schema))
})

test_that("repairs respect types and the sides of a bipartite graph", {
  withr::local_seed(4)
  schema <- convert_adjacency_to_graph(make_torus_adjacency(12), FALSE)
  expect_repaired(schema, 3, 3, types = rep(1:3, 48))
  expect_repaired(make_joined_copies(igraph::sample_gnm(50, 200)), 2, 2, types = rep(1:5, 20))
  igraph::V(schema)$type <- igraph::bipartite_mapping(schema)$type
  expect_repaired(schema, 3, 3)
})

test_that("the repair flips the other copy if `can_add` forbids the planted flips", {
  withr::local_seed(5)
  subgraph <- igraph::sample_gnp(40, 0.3)
  schema <- make_joined_copies(subgraph)
  deleted_indices <- c(3, 50, 100)
  endpoints <- igraph::as_edgelist(subgraph)[deleted_indices, ]
  graph <- igraph::delete_edges(schema, deleted_indices)
  find_flips <- function(...) {
    pairs <- igraph::as_edgelist(scheno(graph, max_flips = 3, ...)$noise, names = FALSE)
    sort(paste(pairs[, 1], pairs[, 2]))
  }
  expect_equal(find_flips(can_remove = FALSE), sort(paste(endpoints[, 1], endpoints[, 2])))
  mirrored <- endpoints + 40
  expect_equal(find_flips(can_add = FALSE), sort(paste(mirrored[, 1], mirrored[, 2])))
})

test_that("a repair respects `max_flips` and `can_add`", {
  withr::local_seed(6)
  schema <- make_johnson(8, 3)
  graph <- add_noise(schema, missing = 4, spurious = 4)
  expect_lte(igraph::ecount(scheno(graph, max_flips = 7)$noise), 7)
  expect_false("added" %in% igraph::E(scheno(graph, 42, can_add = FALSE)$noise)$change)
  fit <- scheno(graph, max_flips = 42, can_add = igraph::difference(schema, graph))
  expect_equal(get_adjacency(fit$schema), get_adjacency(schema))
})

test_that("a repair does not depend on the thread count", {
  withr::local_seed(7)
  for (schema in list(igraph::make_ring(90), make_joined_copies(igraph::sample_gnm(80, 200)))) {
    graph <- add_noise(schema, missing = 4, spurious = 2)
    flips <- lapply(1:2, function(threads) {
      fit <- withr::with_seed(1, scheno(graph, max_flips = 6, threads = threads))
      igraph::as_edgelist(fit$noise)
    })
    expect_gt(nrow(flips[[1]]), 0)
    expect_identical(flips[[1]], flips[[2]])
  }
})

test_that("component extraction removes no last protected edge", {
  withr::local_seed(9)
  # Extracting a centre with one of its two leaves would isolate the other leaf.
  centres <- 41:100
  graph <- igraph::add_vertices(igraph::sample_gnm(40, 300), 180)
  graph <- igraph::add_edges(graph, rbind(centres, sample(40, 60, replace = TRUE)))
  graph <- igraph::add_edges(graph, rbind(rep(centres, 2), 101:220))
  fit <- scheno(graph, max_flips = 200, keep_linked = TRUE, can_add = FALSE, effort = 0.2)
  expect_gt(min(igraph::degree(fit$schema)), 0)
})
