random_noise_label <- "As much random noise (mean, 2 SD)"

#' @exportS3Method ggplot2::autoplot
autoplot.scheno_compare <- function(object, ...) { # nolint: object_name. A method for ggplot2.
  rows <- as.data.frame(object)
  labels <- paste0(rows$model, "\n+", format_count(rows$added), " / -", format_count(rows$removed))
  rows$label <- factor(labels, rev(labels))
  fill_labels <- c("Gain", "Isolated vertices' part")
  ggplot2::ggplot(rows, ggplot2::aes(y = .data$label)) +
    ggplot2::geom_col(ggplot2::aes(.data$gain, fill = fill_labels[1]), width = 0.6) +
    ggplot2::geom_col(ggplot2::aes(.data$isolate_bits, fill = fill_labels[2]), width = 0.25) +
    ggplot2::geom_vline(xintercept = 0, colour = plot_colours[["muted"]]) +
    ggplot2::geom_pointrange(
      ggplot2::aes(
        .data$random_gain,
        xmin = .data$random_gain - 2 * .data$random_sd,
        xmax = .data$random_gain + 2 * .data$random_sd, colour = random_noise_label
      ),
      shape = 23, fill = "white", size = 0.5, linewidth = 0.7, key_glyph = "point"
    ) +
    ggplot2::geom_vline(
      xintercept = rows$all_noise[1] - rows$score[1] + rows$gain[1],
      colour = plot_colours[["muted"]], linetype = "42"
    ) +
    ggplot2::scale_fill_manual(values = unname(plot_colours[c("light_blue", "blue")])) +
    ggplot2::scale_colour_manual(values = plot_colours[["orange"]]) +
    ggplot2::scale_x_continuous(labels = format_count) +
    ggplot2::guides(
      fill = ggplot2::guide_legend(order = 1),
      colour = ggplot2::guide_legend(order = 2, override.aes = list(size = 2.5))
    ) +
    ggplot2::labs(
      title = "Which models beat random noise?",
      subtitle = "A model has found structure if its bar ends to the right of its diamond.",
      caption = "Under each name: links added / removed. Dashed line: the schema with no links.",
      x = "Gain over the graph as it is (bits)", y = NULL
    ) +
    make_plot_theme() +
    ggplot2::theme(panel.grid.major.y = ggplot2::element_blank())
}

#' @export
plot.scheno_compare <- function(x, ...) {
  draw_plot(x, ...)
}

#' @exportS3Method ggplot2::autoplot
autoplot.scheno_sweep <- function(object, ...) { # nolint: object_name. A method for ggplot2.
  rows <- as.data.frame(object)
  series <- c("Top of the ranking", random_noise_label)
  curves <- data.frame(
    share = rows$share, gain = c(rows$gain, rows$random_gain),
    series = factor(rep(series, each = nrow(rows)), series)
  )
  ggplot2::ggplot(curves, ggplot2::aes(.data$share)) +
    ggplot2::geom_hline(yintercept = 0, colour = plot_colours[["muted"]]) +
    ggplot2::geom_ribbon(
      ggplot2::aes(
        ymin = .data$random_gain - 2 * .data$random_sd,
        ymax = .data$random_gain + 2 * .data$random_sd
      ),
      rows,
      fill = plot_colours[["orange"]], alpha = 0.2
    ) +
    ggplot2::geom_line(
      ggplot2::aes(y = .data$gain, colour = .data$series, linetype = .data$series),
      linewidth = 0.8
    ) +
    ggplot2::scale_colour_manual(values = series_colours) +
    ggplot2::scale_linetype_manual(values = series_linetypes) +
    ggplot2::scale_y_continuous(labels = format_count) +
    ggplot2::labs(
      title = "Does the ranking beat random noise?",
      subtitle = "Where its line is the higher, the top pairs make a better schema than chance.",
      x = "Links in the schema, as a multiple of the graph's",
      y = "Gain over the graph as it is (bits)"
    ) +
    make_plot_theme()
}

#' @export
plot.scheno_sweep <- function(x, ...) {
  draw_plot(x, ...)
}
