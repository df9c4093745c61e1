plot_matrix <- function(fit, layout_spec, labels, call = caller_env()) {
  graph <- fit$graph
  layout_type <- resolve_layout_type(graph, layout_spec, call)
  links <- build_link_table(fit)
  if (nrow(links) == 0) {
    return(build_blank_plot("The graph has no links"))
  }
  fit_role <- find_fit_classes(fit)
  role <- as_role_groups(fit_role)
  vertices <- order_matrix_vertices(fit, layout_type, role)
  candidates <- order_by_label_priority(links, length(role))
  cells <- build_matrix_cells(links, graph, layout_type)
  unobserved <- build_unobserved_cells(graph, layout_type)
  grid <- new_panel_grid(graph)
  build_axis <- function(endpoint) {
    axis_vertices <- intersect(vertices, c(cells[[endpoint]], unobserved[[endpoint]]))
    build_matrix_axis(axis_vertices, role, candidates, labels, grid$column_count)
  }
  rows <- build_axis("from")
  columns <- build_axis("to")
  dimension <- grid$column_count * max(length(rows$vertices), length(columns$vertices))
  cells$x <- match(cells$to, columns$vertices)
  cells$y <- match(cells$from, rows$vertices)
  names <- truncate_labels(get_vertex_labels(graph), max_chars = 26)
  axis_titles <- get_endpoint_headings(graph, layout_type)
  omits_labels <- isTRUE(labels) && !(rows$is_fully_labelled && columns$is_fully_labelled)

  ggplot2::ggplot(cells, ggplot2::aes(.data$x, .data$y)) +
    build_unobserved_layers(unobserved, rows$vertices, columns$vertices) +
    build_border_layers(rows$borders, columns$borders, grid$size_factor) +
    build_cell_layers(cells, dimension, grid$size_factor) +
    build_axis_scale(
      ggplot2::scale_x_continuous, columns, names, axis_titles[2],
      position = "top"
    ) +
    build_axis_scale(ggplot2::scale_y_reverse, rows, names, axis_titles[1]) +
    ggplot2::labs(
      title = format_matrix_title(fit, fit_role),
      subtitle = wrap_plot_text(format_fit_summary(fit, fit_role, layout_type)),
      caption = wrap_caption(
        if (rows$has_role_borders || columns$has_role_borders) "Lines enclose the larger roles.",
        if (omits_labels) format_label_note(fit, layout_type)
      )
    ) +
    build_matrix_theme(dimension) +
    (if (nrow(unobserved) > 0) build_stacked_legend_theme()) +
    build_layer_facets(grid)
}

format_matrix_title <- function(fit, role) {
  has_flips <- nrow(fit$flips) > 0
  if (any(is_role_shared(role))) {
    if (has_flips) "Which cells break the blocks?" else "Which blocks do the roles form?"
  } else {
    if (has_flips) "Which cells break the pattern?" else "Which pairs are linked?"
  }
}

# Orders the roles by level, or for a force layout by the community of their first member, and then
# by decreasing mean degree. The members of a role are adjacent, by decreasing degree. Only the
# layers with full weight in a layout count.
order_matrix_vertices <- function(fit, layout_type, role) {
  pairs <- get_simple_pairs(fit$schema)
  attractions <- compute_layer_attractions(fit$graph, layout_type)
  pairs <- get_endpoints(pairs)[attractions[get_layer_indices(pairs)] == 1, , drop = FALSE]
  block <- if (layout_type == "force" && identical(fit[["model"]], "none")) {
    # A random graph has communities too, which would look like a pattern.
    integer(length(role))
  } else if (layout_type == "force") {
    graph <- igraph::make_graph(as.vector(t(pairs)), n = length(role), directed = FALSE)
    community <- withr::with_seed(1, igraph::cluster_louvain(graph))$membership
    match(community, order(-tabulate(community)))[match(role, role)]
  } else {
    assign_layers(stats::ave(compute_vertex_levels(fit, layout_type), role))
  }
  degrees <- tabulate(pairs, length(role))
  order(block, -stats::ave(degrees, role), role, -degrees)
}

# An undirected pair has two cells.
mirror_cells <- function(cells, graph) {
  if (igraph::is_directed(graph)) {
    return(cells)
  }
  rbind(cells, replace(cells, c("from", "to"), cells[c("to", "from")]))
}

# Of the two cells of an undirected link, a bipartite layout keeps that whose row has `type` FALSE.
build_matrix_cells <- function(links, graph, layout_type) {
  cells <- mirror_cells(links, graph)
  is_halved <- layout_type == "bipartite" && !igraph::is_directed(graph)
  if (is_halved) cells[!get_bipartite_sides(graph)[cells$from], ] else cells
}

