test_that("a named list becomes layers on the union of the vertices", {
  advice <- igraph::make_graph(c("a", "b", "c", "a"))
  advice <- igraph::set_vertex_attr(advice, "age", value = c(30, NA, 50))
  advice <- igraph::set_edge_attr(advice, "since", value = as.Date("2020-01-01") + 0:1)
  friends <- igraph::make_graph(c("d", "b", "b", "b"), directed = FALSE)
  friends <- igraph::set_vertex_attr(friends, "age", value = c(20, 40))
  graph <- check_graph(list(
    advice = advice, none = data.frame(from = character(), to = character()), friends = friends,
    kin = data.frame(from = "c", to = "b", weight = 2)
  ))
  expect_identical(igraph::vertex_attr(graph), list(name = letters[1:4], age = c(30, 40, 50, 20)))
  expect_identical(
    igraph::as_data_frame(graph)[c("from", "to", "layer", "weight")],
    data.frame(
      from = c("a", "c", "d", "b", "b", "c"), to = c("b", "a", "b", "b", "d", "b"),
      layer = rep(c("advice", "friends", "kin"), c(2, 3, 1)), weight = c(rep(NA, 5), 2)
    )
  )
  expect_identical(is.na(igraph::E(graph)$since), 1:6 > 2)
  expect_identical(
    igraph::graph_attr(graph),
    list(layers = "layer", layer_names = c("advice", "none", "friends", "kin"))
  )
})

test_that("an array is a list of matrices, and an empty one has no direction", {
  withr::local_seed(1)
  x <- array(stats::rbinom(75, 1, 0.4), c(5, 5, 3), list(NULL, NULL, c("p", "q", "r")))
  links <- igraph::as_data_frame(as_web(x))
  actual <- 0 * x
  actual[cbind(links$from, links$to, match(links$layer, c("p", "q", "r")))] <- 1
  expect_identical(actual, 1 * x)
  expect_identical(nrow(links), sum(x))
  graph <- as_web(array(c(0, 1, 1, 0, 0, 0, 0, 0), c(2, 2, 2)))
  expect_identical(format_links(graph), "1-2")
  expect_identical(graph$layer_names, c("1", "2"))
  expect_error(as_web(aperm(x, c(3, 1, 2))), "aperm")
})

test_that("each layer keeps its unobserved pairs, in the order of `nodes`", {
  directed <- matrix(c(0, NA, 0, 1, 0, 0, 0, NA, 0), 3, dimnames = rep(list(letters[1:3]), 2))
  undirected <- matrix(c(0, 1, NA, 1, 0, 0, NA, 0, 0), 3, dimnames = rep(list(letters[3:1]), 2))
  nodes <- data.frame(name = c("z", "c", "b", "a"))
  graph <- as_web(list(p = directed, q = undirected), nodes = nodes)
  expect_identical(igraph::V(graph)$name, nodes$name)
  expect_identical(format_links(graph), c("a>b", "b>c", "c>b"))
  expect_setequal(do.call(paste, graph$unobserved), c("b NA p", "a c q", "c a q"))
})

test_that("an element's own `layer` attribute is kept under another name", {
  graph <- as_web(list(p = data.frame(from = "a", to = "b", layer = "canopy")))
  expect_identical(igraph::edge_attr(graph), list(layer = "p", layer_1 = "canopy"))
})

test_that("errors name the layers", {
  ring <- igraph::make_ring(3)
  set_age <- function(age) igraph::set_vertex_attr(ring, "age", value = age)
  expect_snapshot(error = TRUE, {
    as_web(list(a = ring, ring))
    as_web(list(a = ring, a = ring))
    as_web(stats::setNames(rep(list(ring), 17), letters[1:17]))
    as_web(list(a = ring, b = igraph::make_ring(4)))
    as_web(list(a = set_age(1:3), b = set_age(c(1, 5, 3))))
    as_web(list(a = ring, b = 1))
    as_web(list(a = ring), layers = "type")
  })
})
