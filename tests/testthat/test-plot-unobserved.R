# The rectangles of a matrix as "panel left right top bottom", in cells.
get_rectangles <- function(plot) {
  rectangles <- get_layer_data(plot, "GeomRect")[[1]]
  rows <- abs(rectangles[c("ymin", "ymax")])
  paste(
    rectangles$PANEL, rectangles$xmin + 0.5, rectangles$xmax - 0.5,
    do.call(pmin, rows) + 0.5, do.call(pmax, rows) - 0.5
  )
}

test_that("an unobserved column is one band, and a pair one cell, in their layers", {
  # The rows and columns are alga, kelp, snail, limpet and crab, by trophic level.
  plot <- autoplot(make_shore_fit(), "matrix")
  expect_setequal(get_rectangles(plot), c("1 5 5 1 5", "2 3 3 4 4"))
})

test_that("an undirected vertex has a row and a column, or one of them in a bipartite matrix", {
  graph <- igraph::add_vertices(igraph::make_full_graph(3), 1)
  fit <- make_fit_with_fills(graph, NULL, NULL, unobserved = 4)
  expect_setequal(get_rectangles(autoplot(fit, "matrix")), c("1 1 4 4 4", "1 4 4 1 4"))
  graph <- igraph::add_vertices(igraph::make_full_bipartite_graph(2, 3), 2, type = c(FALSE, TRUE))
  fit <- make_fit_with_fills(graph, NULL, NULL, unobserved = 6:7)
  expect_setequal(get_rectangles(autoplot(fit, "matrix")), c("1 1 4 3 3", "1 4 4 1 3"))
  expect_match(get_plot_titles(autoplot(fit, species = 6)), "among its 4 unobserved pairs")
})

test_that("the rows of a large graph are not expanded to pairs", {
  graph <- igraph::make_graph(rbind(1:1500, 1501:3000), directed = TRUE)
  fit <- make_fit_with_fills(graph, NULL, cbind(3000, 1), unobserved = 2001:3000)
  plot <- autoplot(fit, "matrix", labels = FALSE)
  expect_length(get_rectangles(plot), 1000)
  expect_match(get_plot_titles(plot), "1 link among 2,999,000 unobserved pairs")
})

test_that("the legends and subtitles have filled links apart from added ones", {
  fit <- make_shore_fit()
  labels <- c("Added: predicted", "Filled in: not observed")
  expect_true(all(labels %in% get_page_text(autoplot(fit))))
  expect_true(labels[2] %in% get_page_text(autoplot(fit, species = "snail")))
  expect_true(all(c(labels, "Unobserved pair") %in% get_page_text(autoplot(fit, "matrix"))))
  expect_false(labels[2] %in% get_page_text(autoplot(fit, "noise")))
  expect_match(
    get_plot_titles(autoplot(fit)), "1 link added and 1 of 7 removed.* 1 link among 5 unobserved"
  )
  expect_match(
    get_plot_titles(autoplot(fit, species = "snail")),
    "^What is linked with snail.*3 observed links and no flip.* 1 link among its 2 unobserved"
  )
})

test_that("a non-respondent is not said to have no links", {
  graph <- igraph::make_graph(c(1, 2, 2, 1, 1, 3, 2, 3))
  fit <- make_fit_with_fills(graph, NULL, NULL, unobserved = 3)
  expect_true("Its links out: none observed" %in% get_page_text(autoplot(fit, species = 3)))
})

test_that("the twins of the data do not depend on filled links", {
  graph <- igraph::make_graph(c(1, 3, 1, 4, 2, 3), directed = FALSE)
  fit <- make_fit_with_fills(graph, NULL, cbind(2, 4), unobserved = cbind(2, 4))
  expect_equal(anyDuplicated(find_observed_twins(fit)), 0)
  expect_equal(tabulate(find_fit_classes(fit)), c(2, 2))
})

test_that("links to non-respondents do not lower the reciprocity to that of a food web", {
  graph <- igraph::make_graph(c(1, 2, 2, 1, rbind(1, 3:12), 13, 1))
  expect_equal(resolve_layout_type(graph, "auto"), "trophic")
  expect_equal(resolve_layout_type(prepare_graph(graph, unobserved = 3:12), "auto"), "force")
})
