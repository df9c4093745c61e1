#' @exportS3Method ggplot2::autoplot
autoplot.scheno_test <- function(object, ...) { # nolint: object_name. A method for ggplot2.
  labels <- unname(get_test_labels(object))
  pivot_terms <- function(terms) {
    part <- factor(rep(labels, each = nrow(terms)), labels)
    data.frame(part, value = round(unlist(terms, use.names = FALSE), 6))
  }
  # The columns of an inferred fit's test have different units.
  has_one_unit <- !is_inference_test(object)
  ggplot2::ggplot(pivot_terms(object$nulls), ggplot2::aes(.data$value)) +
    ggplot2::geom_histogram(ggplot2::aes(fill = "Null graphs"), bins = 60) +
    ggplot2::geom_vline(
      ggplot2::aes(xintercept = .data$value, colour = "The data"),
      pivot_terms(object$observed),
      linewidth = 1
    ) +
    ggplot2::facet_wrap("part", ncol = 1, scales = if (has_one_unit) "free_y" else "free") +
    (if (!has_one_unit) {
      list(
        ggplot2::expand_limits(x = 0:1),
        ggplot2::scale_x_continuous(breaks = compute_integer_breaks)
      )
    }) +
    ggplot2::scale_fill_manual(NULL, values = plot_colours[["light_grey"]]) +
    ggplot2::scale_colour_manual(NULL, values = plot_colours[["blue"]]) +
    ggplot2::scale_y_continuous(breaks = function(limits) unique(floor(pretty(c(0, limits), 3)))) +
    ggplot2::labs(
      title = paste("Is the graph more", get_tested_property(object), "than chance?"),
      subtitle = paste0("p = ", format_p_value(object), " against ", describe_nulls(object)),
      caption = if (has_one_unit) {
        "Score = own symmetry + the search's gain"
      } else {
        "The test is of the bits saved against a random graph. Finding nothing saves none."
      },
      x = if (has_one_unit) "Bits", y = "Null graphs"
    ) +
    make_plot_theme()
}

is_inference_test <- function(test) {
  names(test$observed)[1] == "bits_saved"
}

get_tested_property <- function(test) {
  if (is_inference_test(test)) "structured" else "symmetric"
}

#' @export
plot.scheno_test <- function(x, ...) {
  draw_plot(x, ...)
}
