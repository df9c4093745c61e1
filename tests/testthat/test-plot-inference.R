test_that("each shared role has its own colour and shape, in every view", {
  fit <- make_inferred_meadow_fit()
  for (type in network_types) {
    points <- get_layer_data(autoplot(fit, type), "GeomPoint")[[1]]
    expect_equal(points$fill, role_markers$fill[fit$roles$role])
    expect_equal(points$shape, role_markers$shape[fit$roles$role])
  }
  plot <- autoplot(fit)
  expect_true(all(c("vole +2", "grass +1", "fox +1") %in% get_page_text(plot)))
  expect_equal(plot$labels$subtitle, "3 roles among 7 species. 1 link added and 1 of 12 removed.")
})

test_that("roles beyond the markers share one, and markers of one shape differ in lightness", {
  graph <- igraph::make_ring(22)
  fit <- make_inferred_fit(make_fit_with_flips(graph), c(rep(1:10, each = 2), 11:12))
  points <- get_layer_data(autoplot(fit), "GeomPoint")[[1]]
  expected <- c(role_markers$fill, rep(plot_colours[["light_grey"]], 2), "white")
  expect_equal(points$fill, rep(expected, each = 2))
  colours <- t(grDevices::col2rgb(role_markers$fill)) / 255
  lightness <- grDevices::convertColor(colours, "sRGB", "Lab")[, 1]
  expect_gt(min(abs(tapply(lightness, role_markers$shape, diff))), 25)
})

test_that("with a budget, a filled vertex has a twin in the view", {
  get_fills <- function(fit, type) get_layer_data(autoplot(fit, type), "GeomPoint")[[1]]$fill
  expect_equal(which(get_fills(make_meadow_fit(), "data") != "white"), 2:3)
  expect_false("white" %in% get_fills(make_meadow_fit(), "schema"))
  expect_setequal(get_fills(make_fit_with_flips(igraph::make_ring(8)), "data"), "white")
})

test_that("the titles describe fits without flips, without a shared role, and without either", {
  fit <- make_inferred_fit(make_fit_with_flips(igraph::make_ring(4)), c(1L, 2L, 1L, 2L))
  expect_match(get_plot_titles(autoplot(fit)), "^Which vertices share a role[?] 2 roles.*No link")
  expect_match(get_plot_titles(autoplot(fit, "matrix")), "^Which blocks do the roles form")
  expect_match(get_plot_titles(autoplot(fit, "species")), "no flip.*as 3 [(]probability >0.99")
  fit$model <- "none"
  fit$settings$role_count <- 2
  expect_match(get_plot_titles(autoplot(fit)), "as requested; the data favour another")

  ring_fit <- make_restored_ring_fit()
  expect_match(get_plot_titles(autoplot(ring_fit)), "^Which links break.*no two vertices share")
  expect_no_match(get_plot_titles(autoplot(ring_fit, "matrix")), "blocks|Lines enclose")

  for (type in c("overlay", "data", "schema", "panels", "matrix")) {
    expect_match(get_plot_titles(autoplot(make_unstructured_fit(), type)), "Nothing found")
  }
  expect_match(get_plot_titles(autoplot(make_unstructured_fit(), "roles")), "No roles found")
})

test_that("the members of a role are adjacent in the matrix, whatever their degrees", {
  role <- rep(1:2, 17)
  fit <- make_inferred_fit(make_fit_with_flips(igraph::make_graph("Zachary")), role)
  cells <- autoplot(fit, "matrix")$data
  expect_equal(rle(role[unique(cells$from[order(cells$y)])])$lengths, c(17, 17))
})

test_that("the matrix of a graph without structure is ordered by degree alone", {
  graph <- igraph::make_graph("Zachary")
  fit <- make_inferred_fit(make_fit_with_flips(graph), rep(NA_integer_, 34), model = "none")
  cells <- autoplot(fit, "matrix")$data
  expect_false(is.unsorted(-igraph::degree(graph)[cells$from[order(cells$y)]]))
})

test_that("an irregular block differs from a full one, and an empty one is not drawn", {
  fit <- make_inferred_fit(
    make_fit_with_flips(make_meadow_fit()$graph), make_inferred_meadow_fit()$roles$role,
    blocks = data.frame(from = c(2, 1, 2), to = c(1, 3, 3), state = c("irregular", "full", "empty"))
  )
  expect_equal(igraph::ecount(role_graph(fit)), 3)
  curves <- get_layer_data(autoplot(fit, "roles"), "GeomPath")[[1]]
  expect_length(unique(curves$group), 2)
  lower_curve <- curves[curves$group == curves$group[which.min(curves$y)], ]
  expect_setequal(lower_curve$linetype, "22")
  expect_setequal(curves$linetype, c("solid", "22"))
})

test_that("every plot type draws an inferred fit without a warning", {
  withr::local_seed(1)
  withr::local_pdf(NULL)
  fits <- list(make_inferred_meadow_fit(), make_restored_ring_fit(), make_unstructured_fit())
  for (fit in fits) {
    for (type in plot_types) expect_silent(plot(fit, type))
  }
  bipartite_graph <- igraph::make_full_bipartite_graph(4, 6)
  fits <- c(lapply(0:2, function(count) scheno(igraph::make_empty_graph(count))), list(
    scheno(igraph::make_full_graph(2)), scheno(bipartite_graph),
    scheno(igraph::make_ring(6), role_count = 1),
    scheno(bipartite_graph, role_count = 3, time_limit = 1e-9)
  ))
  for (fit in fits) {
    for (type in c("overlay", "matrix", "roles", "species")) expect_silent(plot(fit, type))
  }
})

test_that("the plot of an inferred fit's test has a panel for each column", {
  withr::local_seed(1)
  test <- scheno_test(scheno(igraph::make_full_bipartite_graph(4, 6)), times = 2)
  text <- expect_silent(get_page_text(autoplot(test)))
  expect_true(all(get_test_labels(test) %in% text))
  expect_no_match(text, "Score|symmetric")
})
