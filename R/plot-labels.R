# The selection and positioning of vertex labels.

# Shortens `names` to `max_chars`. The last 6 characters stay, since names often differ only in a
# suffix: "sp. 1" and "sp. 2".
truncate_labels <- function(names, max_chars) {
  names <- gsub("[[:cntrl:]]", " ", names)
  truncated <- paste0(substr(names, 1, max_chars - 9), "...", substring(names, nchar(names) - 5))
  ifelse(nchar(names) > max_chars, truncated, names)
}

# The vertices by decreasing flip count, then by decreasing degree.
order_by_label_priority <- function(links, vertex_count) {
  endpoints <- c(links$from, links$to)
  flip_counts <- tabulate(endpoints[rep(is_flip_change(links$change), 2)], vertex_count)
  order(-flip_counts, -tabulate(endpoints, vertex_count))
}

format_label_note <- function(fit, layout_type) {
  criterion <- if (!is_inferred(fit)) {
    "flips"
  } else if (nrow(fit$flips) > 0) {
    "flips or links"
  } else {
    "links"
  }
  plural_noun <- get_vertex_nouns(fit$graph, layout_type)[2]
  paste("The", plural_noun, "with the most", criterion, "are named.")
}

# Greedily selects `candidates`, in order, whose real or complex `positions` are `min_gap` apart.
select_spaced_vertices <- function(candidates, positions, min_gap) {
  selected <- integer()
  while (length(candidates) > 0) {
    selected <- c(selected, candidates[1])
    candidates <- candidates[abs(positions[candidates] - positions[candidates[1]]) > min_gap - 1e-9]
  }
  selected
}

# The vertices to label: those in `labels`, or if it is TRUE as many of `candidates` as fit.
# About `max_axis_labels` vertical labels fit along an axis of 7 inches. Of more than
# `max_inner_labels` candidates inside the panel, the first `priority_count` are labelled, and then
# only those that are `min_gap` apart in a unit square. Each panel of `grid` has a share of that.
select_labelled_vertices <- function(layout, candidates, labels, grid, max_axis_labels = 66,
                                     max_inner_labels = 40, priority_count = 6, min_gap = 0.06) {
  if (!isTRUE(labels)) {
    return(if (isFALSE(labels)) integer() else labels)
  }
  inner <- candidates[is.na(layout$row[candidates])]
  if (length(inner) > max_inner_labels / grid$shrink_factor) {
    min_gap <- min_gap * grid$shrink_factor
    spaced <- select_spaced_vertices(inner, normalise_positions(layout), min_gap)
    label_count <- (if (length(layout$x) <= 1000) 20 else 10) %/% grid$shrink_factor
    inner <- utils::head(union(inner[seq_len(priority_count)], spaced), label_count)
  }
  select_in_row <- function(row) {
    row_candidates <- candidates[layout$row[candidates] %in% row]
    select_spaced_vertices(row_candidates, layout$x, grid$column_count / max_axis_labels)
  }
  c(inner, select_in_row("bottom"), select_in_row("top"))
}

# The labels of the `labelled` vertices, with the scales and theme. The bottom and top rows use axis
# labels, for which ggplot2 reserves space. `radius` is that of each vertex's point, in mm.
build_label_layers <- function(layout, labelled, names, grid, radius = 1, view_count = 1) {
  names <- truncate_labels(names, max_chars = 32)
  font_size <- interpolate_by_count(length(labelled) * grid$panel_count, c(12, 50), c(9, 6.5))
  bottom <- labelled[layout$row[labelled] %in% "bottom"]
  top <- labelled[layout$row[labelled] %in% "top"]
  inner <- setdiff(labelled, c(bottom, top))
  build_axis <- function(vertices, justification) {
    build_axis_labels(
      names[vertices], layout$x[vertices], font_size, justification, grid$column_count
    )
  }
  bottom_axis <- build_axis(bottom, justification = 1)
  top_axis <- build_axis(top, justification = 0)
  list(
    if (length(inner) > 0) {
      build_repel_layer(layout, inner, names, font_size, radius, grid, view_count)
    },
    build_x_scale(layout$type, bottom_axis, top_axis, grid$shrink_factor),
    if (layout$type != "force") ggplot2::expand_limits(x = 0:1),
    build_y_scale(layout$type, grid$shrink_factor),
    ggplot2::coord_cartesian(clip = "off"),
    make_plot_theme(),
    ggplot2::theme(
      panel.grid.major.x = ggplot2::element_blank(),
      axis.text.x.bottom = bottom_axis$style, axis.text.x.top = top_axis$style
    )
  )
}

