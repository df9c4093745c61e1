#' @rdname kernel_robustness
#' @param object,x A result of `kernel_robustness()`.
#' @exportS3Method ggplot2::autoplot
autoplot.kernel_robustness <- function(object, ...) { # nolint: object_name. A ggplot2 method.
  groups <- split(as.data.frame(object), object[c("kernel", "noise")], drop = TRUE)
  means <- do.call(rbind, lapply(groups, function(rows) {
    accuracy_sd <- if (nrow(rows) > 1) stats::sd(rows$accuracy) else 0
    data.frame(rows[1, c("kernel", "noise")], accuracy = mean(rows$accuracy), spread = accuracy_sd)
  }))
  repeat_count <- length(unique(object$repetition))
  format_tick <- function(fraction) paste0(signif(100 * fraction, 3), "%")
  colours <- stats::setNames(series_colours[1:2], c("GraphHopper", "Weisfeiler-Lehman"))
  ggplot2::ggplot(means, ggplot2::aes(.data$noise, .data$accuracy, group = .data$kernel)) +
    ggplot2::geom_hline(
      yintercept = object$baseline[1], linetype = "dashed", colour = plot_colours[["muted"]]
    ) +
    ggplot2::geom_ribbon(ggplot2::aes(
      ymin = pmax(.data$accuracy - .data$spread, 0), ymax = pmin(.data$accuracy + .data$spread, 1),
      fill = .data$kernel
    ), alpha = 0.15) +
    ggplot2::geom_line(ggplot2::aes(colour = .data$kernel), linewidth = 0.8) +
    ggplot2::geom_point(ggplot2::aes(colour = .data$kernel, shape = .data$kernel), size = 2.5) +
    ggplot2::scale_colour_manual(values = colours, aesthetics = c("colour", "fill")) +
    ggplot2::scale_x_continuous(labels = format_tick) +
    ggplot2::scale_y_continuous(labels = format_tick) +
    ggplot2::labs(
      title = "How much accuracy is lost to random vertices?",
      subtitle = if (repeat_count > 1) {
        paste("Mean and standard deviation of", repeat_count, "repeats")
      },
      caption = "Dashed line: always guessing the largest class",
      x = "Vertices added to each graph", y = "Graphs classified correctly",
      colour = NULL, fill = NULL, shape = NULL
    ) +
    make_plot_theme()
}

#' @rdname kernel_robustness
#' @export
plot.kernel_robustness <- function(x, ...) {
  draw_plot(x, ...)
}
