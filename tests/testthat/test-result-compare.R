test_that("a comparison contains each schema's score and both baselines", {
  withr::local_seed(1)
  fit <- scheno(make_karate_graph(), max_flips = 5)
  schemas <- list(truss = schema_truss(make_karate_graph()), fit = fit, make_karate_graph())
  table <- scheno_compare(make_karate_graph(), schemas)
  columns <- c("added", "removed", "score", "gain", "isolate_bits")
  expect_equal(table$model, c("truss", "fit", "schema 3"))
  expected <- scheno_score(make_karate_graph(), schema = schemas)
  expect_equal(as.list(table)[columns], as.list(expected)[columns])
  expect_equal(table$all_noise, rep(158.9123, 3), tolerance = 1e-6)
  expect_equal(table$gain_over_random, table$gain - table$random_gain)
  expect_equal(c(table$random_gain[3], table$random_sd[3]), c(0, 0))
  expect_equal(scheno_compare(make_karate_graph(), fit)$score, fit$score)
})

test_that("the random baseline is the mean over all noise of the same kinds", {
  withr::local_seed(2)
  graph <- igraph::make_ring(6, circular = FALSE)
  links <- get_edge_matrix(graph)
  absent_pairs <- get_edge_matrix(igraph::complementer(graph))
  indices <- expand.grid(link = 1:5, absent = 1:10)
  noise_sets <- Map(
    function(link, absent) rbind(links[link, ], absent_pairs[absent, ]),
    indices$link, indices$absent
  )
  gains <- scheno_score(graph, noise_sets, p = 0.3)$gain
  table <- scheno_compare(graph, apply_flips(graph, noise_sets[[1]]), times = 600, p = 0.3)
  expect_lt(abs(table$random_gain - mean(gains)), 4 * stats::sd(gains) / sqrt(600))
  expect_equal(table$random_sd, stats::sd(gains), tolerance = 0.15)
})

test_that("a schema may link within a side of a bipartite graph", {
  graph <- igraph::make_full_bipartite_graph(3, 3)
  expect_equal(scheno_compare(graph, igraph::make_full_graph(6))$added, 6)
})

test_that("the random baseline respects the sides if the schema does", {
  withr::local_seed(5)
  complete <- igraph::make_full_bipartite_graph(3, 3)
  # The one absent pair across the sides is the schema's addition.
  table <- scheno_compare(igraph::delete_edges(complete, 1), complete)
  expect_equal(c(table$random_gain, table$random_sd), c(table$gain, 0))
})

test_that("a sweep scores the top of the ranking, skipping duplicates and self-loops", {
  withr::local_seed(3)
  pairs <- t(utils::combn(34, 2))[sample(561), ]
  sweep <- scheno_sweep(make_karate_graph(), rbind(c(1, 1), pairs[1, 2:1], pairs), steps = 4)
  expect_equal(sweep$links, c(0, 39, 78, 117, 156))
  expect_equal(sweep$share, 0:4 / 2)
  prefixes <- lapply(sweep$links, utils::head, x = pairs)
  expect_equal(sweep$score, scheno_score(make_karate_graph(), schema = prefixes)$score)
  expect_equal(sweep$gain_over_random[1], 0)
  expect_equal(scheno_sweep(make_karate_graph(), pairs[1:50, ], steps = 4)$links, c(0, 39, 50))
})

test_that("graphs without links can be compared and swept", {
  for (vertex_count in 0:2) {
    graph <- igraph::make_empty_graph(vertex_count)
    expect_equal(scheno_compare(graph, graph)$gain, 0)
    expect_equal(scheno_sweep(graph, matrix(0L, 0, 2))$links, 0)
  }
})

test_that("plots show the table's values", {
  withr::local_seed(4)
  withr::local_pdf(NULL)
  graph <- make_karate_graph()
  table <- scheno_compare(graph, list(a = schema_truss(graph), b = schema_vog(graph)))
  expect_equal(ggplot2::layer_data(plot(table), 4)$x, table$random_gain)
  expect_output(print(table), "a +0 +11 +7.70? +-1.21")
  sweep <- scheno_sweep(graph, get_edge_matrix(graph), steps = 4)
  expect_equal(ggplot2::layer_data(plot(sweep), 3)$y, c(sweep$gain, sweep$random_gain))
})

test_that("comparisons name an invalid argument", {
  expect_snapshot(error = TRUE, {
    scheno_compare(make_karate_graph(), list())
    scheno_compare(make_karate_graph(), list(a = make_karate_graph(), b = "truss"))
    scheno_compare(make_karate_graph(), make_karate_graph(), times = 1)
    scheno_sweep(make_karate_graph(), make_karate_graph())
    scheno_sweep(make_karate_graph(), cbind(1, 35))
  })
})
