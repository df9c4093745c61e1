test_that("schemas keep names, attributes, self-loops and parallel edges", {
  graph <- igraph::make_graph(c("a", "b", "a", "b", "b", "c", "a", "c", "c", "d", "d", "d"))
  graph <- igraph::set_edge_attr(graph, "weight", value = 1:6)
  expect_equal(igraph::edge_attr(schema_truss(graph), "weight"), c(1:4, 6))
  for (fit_schema in list(schema_truss, schema_vog, schema_subdue)) {
    schema <- fit_schema(graph)
    expect_equal(igraph::vertex_attr(schema), igraph::vertex_attr(graph))
    expect_equal(sum(igraph::which_loop(schema)), 1)
  }
})

test_that("trivial, empty and complete graphs have schemas", {
  for (vertex_count in c(0:3, 8)) {
    for (fit_schema in list(schema_truss, schema_vog, schema_subdue)) {
      expect_equal(igraph::ecount(fit_schema(igraph::make_empty_graph(vertex_count))), 0)
      expect_equal(igraph::vcount(fit_schema(igraph::make_full_graph(vertex_count))), vertex_count)
    }
  }
  expect_equal(nrow(schema_vog(igraph::make_empty_graph(3))$structures), 0)
  expect_equal(nrow(schema_subdue(igraph::make_empty_graph(3))$structures), 0)
})

test_that("a schema does not depend on the thread count", {
  withr::local_seed(9)
  graph <- igraph::sample_pa(300, m = 3, directed = FALSE)
  for (fit_schema in list(schema_vog, function(...) schema_subdue(..., limit = 30))) {
    expect_identical(
      fit_schema(graph, threads = 1)$structures, fit_schema(graph, threads = 2)$structures
    )
  }
})

test_that("the models' errors name the invalid argument", {
  expect_snapshot(error = TRUE, {
    schema_truss(make_karate_graph(), k = 1)
    schema_vog(make_karate_graph(), min_size = 2)
    schema_subdue(make_karate_graph(), beam = 0)
    schema_subdue(make_karate_graph(), types = "colour")
  })
})
