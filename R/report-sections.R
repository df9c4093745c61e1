# The report's plots and tables. A section is a list of tags, or NULL to omit it. `context` is from
# build_report_context().

# `height` is that of a graph with one layer.
build_fit_image <- function(context, type, height) {
  if (count_layers(context$fit$graph) > 1) {
    height <- compute_layered_height(context, type)
  }
  build_plot_image(ggplot2::autoplot(context$fit, type, layout = context$layout_type), height)
}

# The height in inches of a plot with a panel for each layer. `margin` holds its title and legend.
compute_layered_height <- function(context, type, margin = 2.2, panel_height = 3.2) {
  graph <- context$fit$graph
  if (type == "species") {
    return(margin + panel_height * sqrt(count_layers(graph)))
  }
  grid <- new_panel_grid(graph, if (type == "matrix") "force" else context$layout_type)
  row_count <- ceiling(grid$panel_count / grid$column_count)
  margin + row_count * panel_height * min(1, 2 / grid$column_count)
}

# The columns `from`, `to` and any `layer` of `links`, renamed for display.
get_link_columns <- function(context, links) {
  headings <- get_endpoint_headings(context$fit$graph, context$layout_type)
  rows <- stats::setNames(links[c("from", "to")], headings %||% c("Between", "And"))
  rows$Layer <- links[["layer"]]
  rows
}

build_noise_section <- function(context) {
  if (count_links(context$fit$graph) + nrow(context$fit$flips) == 0) {
    return(NULL)
  }
  flips <- as.data.frame(context$fit)
  rows <- get_link_columns(context, flips)
  rows$Flip <- flips$change
  probability <- flips[["probability"]]
  rows$Probability <- if (!is.null(probability)) I(format_probability(probability))
  sort_key <- probability
  rows$Weight <- if (!is.null(flips$weight)) I(signif(flips$weight, 3))
  if (!is.null(context$stability)) {
    rerun_flips <- context$stability$flips
    frequency <- rerun_flips$overall[match(get_name_keys(flips), get_name_keys(rerun_flips))]
    rows$`Comes back` <- format_report_percent(frequency)
    sort_key <- sort_key %||% frequency
  }
  if (!is.null(sort_key)) {
    rows <- rows[order(-sort_key), ]
  }
  list(
    build_paragraph(format_schema_introduction(context$fit)),
    build_fit_image(context, "overlay", height = 6.5),
    build_fit_image(context, "matrix", height = 7.5),
    if (nrow(rows) > 0) {
      list(build_tag("h3", "The flips"), build_collapsible_table(rows, visible_rows = 10))
    }
  )
}

format_schema_introduction <- function(fit) {
  fill_note <- if (NROW(fit[["fills"]]) > 0) {
    "The schema also has the filled links of the next section, which are not noise."
  }
  if (is_inferred(fit) && nrow(fit$flips) == 0) {
    return(c("No pair flips, so the schema is the graph as observed.", fill_note))
  }
  c(
    if (is_inferred(fit)) {
      "The schema is the graph as observed, without its probable noise."
    } else {
      "The schema is the most symmetric graph that the search found close to the data."
    },
    "The noise is the difference: a flip adds a link that the pattern predicts, or removes one",
    "that it does not expect.",
    if (is_inferred(fit)) "A flip's probability is that of the pair being noise, under the model.",
    fill_note
  )
}

format_roles_introduction <- function(context) {
  neighbours <- if (is_layered(context$fit$graph)) {
    "neighbours in each layer"
  } else if (context$has_species_terms) {
    "resources and consumers"
  } else {
    "neighbours"
  }
  if (is.null(context$fit[["samples"]])) {
    return(sprintf("In the schema, the members of a role have exactly the same %s.", neighbours))
  }
  c(
    "The members of a role have the same", neighbours, "up to noise, except in irregular blocks,",
    "where they only have the same chance of a link. A member's probability is that of being with",
    "at least half of the others, or alone in a role of one. The table gives the mean of a role,",
    "and in brackets any below", paste0(min_unmarked_probability, ".")
  )
}

# A vertex whose role has a lower probability is listed with that probability.
min_unmarked_probability <- 0.8