# ggplot2 requires NULL, not an empty vector, for no breaks or labels.
as_axis_values <- function(values) {
  if (length(values) > 0) values
}

# Labels are horizontal if all fit on `max_lines` lines, and otherwise vertical. `justification` is
# 1 for the bottom axis and 0 for the top. The axes of `column_count` panels together hold
# `axis_capacity / font_size` characters.
build_axis_labels <- function(names, x, font_size, justification, column_count, max_lines = 3,
                              axis_capacity = 680) {
  max_chars <- axis_capacity / column_count / font_size * min(diff(sort(c(-x, x, 2 - x))), 1)
  lines <- strwrap(names, max_chars + 1, simplify = FALSE)
  is_horizontal <- all(lengths(lines) <= max_lines) && all(nchar(unlist(lines)) <= max_chars)
  list(
    x = as_axis_values(x),
    text = as_axis_values(if (is_horizontal) vapply(lines, paste, "", collapse = "\n") else names),
    style = ggplot2::element_text(
      size = font_size, colour = plot_colours[["ink"]], angle = if (is_horizontal) 0 else 90,
      hjust = if (is_horizontal) 0.5 else justification,
      vjust = if (is_horizontal) justification else 0.5
    )
  )
}

# The margin inside a panel is a fraction of its size, and so grows with `shrink_factor`.
build_x_scale <- function(layout_type, bottom_axis, top_axis, shrink_factor) {
  if (layout_type == "force") {
    return(ggplot2::scale_x_continuous(NULL, breaks = NULL, expand = c(0.05 * shrink_factor, 0)))
  }
  secondary_axis <- if (!is.null(top_axis$x)) {
    ggplot2::dup_axis(breaks = top_axis$x, labels = top_axis$text)
  }
  ggplot2::scale_x_continuous(
    NULL,
    breaks = bottom_axis$x, labels = bottom_axis$text, expand = c(0.01, 0),
    sec.axis = secondary_axis %||% ggplot2::waiver()
  )
}

build_y_scale <- function(layout_type, shrink_factor) {
  if (layout_type != "trophic") {
    return(ggplot2::scale_y_continuous(NULL, breaks = NULL, expand = c(0.05 * shrink_factor, 0)))
  }
  ggplot2::scale_y_continuous(
    "Trophic level",
    breaks = compute_integer_breaks, expand = ggplot2::expansion(c(0.03, 0.04) * shrink_factor)
  )
}

# The fixed `seed` and `max.iter` make the label positions deterministic. In a trophic layout a
# label starts `nudge_fraction` of the figure above its vertex, and a level with more than
# `max_unstaggered` labels staggers them above and below.
build_repel_layer <- function(layout, labelled, names, font_size, radius, grid, view_count,
                              nudge_fraction = 0.035, max_unstaggered = 5) {
  labelled <- labelled[order(layout$x[labelled])]
  panel_count <- grid$panel_count * view_count
  nudge_y <- 0
  if (layout$type == "trophic") {
    get_offsets <- function(x) {
      rep_len(if (length(x) > max_unstaggered) c(1, -1, 2.1, -2.1) else 1, length(x))
    }
    offsets <- stats::ave(layout$x[labelled], assign_layers(layout$y)[labelled], FUN = get_offsets)
    nudge_y <- offsets * nudge_fraction * grid$shrink_factor * diff(range(layout$y))
  }
  # If some vertices are unlabelled, every label needs a leader line to identify its vertex.
  has_unlabelled <- length(labelled) < sum(is.na(layout$row))
  label_data <- data.frame(x = layout$x, y = layout$y, name = names, radius = radius)[labelled, ]
  ggrepel::geom_text_repel(
    ggplot2::aes(label = .data$name), label_data,
    # Faceting repeats `label_data` in each panel, but not the parameters.
    nudge_y = if (length(nudge_y) > 1) rep(nudge_y, panel_count) else nudge_y,
    point.size = rep(2 * label_data$radius, panel_count), size = font_size / ggplot2::.pt,
    colour = plot_colours[["ink"]], bg.colour = "white", bg.r = 0.18,
    box.padding = if (has_unlabelled) 0.3 else 0.12, point.padding = if (has_unlabelled) 0 else 0.1,
    min.segment.length = if (has_unlabelled) 0 else 0.25,
    segment.size = 0.25, max.overlaps = Inf, max.iter = 3000, max.time = 60, seed = 1
  )
}
