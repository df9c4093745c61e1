test_that("pixels become the arcs of the paper's appendix", {
  graph <- image_to_graph(rbind(c(255, 0, 200), c(130, 255, 100)))
  expect_equal(igraph::vcount(graph), 4)
  expect_setequal(apply(get_edge_matrix(graph), 1, toString), c("1, 2", "1, 4", "2, 1", "2, 3"))
  expect_equal(igraph::ecount(image_to_graph(cbind(1:4), threshold = 0)), 4)
})

test_that("an image of any shape is unchanged by a round trip", {
  withr::local_seed(1)
  for (row_count in 0:5) {
    for (column_count in 0:5) {
      image <- matrix(stats::runif(row_count * column_count) < 0.5, row_count, column_count)
      expect_identical(graph_to_image(image_to_graph(image)), image)
    }
  }
})

test_that("the image is enlarged to contain every arc", {
  graph <- igraph::add_edges(image_to_graph(matrix(FALSE, 2, 2)), c(3, 1))
  expect_identical(graph_to_image(graph), rbind(FALSE, FALSE, c(TRUE, FALSE)))
  expect_identical(graph_to_image(igraph::make_full_graph(3, directed = TRUE)), matrix(TRUE, 3, 2))
})

test_that("a search restores the missing pixel of a block", {
  withr::local_seed(1)
  block <- matrix(FALSE, 12, 12)
  block[2:5, 7:11] <- TRUE
  fit <- scheno(image_to_graph(replace(block, cbind(3, 9), FALSE)), max_flips = 1)
  expect_identical(graph_to_image(fit), block)
})

test_that("image conversions name an invalid argument", {
  expect_snapshot(error = TRUE, {
    image_to_graph(1:4)
    image_to_graph(cbind(NA, 1))
    image_to_graph(diag(2), threshold = "half")
    graph_to_image(make_karate_graph())
    graph_to_image(igraph::make_empty_graph(30001))
  })
})
