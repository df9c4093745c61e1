test_that("every pair has a row, and the missing link is the most probable absent one", {
  set.seed(1)
  fit <- scheno(make_pond_web(), effort = 0.1)
  predictions <- predict(fit)
  expect_named(predictions, c("from", "to", "observed", "probability"))
  expect_equal(nrow(predictions), 13 * 12)
  expect_equal(sum(predictions$observed), count_links(fit$graph))
  absent_rows <- predictions[!predictions$observed, ]
  expect_s3_class(absent_rows, "data.frame", exact = TRUE)
  expect_equal(unlist(absent_rows[which.max(absent_rows$probability), 1:2]), pond_errors[1, ],
    ignore_attr = TRUE
  )
  probabilities <- predict(fit, pairs = pond_errors)$probability
  expect_true(probabilities[1] > 0.8 && probabilities[2] < 0.1)
  expect_output(print(predict(fit, pairs = pond_errors)), "grazer 1\n.*alga 5 -> fish 2, linked")
  expect_output(print(predictions, n = 1), "156 pairs: 42 linked.*alga 1 -> grazer 1.*155 more")
})

test_that("a probability depends on neither the other pairs requested, threads nor the seed", {
  set.seed(1)
  # The second graph is trained on a sample of its pairs.
  for (graph in list(benguela, igraph::sample_smallworld(1, 330, 3, 0.05))) {
    fit <- scheno(graph, effort = 0.02)
    seed <- .Random.seed
    predictions <- predict(fit, threads = 2)
    expect_identical(.Random.seed, seed)
    rows <- sample.int(nrow(predictions), 300)
    expected <- predictions[rows, ]
    expect_equal(
      as.data.frame(predict(fit, pairs = expected, threads = 1)), expected,
      tolerance = 1e-5, ignore_attr = TRUE
    )
    expect_gt(compute_auc(predictions$probability, predictions$observed), 0.85)
  }
  expect_identical(predict(fit, pairs = cbind(9, 2))$probability, predictions$probability[336])
})

test_that("a random graph gets its density, and its links cannot be told from other pairs", {
  set.seed(1)
  for (directed in c(TRUE, FALSE)) {
    predictions <- predict(scheno(igraph::sample_gnp(80, 0.1, directed), effort = 0.05))
    expect_equal(mean(predictions$probability), mean(predictions$observed), tolerance = 0.05)
    expect_lt(stats::quantile(predictions$probability, 0.99), 0.2)
    expect_lt(compute_auc(predictions$probability, predictions$observed), 0.56)
  }
})

test_that("unobserved pairs get the probabilities that generated them", {
  set.seed(1)
  role <- rep(1:4, 20)
  truth <- matrix(sample(c(0.02, 0.3, 0.9), 16, TRUE), 4)[role, role]
  graph <- sample_graph_by_probabilities(truth)
  pairs <- list_admissible_pairs(graph)
  hidden <- pairs[stats::runif(nrow(pairs)) < 0.15 | pairs[, 1] == 1, ]
  graph <- apply_flips(graph, hidden[is_observed(graph, hidden), ])
  fit <- scheno(graph, unobserved = hidden, effort = 0.1)
  predictions <- predict(fit, pairs = hidden)
  expect_true(all(is.na(predictions$observed)))
  expect_lt(max(abs(tapply(predictions$probability - truth[hidden], truth[hidden], mean))), 0.05)
  compute_error <- function(fit) mean(abs(predict(fit, pairs = hidden)$probability - truth[hidden]))
  expect_lt(compute_error(fit), 0.05)
  # The role posterior helps, also in the row that is wholly unobserved.
  expect_lt(compute_error(fit), 0.8 * compute_error(replace(fit, "samples", list(NULL))))
  is_in_row <- hidden[, 1] == 1
  expect_gt(stats::cor(predictions$probability[is_in_row], truth[hidden][is_in_row]), 0.8)
})

test_that("a bipartite graph has the pairs across its sides, and others have probability 0", {
  set.seed(1)
  for (directed in c(TRUE, FALSE)) {
    edges <- cbind(sample(9:20, 50, TRUE), sample(8, 50, TRUE))
    graph <- igraph::make_bipartite_graph(1:20 > 8, t(edges), directed)
    fit <- scheno(graph, effort = 0.05)
    predictions <- predict(fit)
    expect_equal(c(nrow(predictions), sum(predictions$observed)), c(96, count_links(graph)))
    expect_true(all(predictions$probability > 0))
    probabilities <- predict(fit, pairs = rbind(c(1, 2), c(9, 1), c(1, 9)))$probability
    expect_equal(probabilities[-2], c(0, if (directed) 0 else probabilities[2]))
  }
})

