#' Split a graph into schema and noise
#'
#' By default the data choose the roles and the flips. With `max_flips`, `scheno()` instead finds
#' the schema with the highest [score][scheno_score] within that budget. Every score is exact.
#'
#' @section Without a budget:
#' Vertices of one role have the same links, up to noise. The pairs between two roles, or within
#' one, are a *block*, which is full, empty or irregular. A full block loses links at the rate
#' `missing`, and an empty one gains them at the rate `spurious`. An irregular block has a density
#' of its own, and the schema keeps it as observed. Markov chains sample the roles and the rates. A
#' pair flips if it is more likely noise than not, unless the flips as a whole do not look like
#' independent noise. The roles are a consensus of the samples.
#'
#' That is one of four explanations of the graph, and the one with the shortest description is
#' returned as `model`:
#' * `"none"`: a random graph with these links, degrees or mutual pairs. There are no roles and no
#'   flips.
#' * `"symmetry"`: the graph's own symmetry, as of exact twins or a lattice. There are no flips.
#' * `"repair"`: a symmetric schema such as a lattice, with a few flips.
#' * `"roles"`: the sampled roles.
#'
#' Layers share the roles, and each has its own block states and rates. An unobserved pair is filled
#' in if it is more likely a link than not.
#'
#' A tree or a grid has no flips, and a digraph whose arcs are all mutual is modelled as undirected.
#' `vignette("model")` has the priors and the codes.
#'
#' @section With a budget:
#' The score compares schemas with about as many flips, and cannot choose their number: the best
#' schema of almost any real graph has no links at all. [scheno_path()] gives the best score at
#' each budget. The search makes near-twins into twins, completes small symmetric parts such as
#' copies of a component, and repairs symmetries of the whole graph. Where there are few enough
#' noise sets it scores them all, and the result is marked as optimal.
#'
#' @section Keeping the schema plausible:
#' The symmetry with the fewest flips is often implausible, such as a fish without prey. With
#' `keep_linked = TRUE`, in each layer:
#' * every vertex keeps one of its observed links, and in a directed graph one incoming and one
#'   outgoing;
#' * where edges have a numeric `weight`, the link kept is one of the heaviest (copies add up);
#' * in a directed graph, a vertex with no incoming link gets none, so a basal species never eats,
#'   unless its whole column is unobserved.
#'
#' The rules assume that the recorded links are correct: a basal species that was given one false
#' prey keeps it. With a budget, a species that was recorded without any link may gain consumers.
#' A directed ring that lacks a link has a basal vertex too, and so is closed only without them.
#' The rules bind the schema and not the roles, so that basal species still shares its role.
#'
#' In a bipartite graph only pairs across the two sides can flip, in the observed direction.
#' Specify other constraints with `types`, `can_add` and `can_remove`. Those on additions also bind
#' the links that fill unobserved pairs.
#'
#' @section Counts:
#' A link that was seen at least 10 times is never removed. Without a budget, `counts` also weigh
#' the probability of each flip. A link's mean count is the product of its endpoints' abundances, so
#' a zero between two rare species says little against a link, and a zero or a single record between
#' two common ones says much. The roles follow from which links were seen at all.
#'
#' @section Stopping and continuing:
#' At `time_limit` or on Ctrl-C the search returns its best result so far, marked as stopped early.
#' Pass that result as `start` to continue, in this R process or, through [saveRDS()], another.
#' Without such a stop, the result depends on [set.seed()] alone, never on `threads` or elapsed
#' time.
#'
#' The final exact scoring can be slow on a very large or hard graph. After Ctrl-C its timeout is a
#' tenth of the elapsed time, and a second Ctrl-C aborts the search immediately.
#'
#' @inheritParams scheno_score
#' @param max_flips The maximum number of flips, or `NULL` to let the data decide.
#' @param effort Scales the work, and so the time.
#' @param start Noise to begin from, or an earlier result. With a budget, the new score is never
#'   lower. Without one, half of the chains start from its roles or twins. A result also supplies
#'   the constraints, `types`, `p`, `layers` and `unobserved` that you omit, and to the function
#'   that made it the other settings too.
#' @param keep_linked Whether to apply the rules below. `FALSE` is the paper's setting.
#' @param can_add,can_remove The pairs that may be added or removed: `TRUE` for any, `FALSE` for
#'   none, pairs as in `noise` of [scheno_score()], or a vectorised `function(from, to)` of two data
#'   frames of vertex attributes, where `NA` forbids. An undirected pair is allowed if it passes in
#'   either order. Above 4,000 vertices, a `can_add` function is evaluated only on the links that a
#'   first, unrestricted run adds, and no others are added.
#' @param time_limit The seconds after which to stop searching.
#' @param p The chance that a pair is flipped: one rate, or `c(missing = , spurious = )`. It sets
#'   the score's cost of a flip and, without a budget, fixes the rates that are otherwise inferred.
#' @param role_count The exact number of roles, or `NULL` to infer it. Not with `max_flips`.
#' @param counts The name of an edge attribute that says how often each link was seen, in whole
#'   numbers. `NA` is taken as 1, and parallel edges add up.
#' @param traits The names of up to 20 vertex attributes, numbers or categories with any `NA`, as
#'   evidence for [predict()][predict.scheno()] and [scheno_anomalies()]. They do not change the
#'   roles or the flips.
#' @return A [scheno object][scheno-class].
#' @export
#' @examples
#' set.seed(1)
#' fit <- scheno(tuesday_lake_1984)
#' fit
#' scheno_roles(fit)
#'
#' # Two positions in a social network.
#' scheno_roles(scheno(igraph::make_graph("Zachary"), role_count = 2))
#'
#' # No added link makes a species eat what is heavier than itself.
#' is_lighter <- function(from, to) from$body_mass < to$body_mass
#' scheno(tuesday_lake_1984, max_flips = 10, can_add = is_lighter)
scheno <- function(graph, max_flips = NULL, effort = 1, start = NULL, keep_linked = TRUE,
                   can_add = TRUE, can_remove = TRUE, time_limit = Inf, p = NULL, types = NULL,
                   threads = getOption("scheno.threads", 2), role_count = NULL, layers = NULL,
                   unobserved = NULL, counts = NULL, traits = NULL) {
  graph <- prepare_graph(graph, layers, unobserved, start)
  if (!is.null(max_flips) && !is.null(role_count)) {
    cli::cli_abort("Give {.arg max_flips} or {.arg role_count}, not both.")
  }
  setting_names <- c(search_setting_names, "counts", "traits")
  settings <- collect_settings(c(setting_names, "role_count"), start, "scheno")
  settings["traits"] <- list(check_traits(settings$traits, graph))
  # An explicit `max_flips` or `role_count` overrides the other one in `start`.
  if (is.null(settings$max_flips) || !is.null(role_count)) {
    settings["max_flips"] <- list(NULL)
    return(run_inference(graph, settings, start, time_limit, threads))
  }
  settings <- settings[setting_names]
  new_fit(graph, run_search(graph, settings, start, time_limit, threads, is_path = FALSE))
}

