test_that("the automatic layout type depends on the graph's structure", {
  get_type <- function(graph) resolve_layout_type(graph, "auto")
  webs <- c(list(tuesday_lake_1986, ythan_estuary, benguela, skipwith_pond), ph_streams)
  expect_setequal(vapply(webs, get_type, ""), "trophic")
  expect_equal(get_type(igraph::make_full_bipartite_graph(2, 3, directed = TRUE)), "bipartite")
  expect_equal(get_type(igraph::make_graph("Zachary")), "force")
  expect_equal(get_type(igraph::make_ring(5, directed = TRUE)), "force")
  expect_equal(get_type(igraph::make_ring(50, directed = TRUE, circular = FALSE)), "force")
})

test_that("a bipartite graph is laid out in two rows", {
  layout <- compute_fit_layout(make_fit_with_flips(igraph::make_full_bipartite_graph(2, 3)), "auto")
  expect_equal(layout$y, c(1, 1, 2, 2, 2))
})

test_that("no two vertices have the same position", {
  disconnected_graph <- igraph::disjoint_union(
    igraph::make_star(20, "undirected"), igraph::make_ring(3), igraph::make_full_graph(2),
    igraph::make_empty_graph(5, FALSE)
  )
  for (graph in list(disconnected_graph, ythan_estuary)) {
    layout <- compute_fit_layout(make_fit_with_flips(graph), "auto")
    expect_gt(min(stats::dist(cbind(layout$x, layout$y))), 0.01)
  }
})

test_that("components that exceed the shelf width start a new shelf", {
  points <- pack_components(rep(list(cbind(0, 0)), 4))
  expect_equal(points, cbind(c(0.5, 1.5, 0.5, 1.5), c(-0.5, -0.5, -1.5, -1.5)))
})

test_that("a coordinate matrix in `layout` is used unchanged", {
  points <- cbind(1:7, c(3, 1, 4, 1, 5, 9, 2))
  point_data <- get_layer_data(autoplot(make_meadow_fit(), layout = points), "GeomPoint")[[1]]
  expect_equal(cbind(point_data$x, point_data$y), points)
})

test_that("a link is curved only if it would pass through another vertex", {
  links <- data.frame(from = c(1, 1), to = c(2, 3), change = "kept")
  routed_links <- route_links(links, new_layout(c(0, 1, 2, 1), c(0, 0, 0, 1), "force"))
  expect_equal(routed_links$ymid[1], 0)
  expect_gt(abs(routed_links$ymid[2]), 0.02)
})