test_that("can_add selects the default pairs, and does not change their probabilities", {
  is_lighter <- function(from, to) from$body_mass < to$body_mass
  predictions <- predict(make_fit_with_flips(benguela, can_add = is_lighter))
  all_rows <- predict(make_fit_with_flips(benguela))
  mass <- stats::setNames(igraph::V(benguela)$body_mass, igraph::V(benguela)$name)
  expected <- all_rows[all_rows$observed | mass[all_rows$from] < mass[all_rows$to], ]
  expect_equal(as.data.frame(predictions), expected, ignore_attr = TRUE)
})

test_that("a digraph whose arcs are all mutual is predicted as the undirected graph", {
  graph <- make_karate_graph()
  mutual_graph <- convert_adjacency_to_graph(get_adjacency(graph), TRUE)
  pairs <- list_admissible_pairs(mutual_graph)
  predict_graph <- function(x) predict(make_fit_with_flips(x), pairs = pairs)$probability
  expect_equal(predict_graph(mutual_graph), predict_graph(graph))
})

test_that("a layer predicts its near copy, and an empty layer gives 0", {
  set.seed(1)
  first <- sample_adjacency(40, TRUE, 0.15)
  layers <- list(first, first & stats::runif(40^2) < 0.7, first & FALSE)
  fit <- scheno(make_layered_graph(layers, TRUE), effort = 0.02)
  predictions <- predict(fit)
  expect_named(predictions, c("from", "to", "layer", "observed", "probability"))
  probabilities <- split(predictions$probability, predictions$layer)
  is_in_first <- predictions$observed[predictions$layer == "a"]
  expect_equal(mean(probabilities$b[is_in_first]), 0.7, tolerance = 0.15)
  expect_lt(mean(probabilities$b[!is_in_first]), 0.02)
  expect_equal(unique(probabilities$c), 0)
  expect_equal(predict(fit, pairs = cbind(1, 2))$layer, c("a", "b", "c"))
})

test_that("a vertex without any observed pair gets its partners' densities", {
  star <- igraph::add_vertices(igraph::make_star(20, "undirected"), 1)
  fit <- scheno(star, unobserved = 21)
  probabilities <- predict(fit, pairs = rbind(c(21, 1), c(1, 21), c(21, 2)))$probability
  expect_true(probabilities[1] == probabilities[2] && probabilities[1] > 0.7)
  expect_lt(probabilities[3], 0.1)
})

test_that("every kind of fit gives probabilities, also on 0 to 3 vertices", {
  fits <- make_inferred_fits()
  for (vertex_count in 0:3) {
    for (directed in c(TRUE, FALSE)) {
      graphs <- list(igraph::make_full_graph, igraph::make_empty_graph)
      fits <- c(fits, lapply(graphs, function(make_graph) {
        graph <- make_graph(vertex_count, directed)
        igraph::vertex_attr(graph) <- list(size = seq_len(vertex_count))
        scheno(graph, traits = if (vertex_count > 0) "size")
      }))
    }
  }
  for (fit in fits) {
    predictions <- predict(fit)
    expect_equal(nrow(predictions), new_pair_space(fit$graph)$count)
    expect_true(all(predictions$probability >= 0 & predictions$probability < 1))
    expect_output(print(predictions), "^Link probabilities")
  }
  expect_equal(round(predict(fits$repair, pairs = cbind(1, c(2, 15)))$probability), 1:0)
})

test_that("a large graph refuses all its pairs, and predicts some", {
  set.seed(1)
  fit <- make_fit_with_flips(igraph::sample_smallworld(1, 4500, 2, 0.02))
  expect_error(predict(fit), "at most 10,000,000 pairs, not 10,122,750")
  pairs <- cbind(1:200, c(3:102, 2001:2100))
  probabilities <- predict(fit, pairs = pairs)$probability
  expect_true(mean(probabilities[1:100]) > 0.7 && max(probabilities[101:200]) < 0.01)
})

test_that("invalid arguments are rejected", {
  fit <- make_fit_with_flips(make_pond_web())
  expect_snapshot(error = TRUE, {
    predict(fit, pairs = cbind("alga 1", "alga 1"))
    predict(fit, pairs = cbind("alga 1", "grazr 1"))
    predict(fit, data.frame(name = "eel"))
    predict(fit, pond_errors)
  })
  expect_error(predict(fit, type = "response"), "must be empty")
})
