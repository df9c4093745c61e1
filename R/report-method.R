# The report's last section: the method, the settings and what to cite.

build_budget_method <- function(fit) {
  list(
    build_paragraph(
      "The graph was split into a schema and noise by the SCHENO score (Hibshman, Hoq and Weninger",
      "2024). The score, in bits, rewards the symmetries of the schema and the number of noise",
      "sets that the schema cannot tell from the one chosen, and charges for each flip. It looks",
      "only at which links are present."
    ),
    build_paragraph(
      "The search was held to", paste0(format_quantity(fit$settings$max_flips, "flip"), "."),
      "The budget matters, because a schema without any links is perfectly symmetric: here it",
      "scores", format_bits(fit$empty_score), "bits, against", format_bits(fit$score),
      "for this result and", format_bits(fit$score - fit$terms$gain), "for the data as observed.",
      if (!fit$optimal) "The result is the best that was found, and a better one may exist."
    )
  )
}

build_method_section <- function(context) {
  fit <- context$fit
  list(
    if (is_inferred(fit)) build_inference_method(fit) else build_budget_method(fit),
    if (is_layered(fit$graph)) build_paragraph(heading = "Layers.", format_layers_method(fit)),
    if (has_unobserved_pairs(fit$graph)) {
      build_paragraph(heading = "Unobserved pairs.", format_unobserved_method(fit))
    },
    build_tag("h3", "Settings"),
    build_collapsible_table(build_settings_table(fit)),
    build_tag("h3", "What to cite"),
    build_paragraph(
      "Hibshman, Hoq and Weninger (2024). SCHENO: Measuring Schema vs. Noise in Graphs.",
      "arXiv:2404.13489, doi:10.48550/arXiv.2404.13489."
    ),
    build_paragraph(sprintf(
      "scheno: %s. R package version %s.",
      utils::packageDescription("scheno")$Title, utils::packageVersion("scheno")
    )),
    build_paragraph(sprintf("Written on %s with R %s.", Sys.Date(), getRversion()), class = "note")
  )
}

build_settings_table <- function(fit) {
  rates <- attr(fit$terms, "p")
  settings <- fit$settings
  settings$p <- paste(trimws(paste(signif(rates, 4), names(rates))), collapse = ", ")
  settings$traits <- if (!is.null(settings[["traits"]])) toString(settings$traits)
  settings$counts <- settings[["counts"]]
  values <- vapply(settings, format_setting, "")
  if (is_inferred(fit)) {
    values[Filter(function(name) is.null(fit$settings[[name]]), c("p", "role_count"))] <- "inferred"
  }
  values <- c(
    values,
    layers = igraph::graph_attr(fit$graph)[["layers"]],
    unobserved = if (has_unobserved_pairs(fit$graph)) {
      format_quantity(count_unobserved_pairs(fit$graph), "pair")
    }
  )
  descriptions <- c(
    layers = "The edge attribute that holds each link's layer",
    unobserved = "The pairs that are neither links nor absences",
    max_flips = "The budget of flips", effort = "The work done, where 1 is the default",
    keep_linked = "Whether each vertex keeps some of its links, and a basal one stays basal",
    can_add = "The links that may be added", can_remove = "The links that may be removed",
    p = "The rate of noise", types = "Only vertices of one type can share a role",
    role_count = "The number of roles",
    counts = "The edge attribute that says how often a link was seen",
    traits = "The vertex attributes that help to predict links",
    generations = "Generations bred", population = "Noise sets in a generation",
    top = "Noise sets returned", approximate = "Whether scores are approximate"
  )
  data.frame(
    Setting = c("search", names(values)), Value = c(paste0(fit$method, "()"), values),
    Meaning = c("The function that searched", descriptions[names(values)])
  )
}

format_setting <- function(value) {
  if (is.null(value)) {
    "none"
  } else if (is.function(value)) {
    paste(trimws(deparse(value)), collapse = " ")
  } else if (is.list(value) || is.matrix(value)) {
    "a given list of pairs"
  } else if (length(value) == 1) {
    format_count(value)
  } else {
    format_quantity(length(unique(value)), "given value")
  }
}
