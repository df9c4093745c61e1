#' Cross-validate a graph kernel classifier
#'
#' Estimates the accuracy of a support vector machine (SVM) on a graph kernel, by repeated,
#' stratified, nested cross-validation.
#'
#' The graphs are partitioned into `folds` folds with equal class proportions, and each fold is held
#' out in turn. An inner cross-validation on the remaining graphs selects the cost and the gap (or
#' the iterations); ties go to the smallest gap, and then to the smallest cost. An SVM with those
#' hyperparameters, fitted to the remaining graphs, then predicts the fold. With more than two
#' classes, the prediction is a one-vs-one vote.
#'
#' The defaults are the protocol of the gappy GraphHopper paper, which takes 60,000 fits. Start with
#' `repeats = 1` on more than a few hundred graphs. One Gram matrix is held in memory for each gap.
#'
#' The outer folds run under your [future::plan()], and the inner ones on `threads`. The result
#' depends on [set.seed()] and on neither of these. One seed gives every kernel the same folds.
#' Workers receive the Gram matrices, which count towards the option `future.globals.maxSize`.
#'
#' @inheritParams kernel_hopper
#' @param graphs A list of graphs, or a precomputed Gram matrix.
#' @param classes The class of each graph. Each class needs at least two graphs.
#' @param kernel `"hopper"` for [kernel_hopper()] or `"wl"` for [kernel_wl()].
#' @param gap The candidate gaps, for `"hopper"`.
#' @param iterations The candidate numbers of rounds, for `"wl"`.
#' @param ... Passed to the kernel, such as `labels` and `features`.
#' @param costs The candidate values of the SVM's cost, C. The default suits a normalised kernel.
#' @param folds The number of folds in both loops, or the number of graphs if that is less.
#' @param repeats The number of cross-validations, each with new folds.
#' @return An object of class `kernel_classify`, a list with
#'   * `accuracy`: the proportion of graphs predicted correctly, averaged over the repeats;
#'   * `accuracies`: that proportion in each repeat;
#'   * `baseline`: the proportion of the largest class;
#'   * `folds`: a data frame with a row for each outer fold: `repetition`, `fold`, `size`,
#'     `correct`, and the selected `cost` and `gap` or `iterations`. `as.data.frame()` returns it;
#'   * `predictions`: a data frame with the `graph` (its index), `repetition`, `fold`, `class` and
#'     `predicted` class of each graph in each repeat.
#' @seealso [kernel_robustness()], [read_tu()].
#' @examples
#' set.seed(1)
#' graphs <- c(
#'   replicate(15, igraph::sample_gnm(20, 37), simplify = FALSE),
#'   replicate(15, igraph::sample_pa(20, m = 2, directed = FALSE), simplify = FALSE)
#' )
#' classes <- rep(c("uniform", "preferential"), each = 15)
#' kernel_classify(graphs, classes, gap = 0:1, folds = 5, repeats = 2)
#' @export
kernel_classify <- function(graphs, classes, kernel = c("hopper", "wl"), gap = 0:5, iterations = 3,
                            ..., costs = 10^seq(-9, 9, by = 2), folds = 10, repeats = 10,
                            threads = getOption("scheno.threads", 2)) {
  kernel <- rlang::arg_match(kernel)
  if (is.matrix(graphs)) {
    rlang::check_dots_empty()
    grams <- list(check_gram(graphs))
    protocol <- new_validation_protocol(classes, nrow(graphs), costs, folds, repeats, threads)
    grid <- list(name = "a given Gram matrix")
  } else {
    graphs <- check_collection(graphs)
    protocol <- new_validation_protocol(classes, length(graphs), costs, folds, repeats, threads)
    grid <- new_kernel_grid(kernel, gap, iterations)
    grams <- compute_grid_grams(grid, graphs, list(...), threads)
  }
  result <- run_cross_validation(grams, grid, protocol, protocol$assignments)
  structure(c(list(kernel = grid$name), result), class = "kernel_classify")
}

#' @export
print.kernel_classify <- function(x, ...) {
  format_accuracy <- function(accuracy) sprintf("%.1f%%", 100 * accuracy)
  repeat_count <- length(x$accuracies)
  sd_text <- if (repeat_count > 1) {
    sprintf(" (sd %.1f between repeats)", 100 * stats::sd(x$accuracies))
  }
  hyperparameters <- x$folds[intersect(c("gap", "iterations", "cost"), names(x$folds))]
  modes <- vapply(hyperparameters, function(values) names(which.max(table(values))), "")
  graph_count <- max(x$predictions$graph)
  writeLines(c(
    cli::pluralize(
      "Nested {max(x$folds$fold)}-fold cross-validation of {x$kernel}, {repeat_count} repeat{?s}"
    ),
    paste(format_count(graph_count), "graphs in", nlevels(x$predictions$class), "classes"),
    paste0("Accuracy: ", format_accuracy(x$accuracy), sd_text),
    paste0("Always guessing the largest class: ", format_accuracy(x$baseline)),
    paste0("Chosen most often: ", paste(names(modes), modes, collapse = ", "))
  ))
  invisible(x)
}

#' @export
as.data.frame.kernel_classify <- function(x, ...) {
  x$folds
}

check_gram <- function(gram, call = caller_env()) {
  problem <- if (!is.numeric(gram)) {
    "It has type {.val {typeof(gram)}}."
  } else if (!all(is.finite(gram))) {
    "It has the value {gram[!is.finite(gram)][1]}."
  } else if (!isSymmetric(unname(gram))) {
    "It is an asymmetric {nrow(gram)} by {ncol(gram)} matrix."
  }
  if (!is.null(problem)) {
    cli::cli_abort(
      c("A Gram matrix in {.arg graphs} must be numeric, finite and symmetric.", x = problem),
      call = call
    )
  }
  storage.mode(gram) <- "double"
  gram
}
