#' Plot the score against the budget
#'
#' Shows the marginal gain of each flip. A steep rise is a pattern that a few flips reveal; where
#' the curve is straight, every flip gains the same.
#'
#' Isolating vertices always adds symmetry, since isolated vertices are interchangeable. Where a
#' schema does so, a second curve shows its score without that term. There are three baselines: no
#' noise; all noise, which is the schema without links; and random noise, the mean of five draws
#' that add and remove as many links as the best schema does.
#'
#' @param object,x A result of [scheno_path()].
#' @param ... Must be empty.
#' @return A ggplot, which `plot()` draws and returns invisibly.
#' @examples
#' set.seed(1)
#' plot(scheno_path(igraph::make_graph("Zachary"), effort = 0.1, keep_linked = FALSE))
#' @exportS3Method ggplot2::autoplot
autoplot.scheno_path <- function(object, ...) { # nolint: object_name. A method for ggplot2.
  rlang::check_dots_empty()
  steps <- as.data.frame(object)
  budgets <- union(steps$flips, object$settings$max_flips)
  best_steps <- steps[findInterval(budgets, steps$flips), ]
  observed_score <- steps$score[1] - steps$gain[1]
  is_short_path <- max(budgets) < count_links(object$graph)
  is_empty_off_scale <- is_short_path &&
    abs(object$empty_score - observed_score) > max_empty_gain_ratio * max(steps$gain)
  isolate_bits <- pmax(best_steps$isolate_bits, 0)
  curves <- stats::setNames(
    list(best_steps$score, best_steps$score - isolate_bits, observed_score, object$empty_score),
    names(path_styles)[1:4]
  )
  is_drawn <- c(TRUE, any(isolate_bits > 1e-9), TRUE, !is_empty_off_scale)
  scores <- rbind(build_series_table(budgets, curves[is_drawn]), score_random_noise(object, steps))
  legend <- ggplot2::guide_legend(nrow = if (nlevels(scores$series) > 4) 2 else 1)
  plot_series(scores, path_styles, step_series = names(path_styles)[1:2]) +
    ggplot2::guides(colour = legend, linetype = legend) +
    ggplot2::labs(
      title = "What does each flip buy?", x = "Budget (flips)", y = "Score (bits)",
      subtitle = sprintf(
        "From %s bits as observed to %s with %s.", format_bits(observed_score),
        format_bits(max(steps$score)), format_quantity(max(steps$flips), "flip")
      ),
      caption = wrap_caption(
        if (is_empty_off_scale) {
          paste("Off the scale, all noise scores", format_bits(object$empty_score), "bits.")
        },
        if (has_unobserved_pairs(object$graph)) "Only the best schema fills in unobserved pairs.",
        if (!is.na(object$stopped)) format_search_note(object)
      )
    )
}

# A path whose budget is below the link count omits the empty schema's line if its absolute gain
# exceeds this multiple of the path's largest gain, since it would dominate the y axis.
max_empty_gain_ratio <- 5

# The index of each series in `series_colours` and `series_linetypes`.
path_styles <- c(
  "Best schema" = 1, "Less its gain from cutting off vertices" = 2, "No noise" = 3,
  "All noise" = 6, "Random noise" = 4
)

#' @rdname autoplot.scheno_path
#' @export
plot.scheno_path <- function(x, ...) {
  draw_plot(x, ...)
}

# The mean score of `draw_count` random noise sets at up to `max_steps` evenly spaced `steps`. The
# seed is fixed, so the result is deterministic and the caller's random number state is unchanged.
score_random_noise <- function(path, steps, draw_count = 5, max_steps = 12) {
  budgets <- seq(min(steps$flips), max(steps$flips), length.out = max_steps)
  steps <- steps[unique(findInterval(budgets, steps$flips)), ]
  rows <- steps[rep(seq_len(nrow(steps)), each = draw_count), ]
  noise <- withr::with_seed(1, Map(make_flip_sampler(path$graph), rows$removed, rows$added))
  # Without `layers = FALSE`, the signs of a pooled graph would become layers again.
  scores <- scheno_score(
    path$graph, noise,
    p = path$settings$p, types = path$settings$types, layers = if (!is_layered(path$graph)) FALSE
  )$score
  build_series_table(steps$flips, list("Random noise" = colMeans(matrix(scores, draw_count))))
}