build_roles_section <- function(context, max_names = 100) {
  roles <- as.data.frame(context$roles)
  singletons <- which(roles$role_size == 1)
  shared_roles <- split(seq_len(nrow(roles)), replace(roles$role, singletons, NA))
  if (length(shared_roles) == 0) {
    return(NULL)
  }
  map_roles <- function(f, template) unname(vapply(shared_roles, f, template))
  uncertain_rows <- which(roles$probability < min_unmarked_probability)
  names <- roles$name
  names[uncertain_rows] <- sprintf("%s (%.2f)", names, roles$probability)[uncertain_rows]
  format_members <- function(vertices) format_name_list(names[vertices], max_names)
  rows <- data.frame(
    Role = seq_along(shared_roles),
    Size = unname(lengths(shared_roles)),
    Members = map_roles(format_members, "")
  )
  if (is.null(context$fit[["samples"]])) {
    rows$`Roles as observed` <- map_roles(function(i) count_roles(context$observed_twins[i]), 1L)
  } else {
    rows$Probability <- I(format_probability(map_roles(function(i) mean(roles$probability[i]), 0)))
  }
  if (!is.null(context$stability)) {
    cohesion <- context$stability$roles$overall
    rows$`Stay together` <- format_report_percent(map_roles(function(i) mean(cohesion[i]), 0))
  }
  build_note <- function(heading, vertices) {
    if (length(vertices) > 0) {
      build_paragraph(heading = heading, format_members(vertices), class = "note")
    }
  }
  list(
    build_paragraph(format_roles_introduction(context)),
    build_fit_image(context, "roles", height = 6),
    build_collapsible_table(rows, visible_rows = 15),
    build_note("In a role of their own:", singletons),
    build_note("Without links, and so without a role:", which(is.na(roles$role)))
  )
}

build_anomalies_section <- function(context) {
  anomalies <- as.data.frame(context$anomalies)
  if (nrow(anomalies) == 0) {
    return(NULL)
  }
  rows <- get_link_columns(context, anomalies)
  rows$Verdict <- paste0(anomalies$verdict, ifelse(anomalies$flipped, "*", ""))
  rows$Support <- I(sprintf("%.2f", anomalies$support))
  if (!is.null(anomalies$weight_share)) {
    rows$`Share of weight` <- format_report_percent(anomalies$weight_share)
  }
  rows$Reason <- anomalies$reason
  list(
    build_paragraph(
      "An unexpected link was recorded but does not fit; a predicted one fits but was not seen.",
      "Support runs from 0 to 1 and serves to compare suspects. The ranking draws on more than the",
      "schema, and a star marks the pairs that the schema flips too. A real specialist breaks the",
      "pattern just as an error does, so check each reason against the records.",
      if (is_inferred(context$fit) && nrow(context$fit$flips) > 0) {
        "Support combines the roles with other evidence, and so differs from a flip's probability."
      },
      if (has_unobserved_pairs(context$fit$graph)) "An unobserved pair is never a suspect."
    ),
    build_collapsible_table(rows, visible_rows = 10),
    if (nrow(context$fit$flips) > 0) {
      list(build_tag("h3", "The most changed"), build_fit_image(context, "species", height = 5.5))
    }
  )
}

build_test_section <- function(context) {
  test <- context$test
  if (is.null(test)) {
    return(NULL)
  }
  is_count <- names(test$observed) %in% c("role_count", "flips")
  format_values <- function(values) {
    I(ifelse(is_count, format_count(round(values)), format_bits(values)))
  }
  rows <- data.frame(
    Quantity = paste0(get_test_labels(test), if (!is_inference_test(test)) " (bits)"),
    Data = format_values(unlist(test$observed)),
    `Null mean` = I(format_bits(colMeans(test$nulls))),
    `Null maximum` = format_values(vapply(test$nulls, max, 0)),
    check.names = FALSE
  )
  list(
    build_paragraph(format_test_introduction(test), format_null_notes(test, context$fit$graph)),
    build_plot_image(ggplot2::autoplot(test), height = 4.5),
    build_collapsible_table(rows)
  )
}

format_test_introduction <- function(test) {
  if (is_inference_test(test)) {
    return(c(
      "The search was repeated, with the same settings, on", paste0(describe_nulls(test), "."),
      "The test is of the bits that the shortest explanation saves against a random graph, not of",
      "single roles or flips. A graph in which nothing is found saves none."
    ))
  }
  c(
    "The search finds some symmetry in any graph, so it was repeated, with the same budget and",
    paste0("constraints, on ", describe_nulls(test), "."), "The test is of the whole score, not",
    "of single flips. A graph that is rich in twins already has less left to gain, so its gain",
    "can lie below that of the null graphs while its score lies far above."
  )
}