# The arguments that a result stores, so that its search can be repeated.
search_setting_names <- c(
  "max_flips", "effort", "keep_linked", "can_add", "can_remove", "p", "types"
)

# The values of the caller's arguments `names`. If `start` is a result, it supplies the missing
# ones: all if it was made by `method`, and otherwise those that define the problem.
collect_settings <- function(names, start, method, frame = caller_env()) {
  settings <- mget(names, frame)
  if (inherits(start, "scheno")) {
    problem_names <- c("keep_linked", "can_add", "can_remove", "p", "types")
    inherited_names <- Filter(
      function(name) eval(call("missing", as.name(name)), frame),
      if (start$method == method) names else problem_names
    )
    settings[inherited_names] <- start$settings[inherited_names]
  }
  rule_names <- c("can_add", "can_remove")
  replace(settings, rule_names, lapply(settings[rule_names], capture_globals))
}

run_search <- function(graph, settings, start, time_limit, threads, is_path, call = caller_env()) {
  model <- new_score_model(
    graph, settings$p, settings$types, use_weights = isTRUE(settings$keep_linked), call = call,
    counts = settings[["counts"]]
  )
  task <- new_search_task(graph, model, settings, start, count_links(graph), call)
  run_core <- function(runtime) core_run_search(model, task, is_path, runtime)
  output <- run_stoppable(run_core, "Searching", threads, time_limit, call)
  check_start_violation(output$violation, graph, call)
  new_search_record(graph, output, "scheno", model, replace(settings, "max_flips", task$max_flips))
}

# Repeats the search of `fit` on a `graph` with the same vertices. `...` overrides its settings.
repeat_search <- function(fit, graph = fit$graph, ...) {
  search <- if (fit$method == "scheno_ga") scheno_ga else scheno
  settings <- fit$settings
  settings$layers <- if (!is_layered(graph)) FALSE
  # A null graph has no counts.
  if (!isTRUE(settings[["counts"]] %in% igraph::edge_attr_names(graph))) {
    settings$counts <- NULL
  }
  settings[...names()] <- list(...)
  rlang::inject(search(graph, !!!settings))
}
