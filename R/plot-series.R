# Converts the named list `scores`, each of length 1 or the length of `x`, to a long table.
build_series_table <- function(x, scores) {
  data.frame(
    x = x, y = unlist(lapply(scores, rep_len, length(x)), use.names = FALSE),
    series = factor(rep(names(scores), each = length(x)), names(scores))
  )
}

# `style_indices` maps each series to an index of `series_colours` and `series_linetypes`. Those
# named in `step_series` are drawn as step functions.
plot_series <- function(scores, style_indices, step_series = character()) {
  is_line <- has_duplicate(scores$series)
  is_step <- scores$series %in% step_series
  legend_series <- intersect(names(style_indices), scores$series)
  # The negated group draws the first series last, and so on top.
  mapping <- ggplot2::aes(
    .data$x, .data$y,
    colour = .data$series, linetype = .data$series, group = -as.integer(.data$series)
  )
  build_scale <- function(new_scale, values) {
    values <- stats::setNames(values[style_indices], names(style_indices))
    new_scale(NULL, values = values, limits = legend_series)
  }
  ggplot2::ggplot(scores, mapping) +
    ggplot2::geom_line(data = scores[is_line & !is_step, ], linewidth = 0.6) +
    (if (any(is_line & is_step)) ggplot2::geom_step(data = scores[is_step, ], linewidth = 0.8)) +
    (if (!all(is_line)) ggplot2::geom_point(data = scores[!is_line, ])) +
    build_scale(ggplot2::scale_colour_manual, series_colours) +
    build_scale(ggplot2::scale_linetype_manual, series_linetypes) +
    ggplot2::scale_x_continuous(breaks = compute_integer_breaks, labels = format_count) +
    ggplot2::scale_y_continuous(labels = format_count) +
    make_plot_theme()
}
