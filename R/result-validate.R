#' How good are the predicted links?
#'
#' Measures [predict()][predict.scheno()] on the fit's own graph. A tenth of the observed pairs is
#' made unobserved, the fit is repeated with a tenth of its `effort`, and these pairs are predicted.
#' That is done for each tenth, or until about 1,000 links have been held out. The result follows
#' [set.seed()].
#'
#' Links that a study missed are rarer or harder to see than held-out ones, so expect a lower
#' precision in the field. Above 200,000 pairs the absent ones are a weighted sample, in which those
#' that look-alikes propose have their own stratum. The average precision is then approximate.
#'
#' @inheritParams scheno_roles
#' @inheritParams scheno_score
#' @param x,object A result of `scheno_validate()`.
#' @param ... Not used.
#' @return A list, which `plot()` draws as a calibration plot:
#' \describe{
#'   \item{`auc`}{The chance that a held-out link has a higher probability than an absent pair. It
#'     is 0.5 for a guess.}
#'   \item{`average_precision`, `chance_precision`}{If a tenth of the links were missing, the share
#'     of real links among the unrecorded pairs that rank at least as high as a missing link, on
#'     average; and the same for a guess.}
#'   \item{`calibration`}{A row for each tenth of the range of probabilities: its held-out `pairs`,
#'     their mean `probability` and the `frequency` of links among them.}
#'   \item{`link_count`}{The held-out links.}
#' }
#' @export
#' @examples
#' set.seed(1)
#' validation <- scheno_validate(scheno(broadstone_stream, effort = 0.1))
#' validation
#' plot(validation)
scheno_validate <- function(fit, threads = getOption("scheno.threads", 2)) {
  check_fit(fit)
  check_threads(threads)
  graph <- fit$graph
  if (!can_validate(graph)) {
    cli::cli_abort(
      "{.code fit$graph} must have at least {validation_fold_count} links and as many absent pairs,
       not {count_links(graph)} and {count_absent_pairs(graph)}."
    )
  }
  call <- rlang::current_env()
  pool <- sample_validation_pairs(fit, threads, call)
  is_link <- is_observed(graph, pool$pairs)
  folds <- assign_pair_folds(graph, pool$pairs, is_link)
  fold_count <- min(validation_fold_count, ceiling(1000 * validation_fold_count / sum(is_link)))
  rows <- lapply(seq_len(fold_count), function(fold) which(folds == fold))
  log_odds <- unlist(lapply(rows[lengths(rows) > 0], function(fold_rows) {
    predict_held_out_pairs(fit, pool$pairs[fold_rows, , drop = FALSE], threads, call)
  }))
  rows <- unlist(rows)
  structure(
    summarise_held_out_pairs(stats::plogis(log_odds), is_link[rows], pool$weights[rows]),
    class = "scheno_validation", fit_key = get_validation_key(fit)
  )
}

validation_fold_count <- 10

can_validate <- function(graph) {
  min(count_links(graph), count_absent_pairs(graph)) >= validation_fold_count
}

get_validation_key <- function(fit) {
  list(fit$score, count_links(fit$graph), fit$settings[["counts"]], fit$settings[["traits"]])
}

# Observed `pairs`, each with the number of pairs that it stands for as `weights`.
sample_validation_pairs <- function(fit, threads, call, max_pair_count = 2e5) {
  graph <- fit$graph
  if (count_admissible_pairs(graph) <= max_pair_count) {
    pairs <- list_admissible_pairs(graph)
    pairs <- pairs[!is_unobserved(graph, pairs), , drop = FALSE]
    return(list(pairs = pairs, weights = rep(1, nrow(pairs))))
  }
  candidates <- list_candidate_pairs(fit, threads, call = call)
  candidates <- candidates[!is_unobserved(graph, candidates), , drop = FALSE]
  absent_count <- count_absent_pairs(graph)
  sample_size <- min(absent_count, max_pair_count)
  others <- make_flip_sampler(graph)(0, sample_size)
  others <- others[!get_pair_keys(graph, others) %in% get_pair_keys(graph, candidates), ,
    drop = FALSE
  ]
  list(
    pairs = rbind(candidates, others),
    weights = rep(c(1, absent_count / sample_size), c(nrow(candidates), nrow(others)))
  )
}

