# The panels of a layered fit: one for each layer. A graph without layers has a grid of one panel.

# `shrink_factor` is the ratio of a whole figure's side to a panel's, and `size_factor` scales
# points and lines. Layouts with axis labels need wide panels, so up to `max_stacked` are stacked.
new_panel_grid <- function(graph, layout_type = "force", max_stacked = 3) {
  panel_count <- count_layers(graph)
  column_count <- ceiling(sqrt(panel_count))
  if (layout_type != "force") {
    column_count <- min(column_count, ceiling(panel_count / max_stacked))
  }
  list(
    is_layered = is_layered(graph), panel_count = panel_count, column_count = column_count,
    shrink_factor = sqrt(panel_count), size_factor = panel_count^-0.25
  )
}

# The facet variable `layer` for `layer_indices`.
as_layer_facets <- function(graph, layer_indices = seq_len(count_layers(graph))) {
  factor(layer_indices, seq_len(count_layers(graph)), get_layer_names(graph) %||% "all")
}

# The columns `from`, `to` and `layer` of the pair matrix `pairs`, with vertex indices.
build_facet_table <- function(graph, pairs) {
  layer <- as_layer_facets(graph, get_layer_indices(pairs))
  data.frame(from = pairs[, 1], to = pairs[, 2], layer = layer)
}

# The rows of `table` once for each layer of `graph`.
repeat_in_panels <- function(table, graph) {
  layer <- rep(as_layer_facets(graph), each = nrow(table))
  cbind(table[rep_len(seq_len(nrow(table)), length(layer)), ], layer = layer)
}

# Binds the data frames transform(rows, ...) of the rows of each layer of `table`.
map_layer_rows <- function(table, transform, ...) {
  do.call(rbind, unname(lapply(split(table, table$layer), transform, ...)))
}

# NULL without layers. A row of strips holds `row_capacity` characters.
build_layer_facets <- function(grid, row_capacity = 72) {
  if (grid$is_layered) {
    labeller <- ggplot2::as_labeller(function(names) {
      truncate_labels(names, row_capacity %/% grid$column_count)
    })
    list(
      ggplot2::facet_wrap("layer", ncol = grid$column_count, drop = FALSE, labeller = labeller),
      build_panel_theme()
    )
  }
}

# A row of panels for each layer, and a column for each value of `columns`, from ggplot2::vars().
build_layer_row_facets <- function(columns = NULL, ..., line_width = 12) {
  format_names <- function(names) {
    vapply(truncate_labels(names, 2 * line_width), wrap_plot_text, "", width = line_width)
  }
  list(
    ggplot2::facet_grid(
      ggplot2::vars(layer = .data$layer), columns,
      drop = FALSE, labeller = ggplot2::labeller(layer = format_names), ...
    ),
    build_panel_theme(),
    ggplot2::theme(strip.text.y = ggplot2::element_text(angle = 0, size = 9))
  )
}

build_panel_theme <- function() {
  ggplot2::theme(
    panel.background = ggplot2::element_rect(
      fill = NA, colour = plot_colours[["light_grey"]], linewidth = 0.25
    ),
    strip.placement = "outside"
  )
}
