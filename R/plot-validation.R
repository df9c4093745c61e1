#' @rdname scheno_validate
#' @exportS3Method ggplot2::autoplot
autoplot.scheno_validation <- function(object, ...) { # nolint: object_name. A method for ggplot2.
  bins <- object$calibration
  link_counts <- bins$pairs * bins$frequency
  # Jeffreys' interval for a proportion.
  compute_limit <- function(level) {
    stats::qbeta(level, link_counts + 0.5, bins$pairs - link_counts + 0.5)
  }
  bins$lower <- pmin(bins$frequency, compute_limit(0.025))
  bins$upper <- pmax(bins$frequency, compute_limit(0.975))
  ggplot2::ggplot(bins, ggplot2::aes(.data$probability, .data$frequency)) +
    ggplot2::geom_abline(colour = plot_colours[["muted"]], linetype = "42") +
    ggplot2::geom_pointrange(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
      colour = plot_colours[["blue"]]
    ) +
    ggplot2::coord_cartesian(xlim = 0:1, ylim = 0:1) +
    ggplot2::labs(
      title = "Do predicted links turn out to be links?",
      subtitle = paste0(
        format_quantity(object$link_count, "held-out link"), ": ", format_validation_figures(object)
      ),
      caption = "On the dashed line, a probability equals the frequency. Bars are 95% intervals.",
      x = "Predicted probability of held-out pairs", y = "Share that are links"
    ) +
    make_plot_theme()
}

#' @rdname scheno_validate
#' @export
plot.scheno_validation <- function(x, ...) {
  draw_plot(x, ...)
}
