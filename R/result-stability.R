#' Which flips and roles can be relied on
#'
#' Many decompositions often score about the same, and the search returns one of them. This repeats
#' the fit's search, with its constraints, and counts how often each flip and role recurs:
#' * with other **seeds**;
#' * if the fit has a budget, with **budgets** from half to twice that, evenly spaced on a log
#'   scale;
#' * on **resampled** data, from which a random fraction of the links is omitted, as if the study
#'   had missed them. A search does not count towards the frequency of a link that it omitted.
#'
#' It takes about `2 * times` as long as the fit did, or `3 * times` with a budget. The searches run
#' under your [future::plan()], and the result depends on [set.seed()] alone. A flip that always
#' recurs is a stable part of the best schemas, which does not prove it an error in the data.
#' Without a budget the number of flips varies, so a search may make flips that the fit does not,
#' and a search that finds nothing counts against every role.
#'
#' @inheritParams scheno_roles
#' @param times The number of searches of each kind.
#' @param leave_out The fraction of the links that each resampling omits, rounded up.
#' @param ... Arguments for the repeated searches, such as a lower `effort`.
#' @return A list of class `scheno_stability` with three data frames. In the first two, `seeds`,
#'   `budgets` and `resampled` are fractions from 0 to 1, `overall` is their mean, and `reliable`
#'   says whether that is at least 0.8. A fit without a budget gives no `budgets` or `max_flips`.
#' \describe{
#'   \item{`flips`}{A row for each flip of the fit or of any search, the most frequent first:
#'     `from`, `to`, any `layer`, `change`, `in_fit` and the fraction of the searches that make it.
#'     `as.data.frame()` returns this table.}
#'   \item{`roles`}{A row for each vertex: `name`, its `role` and `role_size` in the fit, and the
#'     mean fraction of the other members of its role that share its role in a search. For a
#'     singleton role, the fraction of the searches in which it remains a singleton.}
#'   \item{`runs`}{A row for each search: its `kind`, `max_flips`, `score`, number of `flips`, and
#'     how many of those are `shared` with the fit.}
#' }
#' @export
#' @examples
#' set.seed(1)
#' fit <- scheno(broadstone_stream)
#' scheno_stability(fit, times = 3, effort = 0.2)
scheno_stability <- function(fit, times = 10, leave_out = 0.05, ...) {
  check_fit(fit)
  times <- check_count(times, min = 1, max = 1e4)
  leave_out <- check_positive(leave_out, max = 0.5)
  overrides <- list(...)
  if (!rlang::is_named2(overrides)) {
    cli::cli_abort(
      "{.arg ...} must be named; argument {which(rlang::names2(overrides) == '')[1]} has no name."
    )
  }
  reserved_names <- intersect(c("graph", "max_flips"), names(overrides))
  if (length(reserved_names) > 0) {
    cli::cli_abort(c(
      "{.arg ...} must not contain {.arg {reserved_names}}.",
      i = "Each search derives {.arg graph} and {.arg max_flips} from {.arg fit}."
    ))
  }
  runs <- plan_stability_runs(fit, times)
  omitted_counts <- ceiling(leave_out * count_links(fit$graph)) * (runs$kind == "resampled")
  results <- map_seeded(
    lapply(seq_len(nrow(runs)), function(i) {
      list(max_flips = runs$max_flips[i], omitted_count = omitted_counts[i])
    }),
    make_stability_search(fit, overrides), "Repeating the search",
    user_arguments = c(fit$settings, overrides)
  )
  fit_keys <- get_pair_keys(fit$graph, fit$flips)
  runs$score <- vapply(results, `[[`, 0, "score")
  runs$flips <- vapply(results, function(run) nrow(run$flips), 0L)
  runs$shared <- vapply(results, function(run) {
    sum(get_pair_keys(fit$graph, run$flips) %in% fit_keys)
  }, 0L)
  runs_by_kind <- split(results, factor(runs$kind, unique(runs$kind)))
  structure(
    list(
      flips = compute_flip_stability(fit, runs_by_kind),
      roles = compute_role_stability(fit, runs_by_kind),
      runs = runs
    ),
    class = "scheno_stability", directed = igraph::is_directed(fit$graph)
  )
}

# A row for each search, with its `kind` and, if `fit` has a budget, its `max_flips`.
plan_stability_runs <- function(fit, times) {
  if (is_inferred(fit)) {
    return(data.frame(kind = rep(c("seeds", "resampled"), each = times)))
  }
  budget_factors <- if (times == 1) 2 else 2^seq(-1, 1, length.out = times)
  budgets <- round(fit$settings$max_flips * c(rep(1, times), budget_factors, rep(1, times)))
  data.frame(
    kind = rep(c("seeds", "budgets", "resampled"), each = times),
    max_flips = pmin(budgets, .Machine$integer.max)
  )
}

# The minimum `overall` frequency of a reliable flip or role.
reliability_threshold <- 0.8

# Returns a function that runs one search. Its environment and its result are small, because both
# are serialised if it runs on a worker.
make_stability_search <- function(fit, overrides) {
  fit <- fit[c("graph", "method", "settings")]
  force(overrides)
  function(run) {
    omitted_links <- make_flip_sampler(fit$graph)(run[["omitted_count"]], 0)
    graph <- apply_flips(fit$graph, omitted_links)
    refit <- rlang::inject(
      repeat_adapted_search(fit, graph, max_flips = run[["max_flips"]], !!!overrides)
    )
    is_restored <- get_pair_keys(graph, refit$flips) %in% get_pair_keys(graph, omitted_links)
    list(
      flips = refit$flips[!is_restored, , drop = FALSE], omitted_links = omitted_links,
      role = find_fit_classes(refit), score = refit$score
    )
  }
}

