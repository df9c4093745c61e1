# The most rows in one column of neighbours.
max_neighbour_rows <- 36

plot_species <- function(fit, species, layout_spec, call = caller_env()) {
  graph <- fit$graph
  layout_type <- resolve_layout_type(graph, layout_spec, call)
  links <- build_link_table(fit)
  species <- species %||% order_by_label_priority(links, igraph::vcount(graph))[1]
  if (!is.atomic(species) || length(species) != 1) {
    abort_argument(species, "the name or index of one vertex", "species", call)
  }
  focal_vertex <- match_vertices(species, graph, "species", call)
  names <- truncate_labels(get_vertex_labels(graph), max_chars = 32)
  sides <- split_incident_links(links, focal_vertex, igraph::is_directed(graph))
  panels <- allocate_neighbour_rows(sides, graph)
  neighbours <- rbind(
    map_layer_rows(sides[[1]], build_neighbour_column, x = -1, names, max(panels$row_count)),
    map_layer_rows(sides[[2]], build_neighbour_column, x = 1, names, max(panels$row_count))
  )
  row_count <- sum(panels$row_count)
  link_rows <- neighbours[!is.na(neighbours$change), ]
  link_rows <- link_rows[order(link_rows$change), ]
  font_size <- compute_neighbour_font_size(neighbours$name, row_count, is_layered(graph))
  focal_name <- names[focal_vertex]
  changes <- do.call(rbind, sides)$change
  unobserved_counts <- count_incident_unobserved(graph, focal_vertex)
  subtitle <- c(
    format_species_flips(changes),
    format_fill_summary(sum(changes == "filled"), sum(unobserved_counts), "its"),
    format_species_role(fit, focal_vertex, names)
  )
  question <- if (any(is_flip_change(changes))) "What changes for " else "What is linked with "
  ink <- plot_colours[["ink"]]

  ggplot2::ggplot(neighbours, ggplot2::aes(.data$x, .data$y)) +
    (if (nrow(link_rows) > 0) build_neighbour_layers(link_rows, row_count)) +
    ggplot2::geom_text(
      ggplot2::aes(x = 1.07 * .data$x, label = .data$name, hjust = (1 - .data$x) / 2),
      size = font_size / ggplot2::.pt, colour = ink,
      fontface = ifelse(is_flip_change(neighbours$change), "bold", "plain")
    ) +
    ggplot2::annotate(
      "label", 0, 0,
      label = wrap_plot_text(focal_name, width = 16), colour = "white", fill = ink, size = 3
    ) +
    ggplot2::geom_blank(ggplot2::aes(0, .data$row_count / 2), panels) +
    ggplot2::geom_blank(ggplot2::aes(0, -.data$row_count / 2), panels) +
    build_column_scale(graph, layout_type, vapply(sides, nrow, 1L), unobserved_counts) +
    ggplot2::scale_y_continuous(NULL, breaks = NULL, expand = c(0.01, 0)) +
    ggplot2::labs(
      title = paste0(question, if (!igraph::is_named(graph)) "vertex ", focal_name, "?"),
      subtitle = wrap_plot_text(subtitle)
    ) +
    make_plot_theme() +
    ggplot2::theme(
      panel.grid.major = ggplot2::element_blank(),
      axis.text.x.top = ggplot2::element_text(face = "bold", size = 10, colour = ink)
    ) +
    (if (is_layered(graph)) build_layer_row_facets(scales = "free_y", space = "free_y"))
}

# The `row_count` of each `layer`. The longest columns are truncated until all panels together have
# at most `max_total` rows. A panel has at least `min_panel_rows`, and a plot `min_total`.
allocate_neighbour_rows <- function(sides, graph, min_total = 7, max_total = 48,
                                    min_panel_rows = 3) {
  min_rows <- max(min_panel_rows, min_total %/% count_layers(graph))
  row_counts <- pmax(min_rows, table(sides[[1]]$layer), table(sides[[2]]$layer))
  limits <- min_rows:max_neighbour_rows
  totals <- colSums(outer(row_counts, limits, pmin))
  row_limit <- max(min_rows, limits[totals <= max_total])
  data.frame(layer = as_layer_facets(graph), row_count = pmin(row_counts, row_limit))
}

