fit_svm_path <- function(gram, signs, costs) {
  core_fit_svm_path(gram, signs, costs, new_runtime("Fitting", 1))
}

# Two Gram matrices of points from overlapping Gaussian clusters. Five points are duplicates.
sample_clusters <- function(example_count, class_count) {
  classes <- rep_len(seq_len(class_count), example_count)
  centres <- cbind(cos(2 * classes), sin(2 * classes))
  points <- matrix(stats::rnorm(2 * example_count), example_count) + centres
  points[1:5, ] <- points[6:10, ]
  list(
    classes = classes, linear = tcrossprod(points) / 10,
    gaussian = unname(exp(-as.matrix(stats::dist(points))^2 / 4))
  )
}

test_that("the SVM meets the optimality conditions at every cost, on singular kernels too", {
  withr::local_seed(1)
  costs <- 10^seq(-9, 9, by = 2)
  for (example_count in c(11, 40, 151)) {
    clusters <- sample_clusters(example_count, 2)
    signs <- 3 - 2 * clusters$classes
    constant_gram <- matrix(1, example_count, example_count)
    for (gram in list(clusters$linear, clusters$gaussian, diag(example_count), constant_gram)) {
      path <- fit_svm_path(gram, signs, costs)
      alphas <- signs * do.call(cbind, path$coefficients)
      relative_alphas <- t(t(alphas) / costs)
      margins <- signs * t(t(gram %*% (signs * alphas)) + path$bias)
      expect_true(all(relative_alphas >= 0 & relative_alphas <= 1))
      expect_lt(max(abs(colSums(signs * relative_alphas))), 1e-10)
      expect_gt(min(margins[relative_alphas < 1], Inf), 1 - 2e-3)
      expect_lt(max(margins[relative_alphas > 0]), 1 + 2e-3)
    }
  }
})

test_that("the SVM agrees with kernlab", {
  skip_if_not_installed("kernlab")
  withr::local_seed(2)
  fit_kernlab <- function(gram, classes, cost) {
    # With shrinking, kernlab ends far from the optimum of a precomputed kernel at high costs.
    gram <- kernlab::as.kernelMatrix(gram)
    kernlab::ksvm(gram, factor(classes), C = cost, tol = 1e-6, shrinking = FALSE)
  }
  costs <- c(0.1, 10, 1000)
  binary <- sample_clusters(80, 2)
  path <- fit_svm_path(binary$gaussian, 2 * binary$classes - 3, costs)
  multiclass <- sample_clusters(120, 4)
  split <- list(gram = multiclass$gaussian, train_indices = 1:80, test_indices = 81:120)
  predictions <- core_predict_svm(list(split), multiclass$classes, costs, new_runtime("Fitting", 1))
  for (i in seq_along(costs)) {
    reference_fit <- fit_kernlab(binary$gaussian, binary$classes, costs[i])
    support_kernels <- binary$gaussian[, kernlab::SVindex(reference_fit)]
    expect_equal(
      binary$gaussian %*% path$coefficients[[i]] + path$bias[i],
      support_kernels %*% kernlab::coef(reference_fit)[[1]] - kernlab::b(reference_fit),
      tolerance = 1e-2
    )
    train_gram <- multiclass$gaussian[1:80, 1:80]
    reference_fit <- fit_kernlab(train_gram, multiclass$classes[1:80], costs[i])
    support_kernels <- multiclass$gaussian[81:120, kernlab::SVindex(reference_fit)]
    expected <- kernlab::predict(reference_fit, kernlab::as.kernelMatrix(support_kernels))
    expect_identical(predictions[[1]]$classes[, i], as.integer(expected))
  }
})

