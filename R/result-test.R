#' Test a decomposition against null models
#'
#' Does the graph have more roles or symmetry, exact and approximate, than expected by chance?
#' `scheno_test()` repeats the fit's search, with its settings and constraints, on random graphs and
#' compares a statistic:
#' p = (1 + the null graphs whose statistic is at least as high) / (`times` + 1).
#'
#' Without a budget, the statistic is the fit's [`bits_saved`][scheno-class], which unlike the score
#' is comparable between fits with different numbers of flips. It is 0 if nothing was found, and p
#' is then 1. A null graph that cannot have the fit's `role_count`, as with fewer linked vertices,
#' gets the nearest possible number.
#'
#' With a budget, the statistic is the score. That is the sum of the graph's *own symmetry*, which
#' is its score without any flip, and the search's *gain*. Both are shown, because a graph that is
#' already rich in twins has less left to gain: it can score far above the null graphs and yet gain
#' less than they do.
#'
#' # Null models
#'
#' All keep the vertices with their attributes, so `types`, `can_add` and `can_remove` apply as they
#' did to the data. If `can_remove` lists only observed links, or `can_add` only absent ones, the
#' same fraction of the pairs that differ in a null graph may flip too. A bipartite graph stays
#' bipartite. Weights are permuted over the links. Each layer is randomised on its own, and one
#' whose arcs are all mutual stays so. Unobserved pairs stay unobserved and get no link.
#'
#' * `"degree"` keeps each vertex's in-degree and out-degree, and swaps the endpoints of links.
#' * `"erdos_renyi"` keeps the number of links, and samples them uniformly.
#' * `"niche"` is the niche model of Williams and Martinez (2000), for the species that have links,
#'   with their number of links to within 3%. Species with the same prey and predators are kept,
#'   since they are the symmetry under test. The data's species are matched to the model's by the
#'   rank of their number of prey. A layer whose arcs are all mutual keeps its degrees instead.
#' * A function takes the graph and returns a random one with as many vertices. They are matched by
#'   name if the names are the same, and otherwise by index. With layers, its links need the edge
#'   attribute that holds them. Links in unobserved pairs are dropped.
#'
#' The best of several [scheno_restarts()] is compared with the best of as many on each null graph.
#' The null searches get no `start`, so a fit that you continued from an earlier one has had more
#' effort than they, and its p is too small. Test a fit made without `start`.
#'
#' The null graphs are searched under your [future::plan()], as in [scheno_many()]. After Ctrl-C
#' the test uses those that were finished.
#'
#' @param fit A result of [scheno()], [scheno_ga()] or [scheno_restarts()].
#' @param null `"degree"`, `"erdos_renyi"`, `"niche"` or a function.
#' @param times The number of null graphs. The smallest p is 1 / (`times` + 1).
#' @inheritParams scheno_score
#' @return A list of class `scheno_test`, with methods for `print()`, `plot()`, `autoplot()` and
#'   `as.data.frame()`:
#'
#'   * `p_value`.
#'   * `observed`, a data frame of the data's `bits_saved`, `role_count` and `flips` or, with a
#'     budget, `score`, `own_symmetry` and `gain` in bits. The first column is the statistic.
#'   * `nulls`, the same with a row for each null graph.
#'   * `null`, the model's name or `"function"`, and `times`, as requested.
#' @references Williams, R. J. and Martinez, N. D. (2000). Simple rules yield complex food webs.
#'   *Nature* 404, 180-183.
#' @examples
#' set.seed(1)
#' test <- scheno_test(scheno(broadstone_stream, effort = 0.1), times = 19)
#' test
#' plot(test)
#' @export
scheno_test <- function(fit, null = c("degree", "erdos_renyi", "niche"), times = 99,
                        threads = getOption("scheno.threads", 2)) {
  check_fit(fit)
  if (!is.function(null)) {
    null <- rlang::arg_match(null)
  }
  times <- check_count(times, min = 1, max = 1e6)
  threads <- check_threads(threads)
  if (!is.na(fit$stopped)) {
    cli::cli_inform(
      "{.code fit$stopped} is {.val {fit$stopped}}, but the null searches run to completion."
    )
  }
  search_null <- make_null_search(fit, make_null_sampler(fit$graph, null), threads)
  results <- stop_if_failed(try_map_seeded(
    seq_len(times), search_null, "Searching null graphs", c(fit$settings, null),
    stop_on_error = TRUE
  ))
  nulls <- do.call(rbind, Filter(is.numeric, results))
  if (is.null(nulls)) {
    rlang::interrupt()
  }
  nulls <- as.data.frame(nulls)
  observed <- as.data.frame(as.list(get_test_values(fit)))
  structure(class = "scheno_test", list(
    p_value = (1 + sum(is_score_at_least(nulls[[1]], observed[[1]]))) / (nrow(nulls) + 1),
    observed = observed,
    nulls = nulls,
    null = if (is.function(null)) "function" else null,
    times = times
  ))
}