# The folds have equally many links. In a layer whose arcs are all mutual, each would reveal its
# reverse, so the two share a fold.
assign_pair_folds <- function(graph, pairs, is_link) {
  links <- pairs[is_link, , drop = FALSE]
  links[, 1:2] <- links[, 2:1]
  is_mutual <- !get_layer_indices(pairs) %in% get_layer_indices(links)[!is_observed(graph, links)]
  is_swapped <- is_mutual & pairs[, 1] > pairs[, 2]
  pairs[is_swapped, 1:2] <- pairs[is_swapped, 2:1]
  keys <- get_pair_keys(graph, pairs)
  rows <- which(!duplicated(keys))
  rows <- rows[order(!is_link[rows], stats::runif(length(rows)))]
  match(keys, keys[rows]) %% validation_fold_count + 1
}

predict_held_out_pairs <- function(fit, pairs, threads, call, effort_share = 0.1) {
  graph <- apply_flips(fit$graph, pairs[is_observed(fit$graph, pairs), , drop = FALSE])
  graph <- assign_unobserved(graph, pairs, call)
  # The genetic algorithm has no `effort`, so scheno() stands in for it.
  fit$method <- "scheno"
  fit$settings <- fit$settings[names(fit$settings) %in% names(formals(scheno))]
  effort <- effort_share * (fit$settings[["effort"]] %||% 1)
  refit <- repeat_adapted_search(fit, graph, effort = effort, threads = threads)
  predict_pairs(refit, pairs, threads, call = call)$log_odds
}

# The fields of scheno_validate(). Tied probabilities enter the ranking together.
summarise_held_out_pairs <- function(probabilities, is_link, weights, bin_count = 10) {
  totals <- rowsum(weights * cbind(is_link, !is_link), -round(probabilities, 9))
  links <- totals[, 1]
  # A fold has a tenth of the links, which are ranked against all absent pairs.
  absences <- validation_fold_count * totals[, 2]
  bins <- pmin(bin_count - 1, floor(bin_count * probabilities))
  sums <- rowsum(weights * cbind(1, probabilities, is_link), bins)
  list(
    auc = sum(absences * (cumsum(links) - links / 2)) / (sum(links) * sum(absences)),
    average_precision = sum(links * cumsum(links) / cumsum(links + absences)) / sum(links),
    chance_precision = sum(links) / sum(links + absences),
    calibration = data.frame(
      pairs = round(sums[, 1]), probability = sums[, 2] / sums[, 1],
      frequency = sums[, 3] / sums[, 1], row.names = NULL
    ),
    link_count = sum(is_link)
  )
}

format_validation_figures <- function(validation) {
  sprintf(
    "AUC %.2f; average precision %.2f, against %s by chance", validation$auc,
    validation$average_precision, format_chance_precision(validation)
  )
}

format_chance_precision <- function(validation) {
  format(signif(validation$chance_precision, 2), scientific = FALSE)
}

# Whether the AUC exceeds 0.5 by `z_score` standard errors of a guess.
is_better_than_chance <- function(validation, z_score = 2.5) {
  validation$auc > 0.5 + z_score * sqrt(1 / (12 * validation$link_count))
}

#' @export
print.scheno_validation <- function(x, ...) {
  calibration <- x$calibration
  writeLines(c(
    paste("Prediction of", format_quantity(x$link_count, "held-out link")),
    format_validation_figures(x),
    if (!is_better_than_chance(x)) "That is no better than a guess, so do not rely on predict().",
    sprintf("%11s %9s %13s", "probability", "frequency", "pairs"),
    sprintf(
      "%11.2f %9.2f %13s", calibration$probability, calibration$frequency,
      format_count(calibration$pairs)
    )
  ))
  invisible(x)
}