# The rows or the columns: their `vertices`, the `labelled` ones, and the `borders` of the shared
# roles that exceed 1% of the axis. Up to `max_fully_labelled` vertices all get a label; on a
# longer axis, labels are spaced for a count of `spaced_label_count`. Both counts are shared by
# `panel_count` panels along the axis.
build_matrix_axis <- function(vertices, role, candidates, labels, panel_count,
                              max_fully_labelled = 62, spaced_label_count = 45) {
  vertex_count <- length(vertices)
  labelled <- if (isTRUE(labels)) {
    total_count <- panel_count * vertex_count
    min_gap <- if (total_count <= max_fully_labelled) 1 else total_count / spaced_label_count
    axis_index <- match(seq_along(role), vertices)
    select_spaced_vertices(intersect(candidates, vertices), axis_index, min_gap)
  } else if (!isFALSE(labels)) {
    intersect(labels, vertices)
  }
  role_sizes <- rle(role[vertices])$lengths
  has_border <- role_sizes > max(1, vertex_count / 100)
  ends <- cumsum(role_sizes) + 0.5
  list(
    vertices = vertices, labelled = labelled, is_fully_labelled = length(labelled) == vertex_count,
    has_role_borders = any(has_border),
    borders = unique(c(0.5, (ends - role_sizes)[has_border], ends[has_border], max(ends)))
  )
}

build_border_layers <- function(row_borders, column_borders, size_factor) {
  border_count <- length(c(row_borders, column_borders))
  width <- size_factor * interpolate_by_count(border_count, c(20, 300), c(0.3, 0.08))
  colour <- plot_colours[["light_grey"]]
  list(
    ggplot2::geom_hline(yintercept = row_borders, colour = colour, linewidth = width),
    ggplot2::geom_vline(xintercept = column_borders, colour = colour, linewidth = width)
  )
}

# `dimension` is the length of the longer axis, over all panels. Above `max_flip_tile_dimension`, a
# flip or a filled link is a marker larger than its cell, so that it stays visible. Above
# `max_tile_dimension`, so is a kept link.
build_cell_layers <- function(cells, dimension, size_factor, max_flip_tile_dimension = 100,
                              max_tile_dimension = 600) {
  shapes <- c(kept = NA, added = 3, removed = 4, filled = 20)
  shape_scale <- ggplot2::scale_shape_manual(NULL, values = shapes, labels = change_labels)
  if (dimension <= max_flip_tile_dimension) {
    marker_size <- min(45 / dimension, 3)
    return(list(
      ggplot2::geom_tile(ggplot2::aes(fill = .data$change), width = 0.88, height = 0.88),
      ggplot2::geom_point(
        ggplot2::aes(shape = .data$change),
        colour = "white", size = marker_size, stroke = 0.3 + marker_size / 8, na.rm = TRUE
      ),
      ggplot2::guides(shape = ggplot2::guide_legend(override.aes = list(size = 1.6, stroke = 0.6))),
      ggplot2::scale_fill_manual(NULL, values = change_colours, labels = change_labels),
      shape_scale
    ))
  }
  flips <- cells[cells$change != "kept", ]
  kept_cells <- cells[cells$change == "kept", ]
  grey <- plot_colours[["light_grey"]]
  list(
    if (dimension <= max_tile_dimension) {
      ggplot2::geom_tile(data = kept_cells, fill = grey, colour = grey, linewidth = 0.05)
    } else {
      ggplot2::geom_point(data = kept_cells, colour = grey, shape = 15, size = 0.3, stroke = 0)
    },
    if (nrow(flips) > 0) {
      list(
        ggplot2::geom_point(
          ggplot2::aes(colour = .data$change, shape = .data$change), flips,
          size = size_factor * interpolate_by_count(nrow(flips), c(50, 2000), c(1, 0.35)),
          stroke = interpolate_by_count(nrow(flips), c(50, 2000), c(0.5, 0.3))
        ),
        ggplot2::scale_colour_manual(NULL, values = change_colours, labels = change_labels),
        ggplot2::guides(shape = ggplot2::guide_legend(override.aes = list(size = 2, stroke = 0.8))),
        shape_scale
      )
    }
  )
}

build_axis_scale <- function(new_scale, axis, names, title, ...) {
  new_scale(
    title,
    breaks = as_axis_values(match(axis$labelled, axis$vertices)),
    labels = as_axis_values(names[axis$labelled]), expand = ggplot2::expansion(0.002), ...
  )
}

build_matrix_theme <- function(dimension) {
  font_size <- interpolate_by_count(dimension, c(20, 54), c(9, 5.5))
  build_label_style <- function(...) {
    ggplot2::element_text(size = font_size, colour = plot_colours[["ink"]], ...)
  }
  make_plot_theme() + ggplot2::theme(
    panel.grid.major = ggplot2::element_blank(),
    axis.ticks = ggplot2::element_line(colour = plot_colours[["light_grey"]], linewidth = 0.25),
    axis.text.x.top = build_label_style(angle = 90, hjust = 0, vjust = 0.5),
    axis.text.y = build_label_style(),
    legend.key.width = ggplot2::unit(11, "pt"), legend.key.height = ggplot2::unit(11, "pt")
  )
}
