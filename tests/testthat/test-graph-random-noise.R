test_that("add_noise() removes and adds the requested numbers of edges", {
  withr::local_seed(1)
  for (directed in c(FALSE, TRUE)) {
    graph <- igraph::sample_gnm(9, 14, directed = directed)
    score <- scheno_score(graph, schema = add_noise(graph, missing = 3, spurious = 5))
    expect_equal(c(score$removed, score$added), c(3, 5))
    complete_graph <- add_noise(graph, spurious = count_pairs(graph) - 14)
    expect_true(igraph::isomorphic(complete_graph, igraph::make_full_graph(9, directed)))
  }
  expect_error(add_noise(graph, missing = 15), "`missing` must be a whole number of at most 14")
})

test_that("noise in a bipartite graph crosses the sides in the observed direction", {
  sides <- c(TRUE, FALSE, TRUE, FALSE, FALSE)
  for (directed in c(FALSE, TRUE)) {
    graph <- igraph::make_bipartite_graph(sides, c(1, 2, 3, 5), directed = directed)
    adjacency <- get_adjacency(add_noise(graph, spurious = 4))
    expect_equal(adjacency, outer(sides, sides, if (directed) ">" else "!="))
  }
})
