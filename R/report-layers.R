# The report's text and tables on layers and unobserved pairs. `context` is from
# build_report_context().

build_layers_section <- function(context) {
  fit <- context$fit
  if (!is_layered(fit$graph)) {
    return(NULL)
  }
  count_by_layer <- function(pairs) tabulate(pairs[, 3], count_layers(fit$graph))
  is_removal <- is_observed(fit$graph, fit$flips)
  rows <- data.frame(
    Layer = get_layer_names(fit$graph),
    Links = count_by_layer(get_simple_pairs(fit$graph)),
    Added = count_by_layer(fit$flips[!is_removal, , drop = FALSE]),
    Removed = count_by_layer(fit$flips[is_removal, , drop = FALSE])
  )
  rows$Filled <- if (has_unobserved_pairs(fit$graph)) count_by_layer(fit$fills)
  has_rates <- any(fit[["model"]] %in% c("repair", "roles"))
  if (has_rates) {
    format_rates <- function(name) {
      I(vapply(rows$Layer, describe_rate, "", fit = fit, name = name, USE.NAMES = FALSE))
    }
    rows$`Missing rate` <- format_rates("missing")
    rows$`Spurious rate` <- format_rates("spurious")
  }
  list(
    build_paragraph(
      "Each type of link is a layer. A pair can be linked in several layers, and counts once in",
      "each. A vertex has one role for all layers.",
      if (has_rates) {
        c(
          "The missing rate is the share of a layer's expected links that are not observed. The",
          "spurious rate is the share of its pairs expected to be unlinked that are linked."
        )
      },
      if (identical(fit[["model"]], "roles")) {
        c(
          "A layer can have a high rate and few flips: the constraints and the tests of noise,",
          "described under Method, can withhold them."
        )
      }
    ),
    build_html_table(rows)
  )
}

build_unobserved_section <- function(context) {
  fit <- context$fit
  if (!has_unobserved_pairs(fit$graph)) {
    return(NULL)
  }
  rows <- get_link_columns(context, fit$filled)
  probability <- fit$filled[["probability"]]
  if (!is.null(probability)) {
    rows$Probability <- I(format_probability(probability))
    rows <- rows[order(-probability), ]
  }
  list(
    build_paragraph(
      "The graph has", format_quantity(count_unobserved_pairs(fit$graph), "unobserved pair"),
      if (is_layered(fit$graph)) "over all layers",
      "(neither a link nor its absence was recorded). Such a pair is no evidence.",
      if (nrow(rows) == 0) {
        "The schema fills in no link."
      } else {
        c(
          "The schema fills in", format_quantity(nrow(rows), "link"), "there. A filled link is a",
          "prediction. It is not noise, and is in no count of flips."
        )
      }
    ),
    build_unobserved_lines(fit$graph),
    if (nrow(rows) > 0) {
      list(build_tag("h3", "The filled links"), build_collapsible_table(rows, visible_rows = 10))
    }
  )
}

# Names the vertices whose whole row or column of the adjacency matrix is unobserved.
build_unobserved_lines <- function(graph, max_names = 100) {
  table <- get_unobserved_table(graph)
  labels <- get_vertex_labels(graph)
  build_note <- function(heading, endpoint, is_line) {
    if (any(is_line)) {
      suffixes <- ifelse(is.na(table$layer), "", sprintf(" (%s)", table$layer))
      names <- paste0(labels[table[[endpoint]]], suffixes)[is_line]
      build_paragraph(heading = heading, format_name_list(names, max_names), class = "note")
    }
  }
  row_heading <- if (igraph::is_directed(graph)) "All outgoing links" else "All links"
  list(
    build_note(paste(row_heading, "unobserved:"), "from", is.na(table$to)),
    build_note("All incoming links unobserved:", "to", is.na(table$from))
  )
}

format_null_notes <- function(test, graph) {
  c(
    if (is_layered(graph) && test$null != "function") {
      c(
        "The null graphs are drawn within each layer, independently of the others, and a layer of",
        "mutual links stays mutual."
      )
    },
    if (has_unobserved_pairs(graph)) {
      "The null graphs have the same unobserved pairs as the data, and no link in them."
    }
  )
}

format_layers_method <- function(fit) {
  c(
    "A symmetry must preserve every layer. A flip is a pair in one layer, so a link of the wrong",
    "type is two flips.",
    if (is_inferred(fit)) {
      "In the model of roles, the layers share the roles, and each has its own blocks and rates."
    },
    if (isTRUE(fit$settings$keep_linked)) "The setting keep_linked applies within each layer.",
    "Layers are the package's extension of the score, and not part of the paper."
  )
}

format_unobserved_method <- function(fit) {
  c(
    "They are neither links nor absences, and the schema may fill them in at no cost.",
    if (is_inferred(fit)) {
      "The descriptions and the rates cover only the observed pairs."
    } else {
      "Filled links are outside the budget."
    },
    "This assumes that whether a pair was observed does not depend on whether it is linked."
  )
}
