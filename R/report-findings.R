# The report's first section, a non-technical summary. `context` is from build_report_context().

link_question <- "Which links are unexpected or predicted?"

build_findings_section <- function(context) {
  fit <- context$fit
  plural_noun <- get_vertex_nouns(fit$graph, context$layout_type)[2]
  notes <- format_fit_notes(fit)
  list(
    build_key_figures(context),
    if (is_inferred(fit)) {
      build_inference_findings(context)
    } else {
      list(build_symmetry_warning(context), build_paragraph(
        heading = paste("Which", plural_noun, "play the same role?"), format_roles_finding(context)
      ))
    },
    if (is_inferred(fit) && nrow(fit$flips) > 0) {
      build_flips_finding(context)
    } else {
      build_anomalies_finding(context)
    },
    build_paragraph(heading = "Is that more than chance?", format_test_finding(context$test)),
    build_paragraph(heading = "What can be relied on?", format_stability_finding(context)),
    if (length(notes) > 0) build_notes_paragraph(notes)
  )
}

# `notes` are lines of print(). Their `code` gets markup, and the report lists `$filled` itself.
build_notes_paragraph <- function(notes) {
  text <- sub(" (`$filled`)", "", paste(trimws(notes), collapse = " "), fixed = TRUE)
  html <- gsub("`([^`]+)`", "<code>\\1</code>", htmltools::htmlEscape(enc2utf8(text)))
  build_tag("p", class = "note", htmltools::HTML(html))
}

get_graph_noun <- function(context) {
  if (context$has_species_terms) "web" else "graph"
}

count_roles <- function(roles) {
  length(unique(roles[!is.na(roles)]))
}

build_key_figure <- function(value, caption) {
  build_tag("div", build_tag("b", value), build_tag("span", caption))
}

build_flip_figure <- function(fit) {
  build_key_figure(
    format_quantity(nrow(fit$flips), "flip"),
    paste(format_count(fit$terms$added), "added,", format_count(fit$terms$removed), "removed")
  )
}

build_budget_figures <- function(context) {
  fit <- context$fit
  list(
    build_key_figure(
      format_quantity(count_roles(context$roles$role), "role"),
      paste(format_count(count_roles(context$observed_twins)), "as observed")
    ),
    build_flip_figure(fit),
    build_key_figure(format_bits(fit$score), paste("bits, a gain of", format_bits(fit$terms$gain)))
  )
}

build_key_figures <- function(context) {
  test <- context$test
  build_figures <- if (is_inferred(context$fit)) build_inference_figures else build_budget_figures
  build_tag(
    "div",
    class = "figures",
    build_figures(context),
    if (!is.null(test)) {
      build_key_figure(
        paste("p =", format_p_value(test)),
        paste("against", format_quantity(nrow(test$nulls), "null graph"))
      )
    }
  )
}

build_symmetry_warning <- function(context) {
  if (has_low_symmetry(context$fit)) {
    build_paragraph(
      class = "caution",
      heading = paste(
        "This", get_graph_noun(context), "has too little symmetry for the method to help much."
      ),
      "Merging the vertices that can swap places saves",
      format_report_percent(compute_link_compression(context$fit)),
      "of the schema's links, which is too few. The flips then say little about errors",
      "in the data, and many of the suspect links will be sound."
    )
  }
}

format_roles_finding <- function(context) {
  if (!any(is_role_shared(context$roles$role))) {
    return("None. In the schema, no two that have links have the same ones.")
  }
  flip_count <- nrow(context$fit$flips)
  c(
    sprintf(
      "The observed links give %s.", format_quantity(count_roles(context$observed_twins), "role")
    ),
    if (flip_count > 0) {
      sprintf(
        "Changing %s leaves %s.",
        format_quantity(flip_count, "link"), format_count(count_roles(context$roles$role))
      )
    },
    format_shared_roles(context)
  )
}

# NULL if no role is shared.
format_shared_roles <- function(context) {
  roles <- context$roles
  shared_member_count <- sum(is_role_shared(roles$role))
  largest_role_names <- roles$name[roles$role %in% 1]
  if (shared_member_count > 0) {
    sprintf(
      "In all, %s share a role with another, and the largest role has %s members: %s",
      format_vertex_count(context, shared_member_count), format_count(length(largest_role_names)),
      sub("[.]?$", ".", format_name_list(largest_role_names, 4))
    )
  }
}

