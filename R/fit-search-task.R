# The argument `task` of run_search_task() in src/glue_search.h.
new_search_task <- function(graph, model, settings, start, default_max_flips, call = caller_env()) {
  start <- get_simple_pairs(graph, as_pair_matrix(start, graph, "start", call))
  start_flip_count <- sum(!is_unobserved(graph, start, model$unobserved))
  max_flips <- settings$max_flips %||% max(default_max_flips, start_flip_count)
  task <- list(
    start = start,
    max_flips = check_budget(max_flips, start_flip_count, graph, call),
    effort = check_positive(settings$effort %||% 1, max = 1e6, arg = "effort", call = call),
    keep_linked = check_flag(settings$keep_linked, "keep_linked", call),
    can_remove = exclude_certain_links(
      as_pair_rule(settings$can_remove, graph, "can_remove", call, get_simple_pairs(graph)),
      graph, model$visit_counts
    ),
    can_add = NULL,
    use_exhaustive_search = TRUE,
    seed = sample_seed()
  )
  candidates <- if (is.function(settings$can_add) && model$vertex_count > max_rule_table_size) {
    search_candidate_edges(model, task, call)
  }
  task["can_add"] <- list(as_pair_rule(settings$can_add, graph, "can_add", call, candidates))
  task
}

check_budget <- function(max_flips, start_flip_count, graph, call) {
  if (identical(max_flips, Inf)) {
    max_flips <- min(count_pairs(graph), .Machine$integer.max)
  }
  max_flips <- check_count(max_flips, call = call)
  if (start_flip_count > max_flips) {
    cli::cli_abort(
      "{.arg start} has {start_flip_count} flip{?s}, but {.arg max_flips} is {max_flips}.",
      call = call
    )
  }
  max_flips
}

# The flips of `task$start` and of a preliminary search without `can_add`.
search_candidate_edges <- function(model, task, call, budget_factor = 2, effort_factor = 0.25) {
  start <- task$start
  task$start <- start[0, , drop = FALSE]
  task$max_flips <- budget_factor * task$max_flips
  task$effort <- effort_factor * task$effort
  runtime <- new_runtime("Finding links to add", getOption("scheno.threads", 2), call = call)
  rbind(start, core_run_search(model, task, is_path = FALSE, runtime)$flips[[1]])
}

# `violation` is from as_r_violation() in src/glue_search.h, or NULL.
check_start_violation <- function(violation, graph, call) {
  if (is.null(violation)) {
    return(invisible())
  }
  labels <- get_vertex_labels(graph)[violation$pair[1:2]]
  action <- if (is_observed(graph, violation$pair)) "removes" else "adds"
  # In the order of ConstraintViolation::Cause.
  reasons <- c(
    "the sides of the bipartite {.arg graph} do not allow",
    "{.code keep_linked = TRUE} forbids because {.val {to}} has no incoming link",
    "{.arg can_add} forbids",
    "{.arg can_remove} or {.arg counts} forbids",
    "{.code keep_linked = TRUE} protects"
  )
  reason <- reasons[violation$cause]
  cli::cli_abort(c(
    paste0("{.arg start} ", action, " link ({.val {from}}, {.val {to}}), which ", reason, "."),
    i = if (grepl("keep_linked", reason)) "Set {.code keep_linked = FALSE} to allow that."
  ), call = call, .envir = rlang::env(from = labels[1], to = labels[2]))
}
