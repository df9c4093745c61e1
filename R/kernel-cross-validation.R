# Repeated, stratified, nested cross-validation of an SVM on Gram matrices.

max_repeat_count <- 10000
max_svm_cost <- 1e12

# The checked settings of a cross-validation. `assignments` has, for each repeat, the outer fold of
# each graph.
new_validation_protocol <- function(classes, graph_count, costs, folds, repeats, threads,
                                    call = caller_env()) {
  classes <- check_classes(classes, graph_count, call)
  fold_count <- check_count(folds, min = 2, call = call)
  repeat_count <- check_count(repeats, min = 1, max = max_repeat_count, call = call)
  list(
    classes = classes, fold_count = fold_count,
    costs = check_grid(costs, check_positive, max = max_svm_cost, call = call),
    thread_count = check_threads(threads, call),
    assignments = replicate(repeat_count, sample_folds(classes, fold_count), simplify = FALSE)
  )
}

check_classes <- function(classes, graph_count, call) {
  if (!is.atomic(classes) || length(classes) != graph_count || anyNA(classes)) {
    cli::cli_abort(c(
      "{.arg classes} must be a vector with a class for each of the {graph_count} graph{?s}.",
      x = if (is.atomic(classes) && length(classes) == graph_count) {
        "Element {which(is.na(classes))[1]} is missing."
      } else {
        "It is {.obj_type_friendly {classes}} of length {length(classes)}."
      }
    ), call = call)
  }
  classes <- factor(unname(classes))
  singleton_classes <- levels(classes)[tabulate(classes) < 2]
  if (nlevels(classes) < 2 || length(singleton_classes) > 0) {
    cli::cli_abort(c(
      "{.arg classes} must have at least two classes, each of at least two graphs.",
      x = if (nlevels(classes) < 2) "The only class is {.val {levels(classes)}}.",
      x = if (length(singleton_classes) > 0) "{.val {singleton_classes}} {?has/have} one graph."
    ), call = call)
  }
  classes
}

# Stratified folds: shuffles the graphs within each class, and assigns them round-robin.
sample_folds <- function(classes, fold_count) {
  ranks <- integer(length(classes))
  ranks[order(classes, stats::runif(length(classes)))] <- seq_along(classes) - 1L
  ranks %% fold_count + 1L
}

run_cross_validation <- function(grams, grid, protocol, assignments) {
  classes <- protocol$classes
  folds <- expand.grid(
    fold = seq_len(max(assignments[[1]])), repetition = seq_along(assignments),
    KEEP.OUT.ATTRS = FALSE
  )[2:1]
  test_sets <- Map(function(i, fold) which(assignments[[i]] == fold), folds$repetition, folds$fold)
  results <- map_seeded(test_sets, new_fold_predictor(grams, protocol), "Cross-validating")
  collect_field <- function(name) unlist(lapply(results, `[[`, name))
  unconverged_count <- sum(collect_field("unconverged_count"))
  if (unconverged_count > 0) {
    cli::cli_warn(c(
      "{unconverged_count} SVM fit{?s} stopped before converging.",
      i = "Use a normalised, positive semi-definite kernel, or reduce {.arg costs}, whose maximum is
           {max(protocol$costs)}."
    ))
  }

  fold_rows <- rep(seq_along(test_sets), lengths(test_sets))
  predictions <- data.frame(
    graph = unlist(test_sets), repetition = folds$repetition[fold_rows],
    fold = folds$fold[fold_rows], class = classes[unlist(test_sets)],
    predicted = factor(levels(classes)[collect_field("classes")], levels(classes))
  )
  folds$size <- lengths(test_sets)
  folds$correct <- tabulate(fold_rows[predictions$class == predictions$predicted], nrow(folds))
  folds$cost <- protocol$costs[collect_field("cost_index")]
  if (!is.null(grid$parameter)) {
    folds[[grid$parameter]] <- grid$values[collect_field("gram_index")]
  }
  predictions <- predictions[order(predictions$repetition, predictions$graph), ]
  rownames(predictions) <- NULL
  accuracies <- as.vector(rowsum(folds$correct, folds$repetition)) / length(classes)
  list(
    accuracy = mean(accuracies), accuracies = accuracies,
    baseline = max(tabulate(classes)) / length(classes), folds = folds, predictions = predictions
  )
}

# The closure that workers run on each outer fold. It captures only `grams` and `protocol`.
new_fold_predictor <- function(grams, protocol) {
  force(grams)
  force(protocol)
  function(test_indices) predict_fold(test_indices, grams, protocol)
}

# Selects a cost and a Gram matrix by inner cross-validation on the graphs outside `test_indices`,
# and predicts the classes of `test_indices` with them.
predict_fold <- function(test_indices, grams, protocol) {
  classes <- as.integer(protocol$classes)
  costs <- protocol$costs
  runtime <- new_runtime("Fitting SVMs", limit_thread_count(protocol$thread_count))
  train_indices <- seq_along(classes)[-test_indices]
  inner_folds <- split(train_indices, sample_folds(classes[train_indices], protocol$fold_count))

  correct_counts <- matrix(0, length(costs), length(grams))
  tasks <- if (length(correct_counts) > 1) {
    expand.grid(fold = seq_along(inner_folds), gram_index = seq_along(grams))
  }
  inner_splits <- Map(function(fold, gram) {
    list(gram = gram, train_indices = setdiff(train_indices, fold), test_indices = fold)
  }, inner_folds[tasks$fold], grams[tasks$gram_index])
  inner_fits <- core_predict_svm(inner_splits, classes, costs, runtime)
  for (i in seq_along(inner_fits)) {
    is_correct <- inner_fits[[i]]$classes == classes[inner_splits[[i]]$test_indices]
    column <- tasks$gram_index[i]
    correct_counts[, column] <- correct_counts[, column] + colSums(is_correct)
  }

  best_indices <- arrayInd(which.max(correct_counts), dim(correct_counts))
  cost_index <- best_indices[1]
  gram_index <- best_indices[2]
  outer_split <- list(
    gram = grams[[gram_index]], train_indices = train_indices, test_indices = test_indices
  )
  fit <- core_predict_svm(list(outer_split), classes, costs[seq_len(cost_index)], runtime)[[1]]
  list(
    classes = fit$classes[, cost_index], cost_index = cost_index, gram_index = gram_index,
    unconverged_count = sum(vapply(inner_fits, `[[`, 0, "unconverged_count"), fit$unconverged_count)
  )
}