compute_flip_stability <- function(fit, runs_by_kind) {
  graph <- fit$graph
  bind_pairs <- function(runs, field) do.call(rbind, lapply(runs, `[[`, field))
  pairs <- get_simple_pairs(graph, rbind(fit$flips, bind_pairs(do.call(c, runs_by_kind), "flips")))
  keys <- get_pair_keys(graph, pairs)
  count_occurrences <- function(runs, field) {
    tabulate(match(get_pair_keys(graph, bind_pairs(runs, field)), keys), length(keys))
  }
  flips <- data.frame(
    build_pair_table(graph, pairs),
    change = c("added", "removed")[is_observed(graph, pairs) + 1],
    in_fit = seq_along(keys) <= nrow(fit$flips)
  )
  flips <- add_frequency_columns(flips, lapply(runs_by_kind, function(runs) {
    count_occurrences(runs, "flips") / (length(runs) - count_occurrences(runs, "omitted_links"))
  }))
  flips <- flips[order(-flips$overall), ]
  row.names(flips) <- NULL
  flips
}

compute_role_stability <- function(fit, runs_by_kind) {
  roles <- scheno_roles(fit)[c("name", "role", "role_size")]
  # For each vertex, the number of other vertices with its key; 0 for NA (no role).
  count_matches <- function(keys) {
    group <- match(keys, keys)
    (tabulate(group, length(keys))[group] - 1) * !is.na(keys)
  }
  compute_agreement <- function(run) {
    shared_counts <- count_matches(encode_pairs(cbind(roles$role, run$role), nrow(roles), TRUE))
    # Without a budget, NA can mean that the search found nothing, which confirms no singleton.
    is_singleton <- count_matches(run$role) == 0 & !(is_inferred(fit) & is.na(run$role))
    ifelse(roles$role_size > 1, shared_counts / (roles$role_size - 1), is_singleton)
  }
  add_frequency_columns(roles, lapply(runs_by_kind, function(runs) {
    Reduce(`+`, lapply(runs, compute_agreement)) / length(runs)
  }))
}

# Adds a column for each element of `frequencies`, and the columns `overall` and `reliable`.
add_frequency_columns <- function(table, frequencies) {
  replace_nan <- function(values) replace(values, is.nan(values), NA)
  table[names(frequencies)] <- lapply(frequencies, replace_nan)
  table$overall <- replace_nan(rowMeans(do.call(cbind, frequencies), na.rm = TRUE))
  # Rounding keeps floating-point error from moving a mean below the threshold.
  table$reliable <- round(table$overall, 9) >= reliability_threshold
  table
}

#' @export
as.data.frame.scheno_stability <- function(x, ...) {
  x$flips
}

#' @export
print.scheno_stability <- function(x, n = 6, ...) {
  n <- check_positive(n, max = Inf)
  has_budget <- "budgets" %in% x$runs$kind
  writeLines(c(
    sprintf(
      "Stability over %s searches: %s and resampled links",
      format_count(nrow(x$runs)), if (has_budget) "seeds, budgets" else "seeds"
    ),
    format_seed_runs(x$runs[x$runs$kind == "seeds", ], has_budget),
    format_flip_stability(x$flips[x$flips$in_fit, ], attr(x, "directed"), n),
    if (!has_budget && all(is.na(x$roles$role))) {
      "The fit has no roles: nothing was found."
    } else {
      format_role_stability(x$roles[which(x$roles$role_size > 1), ], n)
    },
    sprintf("Reliable: comes back at least %s%% of the time.", 100 * reliability_threshold)
  ))
  invisible(x)
}

# Scores are comparable only within a budget, so without one this gives the numbers of flips.
format_seed_runs <- function(runs, has_budget) {
  if (has_budget) {
    scores <- unique(format_bits(range(runs$score)))
    return(paste("Other seeds score", paste(scores, collapse = " to "), "bits."))
  }
  minimum <- if (min(runs$flips) < max(runs$flips)) paste(format_count(min(runs$flips)), "to ")
  paste0("Other seeds make ", minimum, format_quantity(max(runs$flips), "flip"), ".")
}

format_flip_stability <- function(flips, directed, max_rows) {
  if (nrow(flips) == 0) {
    return("The fit has no flips.")
  }
  reliable <- flips[flips$reliable, ]
  rows <- utils::head(reliable, max_rows)
  c(
    sprintf(
      "Flips:  %s of the fit's %s reliable, %s made with every seed",
      format_count(nrow(reliable)), format_count(nrow(flips)), format_count(sum(flips$seeds == 1))
    ),
    sprintf("  %3.0f%% %-7s %s", 100 * rows$overall, rows$change, format_pairs(rows, directed)),
    format_omitted_line(nrow(reliable) - max_rows, "$flips")
  )
}

format_role_stability <- function(members, max_rows) {
  if (nrow(members) == 0) {
    return("No two vertices share a role.")
  }
  roles <- split(members, members$role)
  format_role <- function(role) {
    unreliable_names <- role$name[!role$reliable]
    status <- if (length(unreliable_names) > 0) {
      paste("in doubt:", format_name_list(unreliable_names, 3))
    } else {
      "reliable"
    }
    sprintf(
      "%3.0f%% role %s (%s), %s",
      100 * mean(role$overall), role$role[1], format_name_list(role$name, 1), status
    )
  }
  c(
    sprintf(
      "Roles:  reliable for %s of the %s that share one",
      format_count(sum(members$reliable)), format_quantity(nrow(members), "vertex", "vertices")
    ),
    wrap_text(vapply(utils::head(roles, max_rows), format_role, ""), indent = 2),
    format_omitted_line(length(roles) - max_rows, "$roles")
  )
}
