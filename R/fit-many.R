#' Decompose many graphs, or one graph many times
#'
#' `scheno_many()` searches each of a list of graphs. If a graph cannot be read or searched, its
#' element of the result is the error, a warning names it, and the other searches continue.
#' `scheno_restarts()` searches one graph from several seeds and returns the best result. After
#' Ctrl-C both return their partial results.
#'
#' # Several processes or machines
#'
#' The searches run under your [future::plan()], and sequentially if you have set none. So do
#' the null graphs of [scheno_test()] and the folds of [kernel_classify()]. With the same
#' `set.seed()`, every plan gives the same results. Each worker needs this package installed.
#'
#' ```r
#' future::plan(future::multisession, workers = 8)
#' fits <- scheno_many(ph_streams)
#' ```
#'
#' A worker uses at most the threads that [future::availableCores()] grants it: one under
#' `multisession`, `multicore` and `cluster`, and the job's CPUs where it is a scheduler's job.
#'
#' If a worker fails, its search is retried once on another, with the same seed. Recent versions of
#' future restart the worker. With older ones, the remaining workers continue without it until you
#' set the plan again.
#'
#' # Slurm
#'
#' Inside one allocation, such as `sbatch --ntasks=32 --cpus-per-task=1`, start a worker for each
#' task. This needs SSH between the allocation's nodes:
#'
#' ```r
#' future::plan(future::cluster, workers = parallelly::availableWorkers())
#' ```
#'
#' Or submit each search as a separate job, through the future.batchtools package and a job
#' template for your site:
#'
#' ```r
#' future::plan(future.batchtools::batchtools_slurm, template = "slurm.tmpl")
#' fits <- scheno_many(graphs, effort = 20, threads = 8)
#' ```
#'
#' @param graphs A list of graphs, each an object that [as_web()] accepts or the path of a file
#'   for [read_web()].
#' @param ... Arguments for `search`, the same for every search.
#' @param search [scheno()] or [scheno_ga()].
#' @param times The number of searches.
#' @inheritParams scheno_score
#' @return `scheno_many()` returns a list of class `scheno_many` with a fit for each graph, an error
#'   where the search failed, and `NULL` where Ctrl-C left no result. `as.data.frame()` gives a row
#'   for each graph: its vertex and link counts, the terms of its score, and `stopped` and `error`,
#'   which are `NA` if the search completed. Fits without a budget add their `model`, `role_count`,
#'   `bits_saved` and the rates `missing` and `spurious`, which are `NA` where nothing was found;
#'   see [scheno-class].
#'
#'   `scheno_restarts()` returns the fit with the largest `bits_saved` or, with a budget, the
#'   highest score, and on a tie the fewest flips. Its `restarts` is a data frame of each search's
#'   `score`, `flips` and, without a budget, `bits_saved`.
#' @examples
#' set.seed(1)
#' fits <- scheno_many(ph_streams[1:3], effort = 0.1)
#' fits
#' as.data.frame(fits)[c("graph", "role_count", "bits_saved")]
#'
#' scheno_restarts(benguela, times = 3, effort = 0.1)$restarts
#' @export
scheno_many <- function(graphs, ..., search = scheno, threads = getOption("scheno.threads", 2)) {
  if (is.character(graphs) && !is.matrix(graphs)) {
    graphs <- stats::setNames(as.list(graphs), names(graphs) %||% basename(graphs))
  }
  if (!is.list(graphs) || !is.null(get_web_converter(graphs))) {
    abort_argument(graphs, "a list of graphs", "graphs", rlang::current_env())
  }
  fits <- run_searches(unclass(graphs), list(...), search, threads)
  failed <- vapply(fits, is_failure, NA)
  if (any(failed)) {
    first_error <- fits[[which(failed)[1]]]
    if (all(failed)) {
      cli::cli_abort("The search failed for every element of {.arg graphs}.", parent = first_error)
    }
    cli::cli_warn(c(
      "{sum(failed)} of {length(fits)} searches failed: {.val {get_graph_labels(fits)[failed]}}.",
      x = "{format_error_message(first_error)}"
    ))
  }
  structure(fits, class = "scheno_many", interrupted = NULL)
}

#' @rdname scheno_many
#' @export
scheno_restarts <- function(graph, times = 10, ..., search = scheno,
                            threads = getOption("scheno.threads", 2)) {
  graph <- check_graph(graph, layers = list(...)[["layers"]])
  times <- check_count(times, min = 1, max = 1e6)
  results <- run_searches(rep(list(graph), times), list(...), search, threads)
  fits <- Filter(function(result) inherits(result, "scheno"), results)
  first_error <- Find(is_failure, results)
  if (length(fits) == 0) {
    stop_if_failed(results)
    rlang::interrupt()
  }
  if (!is.null(first_error)) {
    cli::cli_warn(c(
      "Only {length(fits)} of {.code times = {times}} searches completed.",
      x = "{format_error_message(first_error)}"
    ))
  }
  best_fit <- select_best_fit(fits)
  best_fit$restarts <- summarise_fits(fits)
  if (isTRUE(attr(results, "interrupted"))) {
    best_fit$stopped <- "interrupt"
  }
  best_fit
}