test_that("folds are stratified, and the fields of the result are consistent", {
  withr::local_seed(3)
  dataset <- sample_two_class_collection(20)
  fit <- kernel_classify(dataset$graphs, dataset$classes, gap = c(2, 0), folds = 5, repeats = 2)
  predictions <- fit$predictions
  expect_true(all(table(predictions[c("repetition", "fold", "class")]) == 4))
  expect_identical(predictions$graph, rep(1:40, 2))
  expect_identical(as.character(predictions$class), rep(dataset$classes, 2))
  expect_equal(fit$accuracy, mean(predictions$class == predictions$predicted))
  expect_gt(fit$accuracy, 0.7)
  expect_true(all(as.data.frame(fit)$gap %in% c(0, 2)))
})

test_that("the classes of a held-out fold do not affect its hyperparameters or predictions", {
  withr::local_seed(4)
  clusters <- sample_clusters(60, 2)
  test_indices <- 1:20
  predict_with_classes <- function(classes) {
    protocol <- list(classes = classes, costs = 10^(-2:4), fold_count = 5L, thread_count = 1)
    withr::with_seed(1, predict_fold(test_indices, clusters[c("linear", "gaussian")], protocol))
  }
  flipped_classes <- replace(clusters$classes, test_indices, 3 - clusters$classes[test_indices])
  expect_identical(predict_with_classes(flipped_classes), predict_with_classes(clusters$classes))
})

test_that("the inner loop selects the first kernel that separates the classes", {
  classes <- rep(1:3, 10)
  protocol <- list(classes = classes, costs = c(1, 10), fold_count = 3L, thread_count = 2)
  informative_gram <- outer(classes, classes, `==`) + 0
  grams <- list(diag(30), informative_gram, informative_gram)
  result <- withr::with_seed(1, predict_fold(1:6, grams, protocol))
  expected <- list(classes = classes[1:6], cost_index = 1, gram_index = 2, unconverged_count = 0)
  expect_equal(result, expected)
})

test_that("the result depends on the seed, and not on the threads, plan or input type", {
  dataset <- withr::with_seed(5, sample_two_class_collection(10))
  classify_graphs <- function(graphs = dataset$graphs, ...) {
    withr::local_seed(1)
    kernel_classify(graphs, dataset$classes, "wl", folds = 4, repeats = 2, ...)
  }
  expected <- classify_graphs(threads = 1)
  expect_identical(classify_graphs(threads = 2), expected)
  expect_identical(classify_graphs(kernel_wl(dataset$graphs))$predictions, expected$predictions)

  skip_on_cran()
  skip_if_not_installed("future")
  old_plan <- future::plan("multisession", workers = 2)
  withr::defer(future::plan(old_plan))
  expect_identical(classify_graphs(), expected)
})

test_that("the smallest collection can be classified and printed", {
  graphs <- lapply(c(5, 6), igraph::make_ring)
  graphs <- c(graphs, lapply(c(5, 6), igraph::make_star, "undirected"))
  fit <- withr::with_seed(1, kernel_classify(graphs, c(1, 1, 2, 2), costs = 10, repeats = 2))
  expect_snapshot(fit)
})

test_that("fits that do not converge because of rounding raise a warning", {
  withr::local_seed(8)
  clusters <- sample_clusters(30, 2)
  expect_warning(
    kernel_classify(1e20 * clusters$linear, clusters$classes, costs = 1e12, folds = 2, repeats = 1),
    "stopped before converging"
  )
})

test_that("invalid arguments raise errors", {
  graphs <- rep(list(igraph::make_ring(3)), 4)
  classes <- c("a", "a", "b", "b")
  expect_snapshot(error = TRUE, {
    kernel_classify(graphs, classes[-1])
    kernel_classify(graphs, c("a", "a", "a", "b"))
    kernel_classify(graphs, c("a", NA, "b", "b"))
    kernel_classify(graphs, rep("a", 4))
    kernel_classify(graphs, classes, costs = c(1, 0))
    kernel_classify(graphs, classes, gap = NULL)
    kernel_classify(graphs, classes, "wl", features = "x")
    kernel_classify(graphs, classes, labels = "x")
    kernel_classify(matrix(1:16, 4), classes)
    kernel_classify(diag(c(1, 1, NaN, 1)), classes)
    kernel_classify(matrix("a", 4, 4), classes)
    kernel_robustness(graphs, classes, noise = -0.1)
  })
})

