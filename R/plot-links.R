# The most links that a panel draws as curves. More are drawn as segments, which is much faster.
max_curved_links <- 400

# The most links of one style in a panel that have arrows.
max_arrow_count <- 100

# Adds the endpoints and the control point (`xmid`, `ymid`) of a quadratic Bezier curve to `links`.
# A link is straight unless it would pass through another vertex, and so appear to end there. With
# more than `max_vertices`, every link is straight.
route_links <- function(links, layout, max_vertices = 200) {
  links$x <- layout$x[links$from]
  links$y <- layout$y[links$from]
  links$xend <- layout$x[links$to]
  links$yend <- layout$y[links$to]
  links$xmid <- (links$x + links$xend) / 2
  links$ymid <- (links$y + links$yend) / 2
  curved_rows <- which(nrow(links) <= max_curved_links | is_flip_change(links$change))
  if (length(layout$x) > max_vertices || length(curved_rows) > max_curved_links) {
    return(links)
  }
  extent <- get_layout_extent(layout)
  points <- normalise_positions(layout)
  offsets <- vapply(curved_rows, function(i) {
    endpoints <- c(links$from[i], links$to[i])
    find_control_offset(points[endpoints[1]], points[endpoints[2]], points[-endpoints])
  }, 0i)
  links$xmid[curved_rows] <- links$xmid[curved_rows] + Re(offsets) * extent[1]
  links$ymid[curved_rows] <- links$ymid[curved_rows] + Im(offsets) * extent[2]
  links
}

# The perpendicular offset of the control point, of 0 to 2 steps, whose curve passes within
# `clearance` of the fewest `obstacles`. Points are complex numbers in a unit square. Obstacles in
# the first or last `end_fraction` of the link are ignored.
find_control_offset <- function(from, to, obstacles, min_length = 0.05, max_step = 0.06,
                                clearance = 0.01, end_fraction = 0.03) {
  link_length <- Mod(to - from)
  if (link_length < min_length) {
    return(0i)
  }
  direction <- (to - from) / link_length
  obstacles <- (obstacles - from) / direction
  fraction <- Re(obstacles) / link_length
  is_between <- fraction > end_fraction & fraction < 1 - end_fraction
  offsets <- c(0, 1, -1, 2, -2) * min(max_step, link_length / 5) * if (Re(direction) < 0) -1 else 1
  curves <- outer(2 * fraction * (1 - fraction), offsets)[is_between, , drop = FALSE]
  collision_counts <- colSums(abs(Im(obstacles)[is_between] - curves) < clearance)
  offsets[which.min(collision_counts)] * direction * 1i
}

# The point of each link's curve at the parameter `t` in [0, 1].
compute_curve_points <- function(links, t) {
  evaluate_bezier <- function(from, control, to) {
    (1 - t)^2 * from + 2 * t * (1 - t) * control + t^2 * to
  }
  data.frame(
    x = evaluate_bezier(links$x, links$xmid, links$xend),
    y = evaluate_bezier(links$y, links$ymid, links$yend)
  )
}

# A bipartite layout has no arrows, since all its links have the same direction.
has_arrows <- function(graph, layout) {
  igraph::is_directed(graph) && layout$type != "bipartite"
}

# The lines of `links`, styled separately for each layer. Kept links have no legend.
build_link_layers <- function(links, size_factor = 1, show_arrows = FALSE) {
  build_lines <- function(is_selected, build_style) {
    rows <- links[is_selected, ]
    lapply(split(rows, rows$layer, drop = TRUE), function(rows) {
      link_count <- if (is.null(rows$view)) nrow(rows) else max(table(rows$view))
      build_style(rows, link_count, size_factor, show_arrows && link_count <= max_arrow_count)
    })
  }
  list(
    build_lines(links$change == "kept", build_kept_layers),
    build_lines(links$change == "filled", function(...) {
      build_change_layers(..., max_linewidth = 0.55)
    }),
    build_lines(is_flip_change(links$change), build_change_layers),
    if (any(links$change != "kept")) build_change_scales()
  )
}

# Line width and opacity decrease with `link_count`, the count in one panel.
build_kept_layers <- function(links, link_count, size_factor, show_arrows) {
  list(
    build_line_layer(
      NULL, links, link_count <= max_curved_links,
      colour = grDevices::grey(interpolate_by_count(link_count, c(300, 20000), c(0.42, 0.66))),
      alpha = interpolate_by_count(link_count, c(30, 20000), c(0.6, 0.1)),
      linewidth = size_factor * interpolate_by_count(link_count, c(30, 5000), c(0.4, 0.15))
    ),
    if (show_arrows) {
      build_arrow_layer(NULL, links, size_factor, colour = plot_colours[["light_grey"]])
    }
  )
}

# The same with a colour and a line type for each `change`.
build_change_layers <- function(links, link_count, size_factor, show_arrows, max_linewidth = 0.75) {
  mapping <- ggplot2::aes(colour = .data$change, linetype = .data$change)
  linewidth <- interpolate_by_count(link_count, c(10, 2000), c(max_linewidth, 0.15))
  list(
    build_line_layer(
      mapping, links, link_count <= max_curved_links,
      alpha = interpolate_by_count(link_count, c(60, 2000), c(1, 0.45)),
      linewidth = size_factor * linewidth
    ),
    if (show_arrows) build_arrow_layer(mapping["colour"], links, size_factor)
  )
}

build_line_layer <- function(mapping, links, is_curved, ..., segment_count = 12) {
  if (!is_curved) {
    mapping <- ggplot2::aes(xend = .data$xend, yend = .data$yend, !!!mapping)
    return(ggplot2::geom_segment(mapping, links, ...))
  }
  links$link <- seq_len(nrow(links))
  points <- links[rep(links$link, each = segment_count + 1), ]
  points[c("x", "y")] <- compute_curve_points(points, 0:segment_count / segment_count)
  ggplot2::geom_path(ggplot2::aes(group = .data$link, !!!mapping), points, ...)
}

# An arrowhead spans the curve parameters `t_range`, where no vertex covers it at any figure size.
build_arrow_layer <- function(mapping, links, size_factor, ..., t_range = c(0.61, 0.62)) {
  links[c("x", "y", "xend", "yend")] <- cbind(
    compute_curve_points(links, t_range[1]), compute_curve_points(links, t_range[2])
  )
  arrow <- ggplot2::arrow(angle = 20, ggplot2::unit(5 * size_factor, "pt"), type = "closed")
  build_line_layer(mapping, links, FALSE, arrow = arrow, linewidth = 0.2, show.legend = FALSE, ...)
}

# The colour and line type scales of `change`, which share one legend.
build_change_scales <- function() {
  linetypes <- c(kept = "solid", added = "solid", removed = "31", filled = "12")
  list(
    ggplot2::scale_colour_manual(
      NULL,
      values = change_colours, breaks = names(change_labels), labels = change_labels,
      guide = ggplot2::guide_legend(order = 1, override.aes = list(linewidth = 0.8, alpha = 1))
    ),
    ggplot2::scale_linetype_manual(
      NULL,
      values = linetypes, breaks = names(change_labels), labels = change_labels,
      guide = ggplot2::guide_legend(order = 1)
    )
  )
}
