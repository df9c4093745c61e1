test_that("the figures are those of their definitions, with ties and weights", {
  set.seed(1)
  probabilities <- round(stats::runif(60), 1)
  is_link <- stats::runif(60) < probabilities
  weights <- ifelse(is_link, 1, sample(3, 60, TRUE))
  figures <- summarise_held_out_pairs(probabilities, is_link, weights)
  rows <- rep(1:60, weights * ifelse(is_link, 1, 10))
  expect_equal(figures$auc, compute_auc(probabilities[rows], is_link[rows]))
  precisions <- vapply(probabilities[is_link], function(threshold) {
    mean(is_link[rows][probabilities[rows] >= threshold])
  }, 0)
  expect_equal(figures$average_precision, mean(precisions))
  expect_equal(figures$chance_precision, mean(is_link[rows]))
  expect_equal(with(figures$calibration, sum(pairs * frequency)), sum(is_link))
})

test_that("a structured graph is predicted well, in print, plot and report", {
  set.seed(1)
  graph <- igraph::set_vertex_attr(make_irregular_graph(), "size", value = rep(1:3, each = 10))
  fit <- scheno(graph, effort = 0.1, traits = "size")
  validation <- scheno_validate(fit)
  expect_equal(validation$link_count, count_links(graph))
  expect_equal(sum(validation$calibration$pairs), count_pairs(graph))
  expect_gt(validation$auc, 0.95)
  expect_output(print(validation), "held-out links\nAUC 0.9")
  points <- get_layer_data(ggplot2::autoplot(validation), "GeomPointrange")[[1]]
  expect_equal(points[c("x", "y")], validation$calibration[-1], ignore_attr = TRUE)
  expect_true(all(points$ymin <= points$y & points$y <= points$ymax))

  context <- c(build_report_context(fit, NULL, threads = 1), list(validation = validation))
  text <- get_tag_text(build_predictions_section(context))
  expect_match(text, "They are better than a guess.*What to sample next.* 1 11 0.9.*traits add")
  other_fit <- make_fit_with_flips(graph)
  expect_error(render_report(other_fit, validation = validation), "scheno_validate[(]fit")
})

test_that("a random graph is no better than a guess, also if its arcs are mutual", {
  set.seed(1)
  graph <- convert_adjacency_to_graph(sample_adjacency(30, FALSE, 0.2), TRUE)
  validation <- scheno_validate(scheno(graph, effort = 0.05))
  expect_lt(validation$auc, 0.57)
  expect_output(print(validation), "no better than a guess")
  expect_match(format_validation_finding(validation)[1], "^No")
})

test_that("the weights of a large graph's sample add up to its pairs", {
  set.seed(1)
  layers <- replicate(2, sample_adjacency(50, TRUE, 0.05), simplify = FALSE)
  layers <- lapply(layers, function(layer) layer & row(layer) > 1)
  fit <- scheno(make_layered_graph(layers, TRUE), max_flips = 0, unobserved = 1)
  pool <- sample_validation_pairs(fit, 1, NULL, max_pair_count = 1000)
  expect_equal(sum(pool$weights), 2 * 49 * 49, tolerance = 0.05)
  expect_equal(sum(pool$weights[is_observed(fit$graph, pool$pairs)]), count_links(fit$graph))
  expect_false(anyDuplicated(pool$pairs) > 0 || any(pool$pairs[, 1] == 1))
})

test_that("a fit of the genetic algorithm is validated, and a tiny graph is refused", {
  set.seed(1)
  fit <- scheno_ga(make_pond_web(), generations = 1, population = 20)
  expect_gt(scheno_validate(fit)$auc, 0.9)
  expect_error(scheno_validate(scheno(igraph::make_ring(5))), "at least 10 links.*not 5 and 5")
})
