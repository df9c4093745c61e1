# Unobserved pairs in plots. A whole row or column stays one entry, with the vertex index 0.

# The unobserved entries of the matrix, as `from`, `to` and `layer`. A bipartite layout keeps those
# in the rows and columns that links can have.
build_unobserved_cells <- function(graph, layout_type) {
  cells <- mirror_cells(build_facet_table(graph, get_unobserved_entries(graph)), graph)
  if (layout_type != "bipartite") {
    return(cells)
  }
  sides <- get_bipartite_sides(graph)
  blocks <- get_bipartite_blocks(graph, sides)
  is_on_axis <- function(vertices, axis) vertices %in% c(0, which((sides + 1) %in% blocks[, axis]))
  cells[is_on_axis(cells$from, 1) & is_on_axis(cells$to, 2), ]
}

# A rectangle for each of `cells`. The alpha scale gives them a legend apart from the links'.
build_unobserved_layers <- function(cells, row_vertices, column_vertices) {
  if (nrow(cells) == 0) {
    return(NULL)
  }
  get_limits <- function(vertices, axis_vertices) {
    indices <- match(vertices, axis_vertices)
    list(
      ifelse(vertices == 0, 1, indices) - 0.5,
      ifelse(vertices == 0, length(axis_vertices), indices) + 0.5
    )
  }
  cells[c("xmin", "xmax")] <- get_limits(cells$to, column_vertices)
  cells[c("ymin", "ymax")] <- get_limits(cells$from, row_vertices)
  mapping <- ggplot2::aes(
    xmin = .data$xmin, xmax = .data$xmax, ymin = .data$ymin, ymax = .data$ymax,
    alpha = "Unobserved pair"
  )
  colour <- plot_colours[["light_yellow"]]
  list(
    # The outline keeps a rectangle visible in a large matrix.
    ggplot2::geom_rect(
      mapping, cells,
      fill = colour, colour = colour, linewidth = 0.15, inherit.aes = FALSE
    ),
    ggplot2::scale_alpha_manual(NULL, values = 1, guide = ggplot2::guide_legend(order = 1))
  )
}

# The unobserved pairs of `vertex` in all layers: incoming and outgoing, or in an undirected graph
# all of them and 0.
count_incident_unobserved <- function(graph, vertex) {
  if (!has_unobserved_pairs(graph)) {
    return(c(0, 0))
  }
  groups <- get_bipartite_sides(graph) %||% seq_len(igraph::vcount(graph))
  # Class 1 is `vertex`, and class 2 its possible neighbours.
  classes <- replace(ifelse(groups == groups[vertex], 3L, 2L), vertex, 1L)
  blocks <- repeat_in_layers(rbind(2:1, 1:2), graph)
  counts <- sum(classes == 2) - count_observed_pairs(graph, classes, blocks)
  rowSums(matrix(counts, nrow = 2)) * c(1, igraph::is_directed(graph))
}

# NULL if `unobserved_count` is 0.
format_fill_summary <- function(fill_count, unobserved_count, determiner = NULL) {
  if (unobserved_count > 0) {
    paste(c(
      "The schema fills in", format_quantity(fill_count, "link"), "among", determiner,
      paste0(format_quantity(unobserved_count, "unobserved pair"), ".")
    ), collapse = " ")
  }
}

format_fit_fills <- function(fit) {
  if (has_unobserved_pairs(fit$graph)) {
    format_fill_summary(NROW(fit[["fills"]]), count_unobserved_pairs(fit$graph))
  }
}
