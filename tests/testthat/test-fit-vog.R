planted_vertex_counts <- c(clique = 20, star = 40, `bipartite core` = 25, chain = 40, none = 75)

make_planted_shapes_graph <- function() {
  igraph::disjoint_union(
    igraph::make_full_graph(20), igraph::make_star(40, "undirected"),
    igraph::delete_vertex_attr(igraph::make_full_bipartite_graph(10, 15), "type"),
    igraph::make_ring(40, circular = FALSE), igraph::make_empty_graph(75, directed = FALSE)
  )
}

test_that("VoG recovers a clique, a star, a core and a chain exactly without noise", {
  withr::local_seed(1)
  truth <- igraph::permute(make_planted_shapes_graph(), sample(200))
  schema <- schema_vog(truth)
  expect_setequal(as.character(schema$structures$shape), names(planted_vertex_counts)[1:4])
  expect_equal(get_sorted_edge_keys(schema), get_sorted_edge_keys(truth))
})

test_that("VoG recovers the planted shapes under low noise", {
  withr::local_seed(2)
  vertex_shapes <- rep(names(planted_vertex_counts), planted_vertex_counts)
  for (trial in 1:10) {
    permutation <- sample(200)
    graph <- add_noise(make_planted_shapes_graph(), missing = 3, spurious = 5)
    schema <- schema_vog(igraph::permute(graph, permutation))
    for (shape in names(planted_vertex_counts)[1:4]) {
      actual <- unlist(schema$structures$vertices[schema$structures$shape == shape])
      expected <- permutation[vertex_shapes == shape]
      expect_gt(length(intersect(actual, expected)) / length(union(actual, expected)), 0.8)
    }
  }
})

test_that("VoG fits a full block if few edges are missing, and a near block if many are", {
  withr::local_seed(3)
  blocks <- list(
    clique = igraph::make_full_graph(30),
    `bipartite core` = igraph::make_full_bipartite_graph(20, 20)
  )
  for (shape in names(blocks)) {
    block <- blocks[[shape]]
    make_noisy_graph <- function(missing) igraph::add_vertices(add_noise(block, missing), 200)
    full_schema <- schema_vog(make_noisy_graph(5))
    expect_equal(as.character(full_schema$structures$shape), shape)
    expect_equal(igraph::ecount(full_schema), igraph::ecount(block))
    graph <- make_noisy_graph(140)
    near_schema <- schema_vog(graph)
    expect_equal(as.character(near_schema$structures$shape[1]), paste0("near-", shape))
    expect_equal(scheno_score(graph, schema = near_schema)$added, 0)
  }
})

test_that("VoG's bits_saved for a clique matches the closed form", {
  graph <- igraph::add_vertices(igraph::make_full_graph(8), 92)
  compute_integer_bits <- function(log_terms) log2(2.865064) + log_terms
  compute_error_bits <- function(cell_count, one_count) {
    counts <- c(one_count, cell_count - one_count)
    log2(cell_count) + sum(counts * log2(cell_count / counts))
  }
  initial_bits <- compute_integer_bits(0) + compute_error_bits(4950, 28)
  clique_bits <- compute_integer_bits(3 + log2(3) + log2(log2(3))) + log2(choose(100, 8))
  final_bits <- compute_integer_bits(1) + log2(6) + clique_bits + log2(28) + log2(4950 - 28)
  schema <- schema_vog(graph)
  expect_equal(schema$structures$bits_saved, initial_bits - final_bits)
  expect_equal(schema$compression, initial_bits / final_bits)
})

test_that("`min_size` is an inclusive lower bound on a structure's vertex count", {
  graph <- igraph::add_vertices(igraph::make_full_graph(8), 92)
  expect_equal(schema_vog(graph, min_size = 8)$structures$size, 8)
  expect_equal(nrow(schema_vog(graph, min_size = 9)$structures), 0)
})

test_that("VoG finds no structure in a random graph", {
  withr::local_seed(4)
  expect_equal(igraph::ecount(schema_vog(igraph::sample_gnm(300, 1500))), 0)
})

test_that("VoG orients added arcs like the observed arcs", {
  withr::local_seed(5)
  core <- igraph::make_full_bipartite_graph(10, 12, directed = TRUE, mode = "in")
  for (block in list(core, igraph::make_full_graph(12, directed = TRUE))) {
    truth <- igraph::add_vertices(block, 80)
    missing_arcs <- rbind(c(12, 1), c(1, 12))
    graph <- apply_flips(truth, missing_arcs[is_observed(truth, missing_arcs), , drop = FALSE])
    expect_equal(get_sorted_edge_keys(schema_vog(graph)), get_sorted_edge_keys(truth))
  }
})
