#' The best decomposition at each budget
#'
#' `scheno_path()` searches across budgets, each result seeding its neighbours, in less time than
#' ten calls of [scheno()]. The score never decreases as the budget increases. Up to 128 flips every
#' budget is searched; beyond that, about 140 are, closer together where they are small.
#' `scheno_at()` extracts the best decomposition with at most `flips` flips. To improve on it, pass
#' it to [scheno()] as `start`.
#'
#' @inheritParams scheno_score
#' @inheritParams scheno
#' @inheritSection scheno Keeping the schema plausible
#' @param max_flips The largest budget. By default the number of links.
#' @param path,x A result of `scheno_path()`.
#' @param ... Not used.
#' @param flips A budget, up to the path's largest.
#' @return `scheno_path()` returns a `scheno_path` object, which is plain R data. Its
#'   `as.data.frame()` has a row for each number of `flips` at which the score increases, with the
#'   columns of [scheno_score()]. `scheno_at()` returns a [scheno object][scheno-class].
#' @export
#' @examples
#' set.seed(1)
#' path <- scheno_path(igraph::make_graph("Zachary"), keep_linked = FALSE)
#' path
#' scheno_at(path, 48)
scheno_path <- function(graph, max_flips = NULL, effort = 1, start = NULL, keep_linked = TRUE,
                        can_add = TRUE, can_remove = TRUE, time_limit = Inf, p = NULL, types = NULL,
                        threads = getOption("scheno.threads", 2), layers = NULL,
                        unobserved = NULL) {
  graph <- prepare_graph(graph, layers, unobserved, start)
  settings <- collect_settings(search_setting_names, start, "scheno_path")
  record <- run_search(graph, settings, start, time_limit, threads, is_path = TRUE)
  structure(c(list(graph = graph), record), class = "scheno_path")
}

#' @rdname scheno_path
#' @export
scheno_at <- function(path, flips) {
  if (!inherits(path, "scheno_path")) {
    abort_argument(path, "a result of scheno_path()", "path", rlang::current_env())
  }
  record <- unclass(path)[names(path) != "graph"]
  record$settings$max_flips <- check_count(flips, max = path$settings$max_flips)
  new_fit(path$graph, record, findInterval(flips, as.data.frame(path)$flips))
}

#' @rdname scheno_path
#' @export
as.data.frame.scheno_path <- function(x, ...) {
  cbind(flips = x$terms$added + x$terms$removed, x$terms)
}

#' @export
print.scheno_path <- function(x, ...) {
  steps <- as.data.frame(x)
  budgets <- x$settings$max_flips * c(0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1)
  rows <- unique(findInterval(budgets, steps$flips))
  writeLines(c(
    paste("Best decompositions of", describe_graph(x$graph)),
    sprintf(
      "%s within a budget of %s; the empty schema scores %s bits",
      format_quantity(nrow(steps), "step"), format_quantity(x$settings$max_flips, "flip"),
      format_bits(x$empty_score)
    )
  ))
  columns <- c("flips", "score", "gain", "isolate_bits", "added", "removed")
  print(round(steps[rows, columns], 2), row.names = FALSE)
  writeLines(wrap_text(c(format_graph_notes(x$graph), format_search_note(x))))
  invisible(x)
}
