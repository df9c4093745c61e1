# The style of all plots. The colours differ in lightness as well as hue, and every colour encoding
# is paired with a line type or a shape, for colour-blind readers and greyscale printing.

plot_colours <- c(
  ink = "#22262B", muted = "#666D75", light_grey = "#A9B0B8", grid = "#E9ECEF",
  blue = "#005A9C", light_blue = "#A6CEE8", orange = "#E66100",
  green = "#009E73", purple = "#CC79A7", yellow = "#E6B400", light_yellow = "#F5E5AE"
)

# Colours and line types for up to six series, such as models or kernels.
series_colours <- unname(plot_colours[c("blue", "orange", "green", "purple", "yellow", "ink")])
series_linetypes <- c("solid", "42", "12", "4212", "82", "22")

# The colour and legend label of each value of a link's `change`.
change_colours <- c(
  kept = plot_colours[["light_grey"]], added = plot_colours[["blue"]],
  removed = plot_colours[["orange"]], filled = plot_colours[["green"]]
)
change_labels <- c(
  kept = "Observed and kept", added = "Added: predicted", removed = "Removed: unexpected",
  filled = "Filled in: not observed"
)

make_plot_theme <- function() {
  muted <- plot_colours[["muted"]]
  ggplot2::theme_minimal(base_size = 10) + ggplot2::theme(
    text = ggplot2::element_text(colour = plot_colours[["ink"]]),
    plot.title = ggplot2::element_text(face = "bold", size = 12),
    plot.subtitle = ggplot2::element_text(colour = muted, lineheight = 1.1),
    plot.caption = ggplot2::element_text(colour = muted, hjust = 0, lineheight = 1.1),
    plot.title.position = "plot",
    plot.caption.position = "plot",
    plot.background = ggplot2::element_rect(fill = "white", colour = NA),
    plot.margin = ggplot2::margin(8, 10, 6, 8),
    panel.grid.major = ggplot2::element_line(colour = plot_colours[["grid"]], linewidth = 0.4),
    panel.grid.minor = ggplot2::element_blank(),
    strip.text = ggplot2::element_text(face = "bold", size = 10, hjust = 0),
    legend.position = "bottom",
    legend.title = ggplot2::element_blank(),
    legend.text = ggplot2::element_text(margin = ggplot2::margin(r = 6, l = 2)),
    legend.margin = ggplot2::margin(0, 0, 0, 0),
    legend.key.width = ggplot2::unit(22, "pt")
  )
}

build_stacked_legend_theme <- function() {
  ggplot2::theme(legend.box = "vertical", legend.spacing.y = ggplot2::unit(2, "pt"))
}

build_blank_plot <- function(title) {
  ggplot2::ggplot() +
    ggplot2::labs(title = title) +
    make_plot_theme()
}

# Maps `count` from the interval `counts` to the interval `values`, linearly on log-log axes. A
# `count` outside the interval is clamped.
interpolate_by_count <- function(count, counts, values) {
  fraction <- min(max(log(max(count, 1) / counts[1]) / log(counts[2] / counts[1]), 0), 1)
  values[1] * (values[2] / values[1])^fraction
}

# Joins and wraps strings. A subtitle of the default `width`, in characters, fits 7 inches.
wrap_plot_text <- function(..., width = 88) {
  paste(strwrap(paste(c(...), collapse = " "), width), collapse = "\n")
}

# The same for the smaller font of a caption, or NULL without any strings.
wrap_caption <- function(..., width = 112) {
  if (length(c(...)) > 0) wrap_plot_text(..., width = width)
}

compute_integer_breaks <- function(limits) {
  unique(round(pretty(limits)))
}

# The body of every plot() method. It prints explicitly, so that it also draws in a loop or script.
draw_plot <- function(x, ...) {
  plot <- ggplot2::autoplot(x, ...)
  print(plot)
  invisible(plot)
}
