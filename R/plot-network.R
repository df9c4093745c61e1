# The values of `change` that each view draws.
network_views <- list(
  data = c("kept", "removed"), schema = c("kept", "added", "filled"),
  noise = c("added", "removed"), overlay = c("kept", "added", "removed", "filled")
)

plot_network <- function(fit, type, layout_spec, labels, call = caller_env()) {
  graph <- fit$graph
  vertex_count <- igraph::vcount(graph)
  layout <- compute_fit_layout(fit, layout_spec, call)
  links <- build_link_table(fit)
  grid <- new_panel_grid(graph, layout$type)
  is_faceted <- type == "panels"
  views <- if (is_faceted) names(network_views) else type
  role <- find_fit_classes(fit)
  # Inferred roles are those of the data too. With a budget, a role is a class of twins in the view.
  view_roles <- lapply(views, function(view) {
    if (view == "data" && !is_inferred(fit)) find_observed_twins(fit) else role
  })
  markers <- build_marker_table(fit, role)
  vertices <- bind_views(views, lapply(view_roles, function(view_role) {
    marker <- get_marker_keys(view_role, markers)
    repeat_in_panels(data.frame(x = layout$x, y = layout$y, marker = marker), graph)
  }))
  routed_links <- map_layer_rows(links, route_links, layout)
  view_links <- bind_views(views, lapply(views, filter_view_links, routed_links))
  candidates <- order_by_label_priority(links, vertex_count)
  if (type == "noise") {
    candidates <- intersect(candidates, get_endpoints(fit$flips))
  }
  if (is_faceted && isTRUE(labels)) {
    labels <- FALSE
  }
  labelled <- select_labelled_vertices(layout, candidates, labels, grid)
  omits_labels <- isTRUE(labels) && length(labelled) < length(candidates)
  size_factor <- grid$size_factor * if (is_faceted) 0.65 else 1
  point_size <- size_factor * interpolate_by_count(vertex_count, c(20, 5000), c(3.2, 0.45))

  ggplot2::ggplot(vertices, ggplot2::aes(.data$x, .data$y)) +
    build_link_layers(view_links, size_factor, show_arrows = has_arrows(graph, layout)) +
    build_vertex_layers(vertices$marker, markers, point_size) +
    build_label_layers(
      layout, labelled, get_vertex_labels(graph), grid,
      view_count = length(views)
    ) +
    build_legend_theme(markers) +
    (if (is_faceted) build_view_facets(graph) else build_layer_facets(grid)) +
    build_network_titles(fit, type, layout$type, view_roles[[1]], omits_labels)
}

build_view_facets <- function(graph) {
  if (is_layered(graph)) {
    build_layer_row_facets(ggplot2::vars(view = .data$view))
  } else {
    ggplot2::facet_wrap("view", nrow = 2)
  }
}

# Binds `tables`, one for each of `views`, and adds the facet variable `view`.
bind_views <- function(views, tables) {
  titles <- c(data = "Data", schema = "Schema", noise = "Noise", overlay = "Schema and noise")
  view <- factor(rep(views, vapply(tables, nrow, 1L)), names(titles), titles)
  cbind(do.call(rbind, tables), view = view)
}

filter_view_links <- function(view, links) {
  links <- links[links$change %in% network_views[[view]], ]
  if (view %in% c("data", "schema")) {
    links$change[] <- "kept"
  }
  links
}

build_network_titles <- function(fit, type, layout_type, role, omits_labels) {
  nouns <- get_vertex_nouns(fit$graph, layout_type)
  format_graph_summary <- function(graph) {
    c(paste0(format_quantity(count_links(graph), "link"), "."), if (is_inferred(fit)) {
      format_role_summary(fit, role, layout_type)
    } else {
      sprintf(
        "%s of %s share a role with another.", format_count(sum(is_role_shared(role))),
        format_quantity(length(role), nouns[1], nouns[2])
      )
    })
  }
  fit_summary <- format_fit_summary(fit, role, layout_type)
  titles <- switch(type,
    overlay = c(format_overlay_title(fit, role, nouns[2]), fit_summary),
    data = c("What was observed?", format_graph_summary(fit$graph)),
    schema = c("What is the pattern?", format_graph_summary(fit$schema), format_fit_fills(fit)),
    noise = c("What is the noise?", format_flip_summary(fit)),
    panels = c("How do the data split into schema and noise?", fit_summary)
  )
  caption <- wrap_caption(
    if (layout_type == "trophic") format_trophic_note(fit$graph),
    if (is_inferred(fit) && any(is_role_shared(role))) role_label_note,
    if (omits_labels) format_label_note(fit, layout_type)
  )
  ggplot2::labs(title = titles[1], subtitle = wrap_plot_text(titles[-1]), caption = caption)
}

format_trophic_note <- function(graph) {
  if (!is_layered(graph)) {
    return("Links run from resource to consumer.")
  }
  layer_names <- get_layer_names(graph)[find_trophic_layers(graph)]
  paste0("Trophic levels are from the links of ", format_name_list(layer_names), ".")
}

format_overlay_title <- function(fit, role, plural_noun) {
  has_flips <- nrow(fit$flips) > 0
  if (is_inferred(fit) && any(is_role_shared(role))) {
    flip_question <- if (has_flips) ", and which links break the pattern"
    paste0("Which ", plural_noun, " share a role", flip_question, "?")
  } else if (has_flips || !is_inferred(fit)) {
    "Which links break the pattern?"
  } else {
    "Is there a pattern?"
  }
}
