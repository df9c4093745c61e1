test_that("group orders agree with enumeration of all permutations", {
  withr::local_seed(1)
  permutations <- lapply(1:6, enumerate_permutations)
  run_with_each_engine(function() {
    log2_orders <- replicate(150, {
      vertex_count <- sample(2:6, 1)
      directed <- stats::runif(1) < 0.5
      graph <- convert_adjacency_to_graph(sample_adjacency(vertex_count, directed), directed)
      flips <- matrix(sample(vertex_count, 2 * sample(0:5, 1), TRUE), ncol = 2)
      types <- sample(sample_element(1:2), vertex_count, TRUE)
      expected <- enumerate_group_orders(graph, flips, types, permutations[[vertex_count]])
      c(compute_scorer_orders(graph, flips, types = types), expected)
    })
    expect_equal(log2_orders[1:2, ], log2_orders[3:4, ])
  })
})

test_that("group orders agree with BLISS on graphs that exercise each reduction", {
  withr::local_seed(2)
  cases <- replicate(300, sample_structured_case(), simplify = FALSE)
  expected <- sapply(cases, function(case) compute_bliss_orders(case$graph, case$flips, case$types))
  compute_orders <- function(...) {
    sapply(cases, function(case) {
      compute_scorer_orders(case$graph, case$flips, types = case$types, ...)
    })
  }
  run_with_each_engine(function() expect_equal(compute_orders(), expected, tolerance = 1e-12))
  expect_true(all(compute_orders(approximate = TRUE) >= expected - 1e-9))
})

test_that("group orders agree with BLISS after a few flips in a high-diameter regular graph", {
  withr::local_seed(5)
  graphs <- list(
    convert_adjacency_to_graph(make_torus_adjacency(12), FALSE),
    convert_adjacency_to_graph(make_circulant_adjacency(144, c(1, 12)), TRUE)
  )
  for (graph in graphs) {
    edges <- igraph::as_edgelist(graph)
    noise <- lapply(rep(1:3, 10), function(flip_count) {
      edges[sample(288, flip_count), , drop = FALSE]
    })
    expected <- sapply(noise, compute_bliss_orders, graph = graph, types = rep(1L, 144))
    expect_equal(matrix(compute_scorer_orders(graph, noise), 2, byrow = TRUE), unname(expected))
  }
})

test_that("orbits agree with those of BLISS's generators", {
  withr::local_seed(3)
  cases <- replicate(120, sample_structured_case(), simplify = FALSE)
  expected <- lapply(cases, function(case) {
    vertex_count <- igraph::vcount(case$graph)
    images <- lapply(igraph::automorphism_group(case$graph, colors = case$types), as.integer)
    generator_edges <- rbind(seq_len(vertex_count), c(seq_len(vertex_count), unlist(images)))
    orbits <- igraph::components(igraph::make_graph(generator_edges, directed = FALSE))$membership
    match(orbits, orbits)
  })
  run_with_each_engine(function() {
    expect_equal(lapply(cases, function(case) find_orbits(case$graph, case$types)), expected)
  })
})

test_that("batch scores equal individual scores, for any thread count", {
  withr::local_seed(4)
  for (case in replicate(10, sample_structured_case(), simplify = FALSE)) {
    vertex_count <- igraph::vcount(case$graph)
    noise <- replicate(12, matrix(sample(vertex_count, 4, TRUE), 2), simplify = FALSE)
    noise <- c(noise, list(case$flips), noise)
    batch_terms <- scheno_score(case$graph, noise, threads = 1)
    expect_identical(scheno_score(case$graph, noise, threads = 2), batch_terms)
    individual_scores <- sapply(noise, function(flips) scheno_score(case$graph, flips)$score)
    expect_identical(individual_scores, batch_terms$score)
  }
})

test_that("the approximation is flagged, and overestimates on a rigid regular graph", {
  frucht <- igraph::make_graph("Frucht")
  expect_equal(scheno_score(frucht)$log2_aut, 0)
  approximate <- scheno_score(frucht, approximate = TRUE)
  expect_true(approximate$approximate)
  expect_gte(approximate$log2_aut, log2(12))
  expect_equal(scheno_score(make_karate_graph(), approximate = TRUE)$log2_aut, log2(480))
})

test_that("refinement distinguishes 16 neighbours of one relation from 1 of another", {
  # Vertex 1 has an arc to each of 2:17, and each of those has an arc to one of 18:33.
  arcs <- rbind(cbind(1, 2:17), cbind(2:17, 18:33))
  types <- rep(c(1, 2, 1), c(1, 16, 16))
  for (edges in list(arcs, arcs[, 2:1])) {
    graph <- igraph::make_graph(t(edges))
    expect_equal(scheno_score(graph, types = types)$log2_aut, lfactorial(16) / log(2))
    expect_equal(find_orbits(graph, types), rep(c(1, 2, 18), c(1, 16, 16)))
  }
})

test_that("a trivial stabiliser has no rounding error", {
  withr::local_seed(6)
  cycles <- igraph::disjoint_union(lapply(c(3, 5, 6, 7, 9, 11), igraph::make_ring))
  paths <- replicate(20, permute_vertices(igraph::make_ring(41, circular = FALSE)), FALSE)
  expect_identical(scheno_score(cycles, schema = paths)$log2_orbit, rep(1, 20))
})
