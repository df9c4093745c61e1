plot_roles <- function(fit, layout_spec, labels, call = caller_env()) {
  layout_type <- resolve_layout_type(fit$graph, layout_spec, call)
  quotient_graph <- role_graph(fit)
  role_count <- igraph::vcount(quotient_graph)
  if (role_count == 0) {
    title <- if (is_inferred(fit)) "No roles found" else "The schema has no links, and so no roles"
    return(build_blank_plot(title))
  }
  role <- find_fit_classes(fit)
  role_sizes <- igraph::vertex_attr(quotient_graph, "size")
  is_shared <- role_sizes > 1
  blocks <- build_block_table(quotient_graph, fit$graph)
  links <- blocks[blocks$from != blocks$to, ]
  # A layer may have links only within roles, and its panel must not look empty.
  inner_blocks <- blocks[blocks$from == blocks$to & is_layered(fit$graph), ]
  grid <- new_panel_grid(fit$graph, layout_type)
  mean_levels <- as.vector(tapply(compute_vertex_levels(fit, layout_type), role, mean))
  weights <- compute_layer_attractions(fit$graph, layout_type)[links$layer]
  layout <- compute_layout(layout_type, mean_levels, links, weights)
  role_labels <- if (is.logical(labels)) labels else unique(role[labels][!is.na(role[labels])])
  candidates <- order(-role_sizes, -tabulate(c(links$from, links$to), role_count))
  labelled <- select_labelled_vertices(layout, candidates, role_labels, grid)
  names <- format_role_labels(fit$graph, role)

  min_diameter <- grid$size_factor * interpolate_by_count(role_count, c(20, 5000), c(3, 0.45))
  max_diameter <- grid$size_factor * interpolate_by_count(role_count, c(20, 1000), c(10, 6))
  relative_areas <- (role_sizes - 1) / max(role_sizes, 20)
  diameters <- min_diameter + (max_diameter - min_diameter) * sqrt(relative_areas)
  roles <- data.frame(x = layout$x, y = layout$y, members = role_sizes, size = diameters)
  shows_states <- !is.null(fit[["blocks"]])
  build_layers <- if (shows_states) build_block_layers else build_link_layers
  routed_links <- map_layer_rows(links, route_links, layout)
  points <- repeat_in_panels(roles, fit$graph)
  ggplot2::ggplot(points, ggplot2::aes(.data$x, .data$y)) +
    build_layers(routed_links, grid$size_factor, has_arrows(fit$graph, layout)) +
    build_ring_layer(inner_blocks, roles, grid$size_factor) +
    build_role_layers(points, stroke = min_diameter / 6) +
    build_label_layers(layout, labelled, names, grid, radius = diameters / 2) +
    build_layer_facets(grid) +
    ggplot2::labs(
      title = "How are the roles linked?",
      subtitle = wrap_plot_text(format_role_summary(fit, role, layout_type)),
      caption = wrap_caption(
        if (any(is_shared)) format_circle_note(fit$graph, inner_blocks),
        if (shows_states) "Two roles without a line have no links, or only what noise explains.",
        if (isTRUE(labels) && length(labelled) < role_count) {
          paste("The", if (any(is_shared)) "largest" else "most linked", "roles are named.")
        }
      )
    )
}

format_circle_note <- function(graph, inner_blocks) {
  c(
    "A filled circle has several members.", role_label_note,
    if (!is_layered(graph)) "Links within a role are not drawn.",
    if (nrow(inner_blocks) > 0) "A ring marks links within a role.",
    if (any(inner_blocks$state == "irregular")) "It is thin if only some pairs are linked."
  )
}

# A circle for each of `points`, with its count of `members` if that fits.
build_role_layers <- function(points, stroke) {
  is_shared <- points$members > 1
  can_fit_count <- points$size >= 2 + nchar(points$members)
  ink <- plot_colours[["ink"]]
  list(
    ggplot2::geom_point(
      shape = 21, size = points$size, stroke = stroke,
      colour = ifelse(is_shared, "white", ink), fill = ifelse(is_shared, ink, "white")
    ),
    ggplot2::geom_text(
      ggplot2::aes(label = .data$members), points[is_shared & can_fit_count, ],
      colour = "white", size = 2.4
    )
  )
}

# A ring around the role of each of `inner_blocks`, whose diameter is larger by `gap` mm.
build_ring_layer <- function(inner_blocks, roles, size_factor, gap = 2.5) {
  if (nrow(inner_blocks) > 0) {
    rings <- cbind(roles[inner_blocks$from, ], layer = inner_blocks$layer)
    ggplot2::geom_point(
      data = rings, shape = 1, size = rings$size + gap * size_factor,
      stroke = size_factor * ifelse(inner_blocks$state == "full", 1.4, 0.6),
      colour = unname(get_block_colours()[inner_blocks$state])
    )
  }
}

# The full and irregular blocks of `quotient_graph`, the role_graph() of a fit of `graph`.
build_block_table <- function(quotient_graph, graph) {
  attributes <- igraph::edge_attr(quotient_graph)
  layer_indices <- if (is_layered(graph)) match(attributes$layer, get_layer_names(graph))
  edges <- get_edge_matrix(quotient_graph)
  blocks <- build_facet_table(graph, matrix(c(edges, layer_indices), ncol = 2 + is_layered(graph)))
  blocks$change <- rep("kept", nrow(blocks))
  blocks$state <- factor(as.character(attributes$state), names(block_labels))
  blocks[!is.na(blocks$state), ]
}

get_block_colours <- function() {
  c(full = plot_colours[["muted"]], irregular = plot_colours[["purple"]])
}

block_labels <- c(
  full = "Full: all pairs are linked, up to noise", irregular = "Irregular: some pairs are linked"
)

# Like build_link_layers(), with a colour and a line type for each `state` of `blocks`.
build_block_layers <- function(blocks, size_factor, show_arrows) {
  block_count <- max(table(blocks$layer))
  if (block_count == 0) {
    return(NULL)
  }
  mapping <- ggplot2::aes(colour = .data$state, linetype = .data$state)
  linetypes <- c(full = "solid", irregular = "22")
  list(
    build_line_layer(
      mapping, blocks, block_count <= max_curved_links,
      alpha = interpolate_by_count(block_count, c(60, 20000), c(1, 0.15)),
      linewidth = size_factor * interpolate_by_count(block_count, c(20, 5000), c(0.55, 0.15))
    ),
    if (show_arrows && block_count <= max_arrow_count) {
      build_arrow_layer(mapping["colour"], blocks, size_factor)
    },
    ggplot2::scale_colour_manual(
      NULL,
      values = get_block_colours(), labels = block_labels,
      guide = ggplot2::guide_legend(override.aes = list(linewidth = 0.6, alpha = 1))
    ),
    ggplot2::scale_linetype_manual(NULL, values = linetypes, labels = block_labels)
  )
}
