expect_log2_order <- function(graph, log2_order) {
  graph <- permute_vertices(graph)
  run_with_each_engine(function() expect_equal(scheno_score(graph)$log2_aut, log2_order))
}

test_that("graphs that refinement does not solve have their theoretical group orders", {
  withr::local_seed(1)
  # Over a rigid base graph, the automorphism group is the base graph's cycle space.
  base_edges <- igraph::as_edgelist(igraph::make_graph("Frucht"))
  untwisted <- make_cfi_graph(base_edges)
  twisted <- make_cfi_graph(base_edges, twisted = TRUE)
  expect_log2_order(untwisted, 18 - 12 + 1)
  expect_log2_order(igraph::disjoint_union(untwisted, untwisted), 2 * 7 + 1)
  expect_log2_order(igraph::disjoint_union(untwisted, twisted), 2 * 7)
  expect_log2_order(make_latin_square_graph(make_cyclic_latin_square(11)), log2(6 * 11^2 * 10))
  expect_log2_order(make_projective_plane_graph(7), compute_log2_plane_order(7))
  expect_log2_order(make_paley_graph(101), log2(101 * 50))
})

test_that("hard graphs with noise agree with BLISS", {
  withr::local_seed(2)
  graphs <- list(
    make_miyazaki_graph(6), make_miyazaki_graph(6, twisted = TRUE), make_projective_plane_graph(5),
    make_latin_square_graph(make_cyclic_latin_square(8))
  )
  for (graph in lapply(graphs, permute_vertices)) {
    flips <- random_flips(graph, missing = 1, spurious = 1)
    types <- rep(1, igraph::vcount(graph))
    for (observed in list(graph, apply_flips(graph, flips))) {
      expected <- compute_bliss_orders(observed, flips, types)
      run_with_each_engine(function() {
        expect_equal(compute_scorer_orders(observed, flips), expected)
      })
    }
  }
})

test_that("a long path and a large star need no recursion, and their pair counts do not overflow", {
  vertex_count <- 2e5
  path <- igraph::make_graph(c(rbind(seq_len(vertex_count - 1), 2:vertex_count)), directed = FALSE)
  terms <- scheno_score(path, list(NULL, cbind(1, vertex_count)))
  expect_equal(terms$log2_aut, log2(c(2, 2 * vertex_count)))
  expect_true(all(is.finite(terms$log2_probability)))
  star <- igraph::make_star(vertex_count)
  expect_equal(scheno_score(star)$log2_aut, lfactorial(vertex_count - 1) / log(2))
})

test_that("components that need an engine are grouped by isomorphism type and counted", {
  withr::local_seed(3)
  frucht <- igraph::make_graph("Frucht")
  components <- list(
    frucht,
    convert_adjacency_to_graph(make_shrikhande_adjacency(), FALSE),
    convert_adjacency_to_graph(make_rook_adjacency(4), FALSE)
  )
  graph <- permute_vertices(igraph::disjoint_union(rep(components, c(40, 5, 3))))
  log2_order <- sum(lfactorial(c(40, 5, 3))) / log(2) + 5 * log2(192) + 3 * log2(1152)
  expect_log2_order(graph, log2_order)
  expect_log2_order(igraph::complementer(graph), log2_order)
  run_with_each_engine(function() expect_length(unique(find_orbits(graph)), 12 + 1 + 1))
  cone_adjacency <- rbind(cbind(diag(20) %x% get_adjacency(frucht), 1), 1)
  two_cones <- convert_adjacency_to_graph(diag(2) %x% cone_adjacency, FALSE)
  expect_log2_order(two_cones, 1 + 2 * lfactorial(20) / log(2))
})
