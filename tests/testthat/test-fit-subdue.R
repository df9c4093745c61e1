test_that("SUBDUE recovers a planted repeated subgraph under low noise", {
  withr::local_seed(6)
  directed_motif <- igraph::make_graph(c(1, 2, 2, 3, 3, 1, 3, 4, 4, 5, 2, 5, 6, 1))
  for (motif in list(igraph::make_graph("House"), igraph::make_graph("Frucht"), directed_motif)) {
    truth <- igraph::disjoint_union(rep(list(motif), 20))
    graph <- igraph::permute(add_noise(truth, 1, 10), sample(igraph::vcount(truth)))
    schema <- schema_subdue(graph, iterations = 1)
    copies <- schema$structures$vertices[[1]]
    # One copy lacks an edge, and a match that uses a spurious edge can overlap two copies.
    expect_gte(nrow(copies), 18)
    expect_true(all(apply(copies, 1, function(copy) {
      igraph::isomorphic(igraph::induced_subgraph(schema, copy), motif)
    })))
  }
})

test_that("SUBDUE's compression equals that of an explicitly built compressed graph", {
  withr::local_seed(7)
  for (trial in 1:30) {
    graph <- igraph::sample_gnp(sample(12:40, 1), stats::runif(1, 0.1, 0.4), trial %% 2 == 0)
    schema <- schema_subdue(graph, limit = sample(30, 1), iterations = 1)
    expect_equal(schema$compression, compute_subdue_compression(graph, schema))
  }
})

test_that("SUBDUE's compression counts the parallel edges that an earlier iteration left", {
  # 20 edges a-b, 10 edges c-d, and vertex 61 adjacent to both endpoints of the first a-b.
  graph <- igraph::make_graph(c(1:60, 1, 61, 2, 61), directed = FALSE)
  types <- c(rep(c("a", "b"), 20), rep(c("c", "d"), 10), "e")
  structures <- schema_subdue(graph, iterations = 2, types = types)$structures
  expect_equal(structures$copies, c(20, 10))
  parallel_edges <- rbind(c(1, 2), c(1, 2))
  graph_bits <- compute_subdue_bits(rbind(parallel_edges, cbind(3:12, 13:22)), 41, 5, FALSE)
  pattern_bits <- compute_subdue_bits(cbind(1, 2), 2, 5, FALSE)
  compressed_bits <- compute_subdue_bits(parallel_edges, 31, 6, FALSE)
  expect_equal(structures$compression[2], graph_bits / (pattern_bits + compressed_bits))
})

test_that("later substructures consist of earlier ones and of observed edges", {
  withr::local_seed(8)
  for (directed in c(FALSE, TRUE)) {
    graph <- igraph::sample_gnm(80, 200, directed)
    schema <- schema_subdue(graph, limit = 8, iterations = 6)
    expect_true(all(is_observed(graph, get_edge_matrix(schema))))
    last_row <- schema$structures[nrow(schema$structures), ]
    expect_equal(anyDuplicated(as.vector(last_row$vertices[[1]])), 0)
    edge_counts <- apply(last_row$vertices[[1]], 1, function(copy) {
      igraph::ecount(igraph::induced_subgraph(schema, copy))
    })
    expect_equal(edge_counts, rep(last_row$links, last_row$copies))
  }
  pairs_of_houses <- igraph::add_edges(
    igraph::disjoint_union(rep(list(igraph::make_graph("House")), 40)), seq(5, 200, 5)
  )
  structures <- schema_subdue(pairs_of_houses, limit = 1, iterations = 10)$structures
  expect_gt(max(structures$size), 2)
})

test_that("SUBDUE matches vertices only within a type", {
  triangles <- igraph::disjoint_union(rep(list(igraph::make_full_graph(3)), 12))
  types <- c(rep("a", 27), letters[2:10])
  schema <- schema_subdue(triangles, iterations = 1, types = types)
  expect_setequal(schema$structures$vertices[[1]], 1:27)
})