# A column holds `column_capacity / font_size` characters across, less `strip_fraction` of them
# beside the names of the layers.
compute_neighbour_font_size <- function(names, row_count, has_strips, column_capacity = 225,
                                        strip_fraction = 0.15) {
  min(
    interpolate_by_count(row_count, c(20, max_neighbour_rows), c(9, 7.5)),
    column_capacity * (1 - has_strips * strip_fraction) / max(nchar(names), 1)
  )
}

# The links of the left and right columns: incoming and outgoing if `is_directed`, else half each.
split_incident_links <- function(links, focal_vertex, is_directed) {
  links <- links[links$from == focal_vertex | links$to == focal_vertex, ]
  links <- links[order(links$layer, links$change), ]
  links$neighbour <- links$from + links$to - focal_vertex
  is_right <- if (is_directed) links$from == focal_vertex else seq_len(nrow(links)) %% 2 == 0
  list(links[!is_right, ], links[is_right, ])
}

# Flips are sorted first, so that truncation omits kept links before them. The last row of a
# truncated column counts the omitted links, and has `change` NA.
build_neighbour_column <- function(links, x, names, max_rows) {
  links <- links[order(links$change == "kept", links$change, names[links$neighbour]), ]
  column <- data.frame(name = names[links$neighbour], change = links$change, layer = links$layer)
  if (nrow(column) > max_rows) {
    omitted_counts <- table(column$change[-seq_len(max_rows - 1)])
    column <- column[seq_len(max_rows), ]
    omitted_text <- paste(format_count(omitted_counts), names(omitted_counts))[omitted_counts > 0]
    column$name[max_rows] <- paste("and", paste(omitted_text, collapse = ", "))
    column$change[max_rows] <- NA
  }
  row_count <- nrow(column)
  cbind(column, x = rep(x, row_count), y = (row_count + 1) / 2 - seq_len(row_count))
}

build_neighbour_layers <- function(link_rows, row_count) {
  list(
    ggplot2::geom_segment(
      ggplot2::aes(colour = .data$change, linetype = .data$change), link_rows,
      xend = 0, yend = 0, linewidth = ifelse(link_rows$change == "kept", 0.35, 0.65)
    ),
    ggplot2::geom_point(
      data = link_rows, size = interpolate_by_count(row_count, c(15, 40), c(2, 1.2)),
      colour = plot_colours[["ink"]]
    ),
    build_change_scales()
  )
}

build_column_scale <- function(graph, layout_type, link_counts, unobserved_counts) {
  headings <- if (has_species_terms(graph, layout_type)) {
    c("Its resources", "Its consumers")
  } else {
    c("Its links in", "Its links out")
  }
  suffixes <- ifelse(unobserved_counts > 0, ": none observed", ": none")
  headings <- ifelse(link_counts == 0, paste0(headings, suffixes), headings)
  is_directed <- igraph::is_directed(graph)
  ggplot2::scale_x_continuous(
    NULL,
    breaks = if (is_directed) c(-1.5, 1.5), labels = if (is_directed) headings,
    limits = c(-2.8, 2.8), expand = c(0, 0), position = "top"
  )
}

format_species_flips <- function(changes) {
  counts <- table(changes)
  observed_links <- format_quantity(counts[["kept"]] + counts[["removed"]], "observed link")
  if (!any(is_flip_change(changes))) {
    return(paste0("It has ", observed_links, " and no flip."))
  }
  sprintf(
    "Of its %s, the schema removes %s, and it adds %s.", observed_links,
    format_count(counts[["removed"]]), format_count(counts[["added"]])
  )
}

format_species_role <- function(fit, focal_vertex, names) {
  role <- find_fit_classes(fit)
  if (is.na(role[focal_vertex])) {
    return(if (all(is.na(role))) "No roles were found." else "It has no role.")
  }
  member_names <- names[setdiff(which(role == role[focal_vertex]), focal_vertex)]
  paste0(
    if (length(member_names) == 0) {
      "It shares no role"
    } else {
      paste(
        if (is_inferred(fit)) "It has" else "It then has", "the same role as",
        format_name_list(member_names, 4)
      )
    },
    if (!is.null(fit[["samples"]]) && !is.na(fit$roles$probability[focal_vertex])) {
      paste0(" (probability ", format_probability(fit$roles$probability[focal_vertex]), ")")
    },
    "."
  )
}
