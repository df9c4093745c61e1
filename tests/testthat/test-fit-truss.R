test_that("the truss agrees with its definition", {
  withr::local_seed(1)
  for (trial in 1:60) {
    graph <- igraph::sample_gnp(sample(5:30, 1), stats::runif(1, 0.1, 0.5), trial %% 2 == 0)
    k <- sample(2:6, 1)
    expect_equal(get_adjacency(schema_truss(graph, k)), compute_reference_truss(graph, k))
  }
})

test_that("karate's 3-truss has the gain in the paper's Table 2", {
  score <- scheno_score(make_karate_graph(), schema = schema_truss(make_karate_graph()))
  expect_equal(score$removed, 11)
  expect_equal(round(score$gain, 2), -1.21)
})
