#' The paper's genetic algorithm
#'
#' Searches for a decomposition as section VII.3 of Hibshman, Hoq and Weninger (2024) does. It is
#' provided for reproduction and comparison; [scheno()] finds better results in less time.
#'
#' Each generation adds to a population of P noise sets 6P mutants, in which one pair is swapped
#' (60%), added (20%) or removed (20%), and 3P children, which have the pairs common to two of the
#' parents and mutants and half of their others. All of these differ, and the best P survive. The
#' first population holds only `start`. Once it is full, only parents are recombined, as in the
#' authors' program.
#'
#' The population takes about `population * (16 * flips + 1000)` bytes. More than 16 GB for the
#' flips of `start` is an error.
#'
#' @inheritParams scheno_score
#' @inheritParams scheno
#' @inheritSection scheno Keeping the schema plausible
#' @inheritSection scheno Stopping and continuing
#' @param generations The number of generations.
#' @param population P, up to 10 million. By default `(n + 400)^1.4` for `n` vertices.
#' @param max_flips The maximum number of flips. By default the number of links.
#' @param top The number of best noise sets to return.
#' @return A [scheno object][scheno-class] that also has
#' * `history`: a row for each `generation`, with its `best` and `mean` score, the `flips` of the
#'   best, and the number of candidates generated (`bred`);
#' * `top`: the best noise sets, as rows of [scheno_score()] with the list column `noise`.
#' @export
#' @examples
#' set.seed(1)
#' fit <- scheno_ga(igraph::make_ring(7, circular = FALSE), generations = 5)
#' as.data.frame(fit)
#' fit$top$score
scheno_ga <- function(graph, generations = 80, population = NULL, max_flips = NULL, top = 10,
                      start = NULL, keep_linked = FALSE, can_add = TRUE, can_remove = TRUE,
                      approximate = FALSE, time_limit = Inf, p = NULL, types = NULL,
                      threads = getOption("scheno.threads", 2), layers = NULL, unobserved = NULL) {
  graph <- prepare_graph(graph, layers, unobserved, start)
  settings <- collect_settings(genetic_setting_names, start, "scheno_ga")
  population <- settings$population %||% floor((igraph::vcount(graph) + 400)^1.4)
  settings$population <- check_count(population, 1, 1e7)
  settings$generations <- check_count(settings$generations, arg = "generations")
  settings$top <- check_count(settings$top, min = 1, arg = "top")
  model <- new_score_model(
    graph, settings$p, settings$types, settings$approximate, isTRUE(settings$keep_linked)
  )
  task <- new_search_task(graph, model, settings, start, count_links(graph))
  check_population_memory(population, nrow(task$start))
  run_core <- function(runtime) {
    core_run_genetic_algorithm(model, task, settings$generations, population, settings$top, runtime)
  }
  output <- run_stoppable(run_core, "Evolving", threads, time_limit)
  check_start_violation(output$violation, graph, rlang::current_env())
  settings$max_flips <- task$max_flips
  record <- new_search_record(graph, output, "scheno_ga", model, settings)
  fit <- new_fit(graph, record)
  fit$history <- data.frame(generation = seq_along(output$history$best), output$history)
  fit$top <- record$terms
  fit$top$noise <- output$flips
  fit
}

genetic_setting_names <- c(
  "generations", "population", "max_flips", "top", "keep_linked", "can_add", "can_remove",
  "approximate", "p", "types"
)

max_population_bytes <- 16e9

check_population_memory <- function(population, flip_count, call = caller_env()) {
  max_population <- max_population_bytes %/% (16 * flip_count + 1000)
  if (population > max_population) {
    cli::cli_abort(c(
      "A {.arg population} of {format_count(population)} would take over
       {max_population_bytes / 1e9} GB.",
      i = "With the {format_count(flip_count)} flips of {.arg start}, it can be at most
           {format_count(max_population)}."
    ), call = call)
  }
}