build_anomalies_finding <- function(context, max_links = 3) {
  anomalies <- as.data.frame(context$anomalies)
  if (nrow(anomalies) == 0) {
    return(build_paragraph(heading = link_question, "None stands out."))
  }
  links <- utils::head(anomalies, max_links)
  items <- sprintf(
    "It is %s %s (support %.2f). %s",
    links$verdict, format_link_clauses(context, links), links$support, links$reason
  )
  introduction <- if (is_inferred(context$fit)) {
    "No pair flips. These suspects rest on other evidence, and many of them will be sound."
  } else {
    "The list of suspects starts here. None is a proven error."
  }
  list(
    build_paragraph(heading = link_question, introduction),
    build_tag("ul", lapply(items, build_tag, name = "li"))
  )
}

format_link_clauses <- function(context, links) {
  graph <- context$fit$graph
  clauses <- if (igraph::is_directed(graph)) {
    paste("that", links$from, "links to", links$to)
  } else {
    paste("that", links$from, "and", links$to, "are linked")
  }
  layer_indices <- if (is_layered(graph)) match(links$layer, get_layer_names(graph)) else 1
  is_feeding <- context$is_food_web[layer_indices]
  clauses[is_feeding] <- paste("that", links$to, "eats", links$from)[is_feeding]
  paste0(clauses, if (is_layered(graph)) sprintf(' in layer "%s"', links$layer))
}

format_test_finding <- function(test, significance_level = 0.05) {
  if (is.null(test)) {
    return("This was not tested.")
  }
  exceedance_count <- sum(is_score_at_least(test$nulls[[1]], test$observed[[1]]))
  conclusion <- if (test$p_value <= significance_level) {
    paste0("Yes, the graph as a whole is more ", get_tested_property(test), " than chance.")
  } else if (exceedance_count == 0) {
    "There are too few null graphs to tell."
  } else {
    "The test does not show it."
  }
  comparison <- sprintf(
    "It %s %s bits. The same search on %s reaches %s on average, and %s as high (p = %s).",
    if (is_inference_test(test)) "saves" else "scores", format_bits(test$observed[[1]]),
    describe_nulls(test), format_bits(mean(test$nulls[[1]])),
    if (exceedance_count == 0) "none is" else format_quantity(exceedance_count, "is", "are"),
    format_p_value(test)
  )
  if (is_inference_test(test)) {
    return(c(conclusion, comparison))
  }
  c(conclusion, comparison, sprintf(
    "Of that score, %s bits are there as observed and the flips gain %s; the null graphs gain %s.",
    format_bits(test$observed$own_symmetry), format_bits(test$observed$gain),
    format_bits(mean(test$nulls$gain))
  ))
}

format_stability_finding <- function(context) {
  stability <- context$stability
  if (is.null(stability)) {
    return(c("This was not checked.", if (!is_inferred(context$fit)) {
      "Another search may make other flips for about the same score."
    }))
  }
  flips <- stability$flips[stability$flips$in_fit, ]
  members <- stability$roles[which(stability$roles$role_size > 1), ]
  threshold <- format_report_percent(reliability_threshold)
  c(
    sprintf(
      "The search was repeated %s times, with other seeds%s and some links left out.",
      format_count(nrow(stability$runs)),
      if ("budgets" %in% stability$runs$kind) ", other budgets" else ""
    ),
    if (nrow(flips) + nrow(members) == 0) "The fit has no flip and no shared role to check.",
    if (nrow(flips) > 0) {
      sprintf(
        "Of the %s, %s came back at least %s of the time.", format_quantity(nrow(flips), "flip"),
        format_count(sum(flips$reliable, na.rm = TRUE)), threshold
      )
    },
    if (nrow(members) > 0) {
      sprintf(
        "Of the %s that share a role, %s kept at least %s of their companions.",
        format_vertex_count(context, nrow(members)),
        format_count(sum(members$reliable, na.rm = TRUE)), threshold
      )
    }
  )
}
