# A path with a repeated name, an isolated vertex, a self-loop and a parallel edge.
make_irregular_path <- function() {
  graph <- igraph::make_graph(c(1, 2, 2, 3, 3, 4, 3, 4, 4, 5, 2, 2), n = 6, directed = FALSE)
  igraph::vertex_attr(graph) <- list(name = c("a", "b", "b", NA, "{e}", "f"), mass = 6:1)
  igraph::E(graph)$weight <- 1:6
  igraph::set_graph_attr(graph, "site", "pond")
}

make_fit_from_start <- function(graph, flips) scheno_ga(graph, generations = 0, start = flips)

test_that("schema and noise keep the attributes and self-loops of the graph", {
  graph <- make_irregular_path()
  fit <- make_fit_from_start(graph, rbind(c(4, 3), c(1, 3)))
  for (output in fit[c("schema", "noise")]) {
    expect_equal(igraph::vertex_attr(output), igraph::vertex_attr(graph))
    expect_equal(output$site, "pond")
  }
  expect_equal(get_edge_matrix(fit$schema), rbind(c(1, 2), c(2, 3), c(4, 5), c(2, 2), c(1, 3)))
  expect_equal(igraph::E(fit$schema)$weight, c(1, 2, 5, 6, NA))
  expect_equal(igraph::E(fit$noise)$change, c("removed", "removed", "added"))
  expect_equal(as.data.frame(fit), data.frame(
    from = c("a", "b"), to = c("b", "4"), change = c("added", "removed"), weight = c(NA, 7)
  ))
  expect_equal(scheno_score(graph, noise = fit$noise), fit$terms)
})

test_that("print and summary state the budget, the empty schema and what is not scored", {
  fit <- make_fit_from_start(make_irregular_path(), rbind(c(4, 5), c(1, 4)))
  expect_snapshot({
    fit
    summary(fit)
  })
})

test_that("edge attributes keep their class in schema and noise", {
  links <- data.frame(
    from = c("a", "b", "c"), to = c("b", "c", "d"),
    kind = factor(c("seen", "read", "seen")), day = as.Date("2020-01-01") + 0:2
  )
  fit <- scheno_ga(links, 0, start = rbind(c("b", "c"), c("d", "a")))
  expect_identical(igraph::E(fit$schema)$kind, links$kind[c(1, 3, NA)])
  expect_identical(igraph::E(fit$noise)$day, links$day[c(2, NA)])
})
