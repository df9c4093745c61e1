# The report's findings and method for an inferred fit. `context` is from build_report_context().

# Capitalises and terminates a clause of format_inference_header(), and removes its code markup.
format_sentence <- function(clause) {
  clause <- sub("higher `effort`", "higher effort", clause, fixed = TRUE)
  paste0(toupper(substr(clause, 1, 1)), substring(clause, 2), ".")
}

build_inference_figures <- function(context) {
  fit <- context$fit
  role_count <- count_roles(context$roles$role)
  if (role_count == 0) {
    return(build_key_figure("Nothing found", "no roles and no flips"))
  }
  role_caption <- if (!is.null(fit$settings$role_count)) {
    "as requested"
  } else if (is.null(fit$samples)) {
    "classes of exact twins"
  } else if (nrow(fit$samples$parameters) == 1) {
    "from one sample"
  } else {
    interval <- unique(get_posterior_interval(fit, "role_count"))
    paste("90% interval", paste(format_count(interval), collapse = " to "))
  }
  list(
    if (any(is_role_shared(context$roles$role)) || !is.null(fit$samples)) {
      build_key_figure(format_quantity(role_count, "role"), role_caption)
    } else {
      build_key_figure("Symmetric", "without a shared role")
    },
    build_flip_figure(fit),
    build_key_figure(format_quantity(round(fit$bits_saved), "bit"), "saved against a random graph")
  )
}

build_inference_findings <- function(context) {
  fit <- context$fit
  if (count_roles(context$roles$role) == 0) {
    return(build_paragraph(
      heading = "Nothing found.", format_sentence(describe_support(fit)),
      "That is a normal answer. It does not show that the records are free of errors: without a",
      "pattern, noise cannot be measured."
    ))
  }
  list(
    build_paragraph(
      heading = "How many roles are there?", format_sentence(describe_roles(fit)),
      format_shared_roles(context) %||% "No two share a role."
    ),
    build_paragraph(
      heading = paste0("How noisy is the ", get_graph_noun(context), "?"),
      format_sentence(describe_noise(fit)),
      if (fit$model == "none") "Without a pattern, noise cannot be measured.",
      if (fit$model == "roles") "These rates leave out the irregular blocks, which never flip."
    ),
    build_paragraph(
      heading = "How sure is that?", format_sentence(describe_support(fit)),
      if (has_unsupported_roles(fit)) "The roles are shown only because their number was requested."
    )
  )
}

build_flips_finding <- function(context, max_links = 3) {
  flips <- as.data.frame(context$fit)
  flips <- utils::head(flips[order(-flips$probability), ], max_links)
  items <- sprintf(
    "It is %s %s (probability %s).", ifelse(flips$change == "added", "predicted", "unexpected"),
    format_link_clauses(context, flips), format_probability(flips$probability)
  )
  list(
    build_paragraph(heading = link_question, "The most probable flips. None is a proven error."),
    build_tag("ul", lapply(items, build_tag, name = "li"))
  )
}

explanation_labels <- c(
  none = "A random graph", symmetry = "The graph's own symmetry",
  repair = "A symmetric schema with noise", roles = "Roles with noise"
)

build_inference_method <- function(fit) {
  lengths <- fit$description_lengths
  rows <- data.frame(
    Explanation = unname(explanation_labels[names(lengths)]),
    Bits = I(ifelse(is.finite(lengths), format_bits(lengths), "no candidate")),
    Chosen = ifelse(names(lengths) == fit$model, "yes", "")
  )
  list(
    build_paragraph(
      "Four explanations of the graph were compared by the length of their descriptions, and the",
      "shortest was chosen. There was no budget of flips."
    ),
    build_html_table(rows),
    build_paragraph(
      "In the model of roles, the pairs between two roles, or within one, are a block. A full",
      "block loses links at one rate, and an empty block gains them at another. An irregular block",
      "has a density of its own, and the schema keeps it as observed. The rate of missing links",
      "does not measure sampling effort. The package's vignette \"model\" has the priors and codes."
    ),
    build_paragraph(format_estimation_method(fit), format_convergence_method(fit$diagnostics)),
    build_paragraph(
      "The SCHENO score (Hibshman, Hoq and Weninger 2024), which rewards a schema's symmetries and",
      "charges for each flip, is", format_bits(fit$score), "bits for this result and",
      format_bits(fit$score - fit$terms$gain), "for the data as observed. The model of roles and",
      "the choice by description length are the package's, and not part of that paper."
    )
  )
}

format_estimation_method <- function(fit) {
  c(
    if (!is.null(fit$samples)) {
      c(
        "The roles are a consensus of partitions sampled by Markov chain Monte Carlo.",
        if (!is.null(fit$settings$role_count)) "Their number was given."
      )
    } else if (fit$model != "none") {
      "The roles are the schema's classes of exact twins."
    },
    switch(fit$model,
      none = "No explanation is shorter than a random graph, so no pair flips.",
      symmetry = "The symmetry is that of the graph as observed, so no pair flips.",
      repair = c(
        "The flips restore a symmetry of the graph, and each has the probability of that",
        "explanation among the four. The search is heuristic, and a shorter description may exist."
      ),
      roles = c(
        "A pair flips if it is more likely noise than not, and the constraints below allow it.",
        "Flips that as a whole do not look like independent noise are not made.",
        if (is.null(fit$settings$p)) {
          "The rates are posterior means, with central 90% intervals."
        } else {
          "The rates were given."
        }
      )
    )
  )
}

format_convergence_method <- function(diagnostics) {
  if (is.null(diagnostics)) {
    return(NULL)
  }
  if (is.na(diagnostics$agreement)) {
    return("Convergence was not assessed, because there were no two chains to compare.")
  }
  c(
    sprintf(
      "The %s chains ran %s each on average, and %s: their roles agree at a mean adjusted Rand",
      diagnostics$chains, format_quantity(round(diagnostics$sweeps), "sweep"),
      if (diagnostics$converged) "converged" else "did not converge"
    ),
    sprintf("index of %.2f.", diagnostics$agreement),
    if (is.finite(diagnostics$r_hat)) {
      sprintf("R-hat of the log-probability is %.2f.", diagnostics$r_hat)
    },
    if (!diagnostics$converged) "Another seed may give other roles and intervals."
  )
}