test_that("each added vertex copies a template, and is adjacent only to original vertices", {
  withr::local_seed(6)
  for (is_directed in c(FALSE, TRUE)) {
    graph <- sample_labelled_graph(is_directed, 20)
    graph <- igraph::set_vertex_attr(graph, "template", value = 1:20)
    noisy_graph <- add_random_vertices(graph, 0.5)
    templates <- igraph::V(noisy_graph)$template[-(1:20)]
    expect_length(templates, 10)
    expect_identical(igraph::V(noisy_graph)$point[21:30], igraph::V(graph)$point[templates])
    for (mode in c("in", "out")) {
      sum_edge_lengths <- function(graph, vertices) {
        igraph::strength(graph, vertices, mode, weights = igraph::E(graph)$tenths)
      }
      expect_equal(igraph::degree(noisy_graph, 21:30, mode), igraph::degree(graph, templates, mode))
      expect_equal(sum_edge_lengths(noisy_graph, 21:30), sum_edge_lengths(graph, templates))
    }
    expect_true(igraph::is_simple(noisy_graph))
    expect_equal(igraph::ecount(igraph::induced_subgraph(noisy_graph, 1:20)), igraph::ecount(graph))
    expect_equal(igraph::ecount(igraph::induced_subgraph(noisy_graph, 21:30)), 0)
  }
  expect_equal(igraph::vcount(add_random_vertices(igraph::make_empty_graph(4), 0.5)), 6)
})

test_that("robustness has a row for each kernel, level and repeat, and a plot of their means", {
  withr::local_seed(7)
  graphs <- lapply(rep(c(8, 9), each = 6), function(vertex_count) {
    graph <- igraph::make_ring(vertex_count, circular = vertex_count == 8)
    igraph::set_vertex_attr(graph, "x", value = 1)
  })
  result <- kernel_robustness(
    graphs, rep(1:2, each = 6),
    noise = c(0, 3), features = "x", folds = 3, repeats = 2
  )
  expect_true(all(table(result[c("kernel", "noise", "repetition")]) == 1))
  expect_identical(result$accuracy[result$noise == 0], rep(1, 4))
  expect_lt(mean(result$accuracy[result$noise == 3]), 1)
  points <- ggplot2::layer_data(ggplot2::autoplot(result), 4)
  expect_setequal(points$y, tapply(result$accuracy, result[c("kernel", "noise")], mean))
  withr::local_pdf(NULL)
  expect_s3_class(plot(result), "ggplot")
})

test_that("each fold reports the selected value of the kernel's parameter", {
  withr::local_seed(9)
  # With equal labels and vertex counts, round 0 alone gives a constant kernel.
  graphs <- rep(list(igraph::make_ring(6), igraph::make_star(6, "undirected")), 6)
  fit <- kernel_classify(
    graphs, rep(1:2, 6), "wl",
    iterations = 0:2, labels = FALSE, costs = 10, folds = 3, repeats = 1
  )
  expect_identical(fit$folds$iterations, rep(1L, 3))
})

test_that("the only class with training examples is the prediction", {
  split <- list(gram = diag(4), train_indices = 3:4, test_indices = 1:2)
  predictions <- core_predict_svm(list(split), c(1L, 1L, 2L, 2L), 1, new_runtime("Fitting", 1))
  expect_identical(predictions[[1]]$classes, matrix(2L, 2, 1))
})

test_that("added vertices do not copy self-loops or parallel edges", {
  withr::local_seed(10)
  multigraph <- igraph::make_graph(c(1, 2, 1, 2, 1, 1, 3, 4), directed = FALSE)
  expect_equal(igraph::degree(add_random_vertices(multigraph, 5), 5:24), rep(1, 20))
})