make_null_search <- function(fit, sample_graph, threads) {
  force(sample_graph)
  force(threads)
  restart_count <- max(1, nrow(fit[["restarts"]]))
  function(i) {
    graph <- sample_graph()
    can_add <- adapt_rule_to_null(fit$settings$can_add, fit$graph, graph, removes = FALSE)
    can_remove <- adapt_rule_to_null(fit$settings$can_remove, fit$graph, graph, removes = TRUE)
    fits <- lapply(seq_len(restart_count), function(restart) {
      repeat_adapted_search(
        fit, graph, can_add = can_add, can_remove = can_remove, threads = threads
      )
    })
    get_test_values(select_best_fit(fits))
  }
}

# A row of `observed` or `nulls`. The first value is the test statistic.
get_test_values <- function(fit) {
  if (is_inferred(fit)) {
    return(
      c(bits_saved = fit$bits_saved, role_count = get_role_count(fit), flips = nrow(fit$flips))
    )
  }
  c(score = fit$score, own_symmetry = fit$score - fit$terms$gain, gain = fit$terms$gain)
}

# The display label of each column of `test$observed` and `test$nulls`, named after the column.
get_test_labels <- function(test) {
  labels <- c(
    score = "Score", own_symmetry = "Own symmetry", gain = "Gain",
    bits_saved = "Bits saved", role_count = "Roles", flips = "Flips"
  )
  labels[names(test$observed)]
}

describe_nulls <- function(test) {
  paste(
    format_quantity(nrow(test$nulls), "null graph"),
    null_models[[test$null]]$label %||% "from your function"
  )
}

#' @export
print.scheno_test <- function(x, ...) {
  has_budget <- names(x$observed)[1] == "score"
  formatters <- ifelse(
    names(x$observed) %in% c("role_count", "flips"), list(format_count), list(format_bits)
  )
  format_range <- function(values, formatter) {
    paste(formatter(range(values)), collapse = " to ")
  }
  count_at_least <- function(values, observed) sum(is_score_at_least(values, observed))
  term_table <- data.frame(
    Data = mapply(rlang::exec, formatters, x$observed),
    `Null mean` = format_bits(colMeans(x$nulls)),
    `Null range` = mapply(format_range, x$nulls, formatters),
    `Nulls as high` = mapply(count_at_least, x$nulls, x$observed),
    row.names = paste0(get_test_labels(x), if (has_budget) " (bits)"), check.names = FALSE
  )
  writeLines(c(
    paste(if (has_budget) "Symmetry" else "Structure", "of the data against", describe_nulls(x)),
    if (nrow(x$nulls) < x$times) paste("Stopped early:", format_count(x$times), "were asked for."),
    ""
  ))
  print(term_table)
  is_minimum <- term_table[1, "Nulls as high"] == 0
  suffix <- if (is_minimum) ", the least that this many null graphs allow"
  statistic <- tolower(get_test_labels(x)[[1]])
  writeLines(c(
    "", paste0("p = ", format_p_value(x), " for the ", statistic, suffix, "."),
    if (!has_budget && x$observed$bits_saved == 0) "Nothing was found in the data."
  ))
  invisible(x)
}

format_p_value <- function(test) {
  format(test$p_value, digits = 2, scientific = FALSE)
}

#' @export
as.data.frame.scheno_test <- function(x, ...) {
  cbind(graph = rep(c("data", "null"), c(1, nrow(x$nulls))), rbind(x$observed, x$nulls))
}
