test_that("traits predict the links of new vertices, and only the useful ones count", {
  set.seed(1)
  graph <- sample_trait_web(90)
  species <- as.data.frame(igraph::vertex_attr(graph))
  known_graph <- igraph::delete_vertices(graph, 1:18)
  predict_new <- function(...) {
    predict(make_fit_with_flips(known_graph, traits = c(...)), species[1:18, ])
  }
  predictions <- predict_new("colour", "mass", "luck", "habitat")
  expect_equal(nrow(predictions), 2 * 18 * 72)
  expect_true(all(is.na(predictions$observed)))
  is_link <- is_observed(graph, as_pair_matrix(predictions, graph))
  expect_gt(compute_auc(predictions$probability, is_link), 0.96)
  expect_equal(mean(predictions$probability), mean(is_link), tolerance = 0.3)
  traits <- attr(predictions, "traits")
  expect_equal(traits$trait[traits$new_vertices > 0], c("mass", "habitat"))
  expect_equal(traits$trait[traits$known_vertices > 0], c("mass", "habitat"))
  expect_equal(predictions$probability, predict_new("mass", "habitat")$probability)
  expect_output(print(predictions), "0.00  0.00  luck")
})

test_that("traits improve a sparse graph's predictions, and useless ones change nothing", {
  set.seed(1)
  office <- sample(c("north", "south", "west", NA), 70, TRUE, c(3, 3, 3, 1))
  truth <- ifelse(outer(office, office, `==`) %in% TRUE, 0.15, 0.01)
  graph <- sample_graph_by_probabilities(matrix(truth, 70), directed = FALSE)
  igraph::vertex_attr(graph) <- list(
    office = office, luck = stats::rnorm(70), constant = rep(1, 70), unknown = rep(NA, 70),
    id = paste0("v", 1:70)
  )
  predict_graph <- function(...) predict(make_fit_with_flips(graph, traits = c(...)))
  compute_graph_auc <- function(x) compute_auc(x$probability, x$observed)
  plain <- predict_graph()
  expect_gt(compute_graph_auc(predict_graph("office")), compute_graph_auc(plain) + 0.1)
  expect_equal(predict_graph("luck", "constant", "unknown", "id")$probability, plain$probability)
})

test_that("a new vertex of a bipartite graph has pairs with the other side", {
  set.seed(1)
  sides <- 1:50 > 20
  depth <- stats::runif(50)
  for (directed in c(TRUE, FALSE)) {
    is_match <- outer(!sides, sides) * (abs(outer(depth, depth, `-`)) < 0.15)
    graph <- sample_graph_by_probabilities(is_match, directed)
    igraph::vertex_attr(graph) <- list(type = sides, depth = depth)
    fit <- make_fit_with_flips(graph, traits = "depth")
    newdata <- data.frame(name = c("plant", "bee"), type = c(FALSE, TRUE), depth = 0.5)
    predictions <- predict(fit, newdata)
    is_bee <- predictions$from == "bee" | predictions$to == "bee"
    expect_equal(c(sum(!is_bee), sum(is_bee)), c(30, 20))
    is_near <- abs(depth[c(21:50, 1:20)] - 0.5) < 0.15
    expect_gt(compute_auc(predictions$probability, is_near), 0.95)
    expect_error(predict(fit, newdata[-2]), "lacks the column type")
    expect_equal(predict(fit, newdata, cbind("plant", "1"))$probability, 0)
  }
})

test_that("newdata may have missing values, new categories, factors and no rows", {
  fit <- make_fit_with_flips(broadstone_stream, traits = c("body_mass", "category"))
  newdata <- data.frame(name = c("a", "b"), body_mass = c(NA, 0), category = c("virus", NA))
  predictions <- predict(fit, newdata)
  expect_true(all(predictions$probability > 0 & predictions$probability < 1))
  expect_identical(predict(fit, as.data.frame(lapply(newdata, I))), predictions)
  newdata[c(1, 3)] <- lapply(newdata[c(1, 3)], factor)
  expect_identical(predict(fit, newdata), predictions)
  expect_equal(nrow(predict(fit, newdata[0, ])), 0)
})

test_that("numbers that span orders of magnitude become logarithms", {
  expect_equal(encode_trait(10^(1:3), 10^5)$values, c(-1, 0, 1, 3))
  expect_equal(encode_trait(c(1, NA, 2, 3))$values, c(-1, NA, 0, 1))
  expect_equal(encode_trait(c("a", NA), factor("a"))$values, c(1, NA, 1))
})

test_that("invalid traits and newdata are rejected", {
  graph <- igraph::set_vertex_attr(make_pond_web(), "mass", value = c(1:12, Inf))
  fit <- make_fit_with_flips(igraph::set_vertex_attr(graph, "mass", value = 1:13), traits = "mass")
  expect_snapshot(error = TRUE, {
    scheno(graph, traits = "size")
    scheno(graph, traits = 1:13)
    scheno(graph, traits = "mass")
    predict(fit, data.frame(name = "eel"))
    predict(fit, data.frame(name = "fish 1", mass = 1))
    predict(fit, data.frame(name = "eel", mass = "1,5"))
    predict(fit, data.frame(name = c("eel", "pike"), mass = 1), cbind("eel", "pike"))
  })
})
