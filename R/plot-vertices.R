# The markers that show the role of each vertex.

# For the largest roles. The colours are from Paul Tol's muted and light schemes, for colour-blind
# readers. Each shape has one dark and one light colour, so the markers also differ in greyscale.
role_markers <- data.frame(
  fill = c("#117733", "#EEDD88", "#882255", "#88CCEE", "#FFAABB", "#332288", "#44BB99", "#AA4499"),
  shape = c(22, 24, 23, 25, 22, 24, 23, 25)
)

# The label of each role: its first member, and the count of the others.
format_role_labels <- function(graph, role, max_chars = 25) {
  role_sizes <- tabulate(role, max(0, role, na.rm = TRUE))
  names <- truncate_labels(get_vertex_labels(graph)[match(seq_along(role_sizes), role)], max_chars)
  prefix <- if (!igraph::is_named(graph)) "Vertex "
  ifelse(role_sizes > 1, paste0(prefix, names, " +", role_sizes - 1), names)
}

role_label_note <- "A role's label is one member + the number of others."

# The `key`, `fill`, `shape` and legend `label` of each marker. The largest shared roles of an
# inferred fit have one each, whose `key` is the role.
build_marker_table <- function(fit, role) {
  shared_role_count <- if (is_inferred(fit)) sum(tabulate(role) > 1) else 0
  roles <- seq_len(min(shared_role_count, nrow(role_markers)))
  has_role_markers <- length(roles) > 0
  data.frame(
    key = c(roles, "shared", "unshared"),
    fill = c(
      role_markers$fill[roles], plot_colours[[if (has_role_markers) "light_grey" else "ink"]],
      "white"
    ),
    shape = c(role_markers$shape[roles], 21, 21),
    label = c(
      format_role_labels(fit$graph, role)[roles],
      if (has_role_markers) "Another shared role" else "Shares a role", "Shares no role"
    )
  )
}

get_marker_keys <- function(role, markers) {
  keys <- ifelse(is_role_shared(role), "shared", "unshared")
  factor(ifelse(role %in% markers$key, role, keys), markers$key)
}

# `keys` has the marker of each point. A role's marker is larger by `role_size_factor`.
build_vertex_layers <- function(keys, markers, point_size, role_size_factor = 1.15) {
  build_scale <- function(new_scale, values, ...) {
    legend <- ggplot2::guide_legend(
      order = 2, ncol = 4, byrow = TRUE,
      keywidth = ggplot2::unit(11, "pt"), keyheight = ggplot2::unit(11, "pt"), ...
    )
    new_scale(
      NULL,
      values = stats::setNames(values, markers$key),
      labels = stats::setNames(markers$label, markers$key),
      guide = if (all(keys == "unshared")) "none" else legend
    )
  }
  list(
    ggplot2::geom_point(
      ggplot2::aes(fill = .data$marker, shape = .data$marker),
      size = point_size * ifelse(markers$shape[keys] == 21, 1, role_size_factor),
      stroke = point_size / 6, colour = plot_colours[["ink"]]
    ),
    build_scale(
      ggplot2::scale_fill_manual, markers$fill,
      override.aes = list(size = 2.5, stroke = 0.4)
    ),
    build_scale(ggplot2::scale_shape_manual, markers$shape)
  )
}

# The legend of roles needs the whole width, so it is placed below that of the flips.
build_legend_theme <- function(markers) {
  if (any(markers$shape != 21)) {
    build_stacked_legend_theme() + ggplot2::theme(
      legend.text = ggplot2::element_text(size = 7.5, margin = ggplot2::margin(0, 2, 0, 0))
    )
  }
}