run_searches <- function(graphs, arguments, search, threads, call = caller_env()) {
  if (!is.function(search)) {
    abort_argument(search, "a function such as scheno or scheno_ga", "search", call)
  }
  threads <- check_threads(threads, call)
  search_graph <- make_graph_search(search, arguments, threads)
  try_map_seeded(graphs, search_graph, "Searching", c(arguments, search))
}

# A function factory, so that the closure that is serialised to each worker excludes `graphs`.
make_graph_search <- function(search, arguments, threads) {
  force(search)
  layers <- arguments[["layers"]]
  force(threads)
  function(graph) {
    if (rlang::is_string(graph)) {
      graph <- read_web(graph, quiet = TRUE, layers = if (is.character(layers)) layers)
    }
    fit <- rlang::inject(search(graph, !!!arguments, threads = threads))
    if (!inherits(fit, "scheno")) {
      cli::cli_abort(
        "{.arg search} must return a {.cls scheno} fit, not {.cls {class(fit)}}.",
        call = NULL
      )
    }
    fit
  }
}

summarise_fits <- function(fits) {
  fit_summary <- data.frame(
    score = vapply(fits, `[[`, 0, "score"),
    flips = vapply(fits, function(fit) nrow(fit$flips), 0L)
  )
  if (all(vapply(fits, is_inferred, NA))) {
    fit_summary$bits_saved <- vapply(fits, `[[`, 0, "bits_saved")
  }
  fit_summary
}

# The score increases with the number of flips, so it ranks only fits with a budget.
select_best_fit <- function(fits) {
  fit_summary <- summarise_fits(fits)
  bits <- fit_summary[["bits_saved"]] %||% fit_summary$score
  fits[[order(!is_score_at_least(bits, max(bits)), fit_summary$flips)[1]]]
}

get_graph_labels <- function(fits) {
  labels <- rlang::names2(fits)
  replace(labels, labels == "", which(labels == ""))
}

format_error_message <- function(error) {
  normalise_text(cli::ansi_strip(conditionMessage(error)))
}

#' @export
as.data.frame.scheno_many <- function(x, ...) {
  is_fit <- vapply(x, inherits, NA, "scheno")
  build_column <- function(get_value, default = NA_real_, has_value = is_fit) {
    replace(rep(default, length(x)), has_value, unlist(lapply(x[has_value], get_value)))
  }
  get_error <- function(result) {
    if (is_failure(result)) format_error_message(result) else NA_character_
  }
  term_names <- c("score", "gain", "log2_aut", "log2_orbit", "noise_cost", "added", "removed")
  rows <- data.frame(
    graph = get_graph_labels(x),
    vertices = build_column(function(fit) igraph::vcount(fit$graph)),
    links = build_column(function(fit) count_links(fit$graph)),
    sapply(term_names, simplify = FALSE, function(name) {
      build_column(function(fit) fit$terms[[name]])
    }),
    stopped = build_column(function(fit) fit$stopped, NA_character_),
    error = unname(vapply(x, get_error, ""))
  )
  rows$stopped[lengths(x) == 0] <- "interrupt"
  has_model <- replace(is_fit, is_fit, vapply(x[is_fit], is_inferred, NA))
  if (any(has_model)) {
    rows$model <- build_column(function(fit) fit$model, NA_character_, has_model)
    rows$role_count <- build_column(get_role_count, NA_integer_, has_model)
    rows$bits_saved <- build_column(function(fit) fit$bits_saved, NA_real_, has_model)
    has_rates <- has_model & rows$model != "none"
    for (name in c("missing", "spurious")) {
      get_rate <- function(fit) compute_pooled_rates(fit)[[name]]
      rows[[name]] <- build_column(get_rate, NA_real_, has_rates)
    }
  }
  rows
}

#' @export
print.scheno_many <- function(x, ...) {
  rows <- as.data.frame(x)
  output <- rows[c("graph", "vertices", "links", "score", "gain", "added", "removed")]
  output[c("score", "gain")] <- lapply(output[c("score", "gain")], format_bits)
  output$stopped <- if (!all(is.na(rows$stopped))) replace(rows$stopped, is.na(rows$stopped), "")
  graph_count <- format_quantity(length(x), "graph")
  cat("Decompositions of ", graph_count, ", with scores in bits\n", sep = "")
  print(output, row.names = FALSE)
  if (!is.null(rows[["model"]])) {
    cat("\nRoles and noise rates\n")
    print(format_inference_rows(rows[!is.na(rows$model), ]), row.names = FALSE)
  }
  failed <- !is.na(rows$error)
  writeLines(strwrap(sprintf("%s failed: %s", rows$graph, rows$error)[failed], exdent = 2))
  invisible(x)
}

format_inference_rows <- function(rows) {
  data.frame(
    rows[c("graph", "model", "role_count")],
    bits_saved = format_bits(rows$bits_saved),
    lapply(rows[c("missing", "spurious")], function(x) replace(format_share(x), is.na(x), ""))
  )
}

#' @export
`[.scheno_many` <- function(x, i) {
  structure(unclass(x)[i], class = class(x))
}
