# The report's section on predicted links. `context` is from build_report_context().

# The `row_count` most probable links that were not recorded, with the attribute `traits`.
list_sampling_targets <- function(fit, threads, call, row_count = 20, max_pair_count = 2.5e5) {
  pairs <- list_candidate_pairs(fit, threads, max_pair_count, call)
  is_target <- !is_observed(fit$graph, pairs) & is_allowed_by_rule(fit, "can_add", pairs, call)
  pairs <- pairs[is_target, , drop = FALSE]
  predictions <- predict.scheno(fit, pairs = pairs, threads = threads)
  targets <- select_probable_links(predictions, row_count)
  structure(targets[targets$probability > 0, ], traits = attr(predictions, "traits"))
}

build_predictions_section <- function(context) {
  targets <- context$predictions
  if (nrow(targets) == 0) {
    return(NULL)
  }
  rows <- get_link_columns(context, targets)
  if (anyNA(targets$observed)) {
    rows$Recorded <- ifelse(is.na(targets$observed), "unobserved", "absent")
  }
  rows$Probability <- I(format_probability(targets$probability))
  validation <- context$validation
  list(
    build_paragraph(
      heading = "Can the predictions be trusted?", format_validation_finding(validation)
    ),
    if (!is.null(validation)) build_plot_image(ggplot2::autoplot(validation), height = 4.5),
    build_tag("h3", "What to sample next"),
    build_paragraph(
      "These are the most probable links that were not recorded. A probability says how often",
      "pairs like this one are links, and does not count that this one was not seen. The harder",
      "anyone has looked for it, the lower its real chance."
    ),
    build_collapsible_table(rows, visible_rows = 10),
    build_traits_table(attr(targets, "traits"))
  )
}

format_validation_finding <- function(validation) {
  if (is.null(validation)) {
    return("This was not checked.")
  }
  c(
    if (is_better_than_chance(validation)) {
      "They are better than a guess."
    } else {
      "No, they are no better than a guess."
    },
    sprintf(
      "In all, %s were held out, a tenth of the pairs at a time, and predicted from the rest.",
      format_quantity(validation$link_count, "link")
    ),
    sprintf(
      "Such a link ranks above an absent pair %s of the time (AUC %.2f).",
      format_report_percent(validation$auc), validation$auc
    ),
    sprintf(
      "With a tenth of the links missing, the list's average precision would be %.2f, against %s",
      validation$average_precision, format_chance_precision(validation)
    ),
    "for a guess. Links that a study really missed are harder to predict."
  )
}

build_traits_table <- function(traits) {
  if (is.null(traits)) {
    return(NULL)
  }
  rows <- data.frame(Trait = traits$trait)
  rows$Layer <- traits[["layer"]]
  rows$`Bits, with known links` <- I(format_bits(traits$known_vertices))
  rows$`Bits, by traits alone` <- I(format_bits(traits$new_vertices))
  list(
    build_tag("h3", "What the traits add"),
    build_paragraph(
      "One bit roughly doubles the probability of a held-out link. A trait with 0 is not used."
    ),
    build_collapsible_table(rows)
  )
}
