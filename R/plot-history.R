plot_history <- function(fit, call = caller_env()) {
  history <- fit$history
  if (is.null(history)) {
    cli::cli_abort(c(
      "{.code type = \"history\"} requires a result of {.fn scheno_ga}.",
      x = "{.arg object} is a result of {.fn {fit$method}}.",
      i = "For the score at each budget, plot a result of {.fn scheno_path}."
    ), call = call)
  }
  if (nrow(history) == 0) {
    return(build_blank_plot("The search ended before its first generation"))
  }
  scores <- build_series_table(history$generation, list(
    "Best" = history$best, "Mean of the population" = history$mean,
    "No noise" = fit$score - fit$terms$gain
  ))
  best_generation <- history$generation[which.max(history$best > max(history$best) - 1e-9)]
  plot_series(scores, stats::setNames(1:3, levels(scores$series))) + ggplot2::labs(
    title = "Has the search settled?", x = "Generation", y = "Score (bits)",
    subtitle = sprintf(
      "The best score, %s bits with %s, came in generation %s of %s.",
      format_bits(fit$score), format_quantity(nrow(fit$flips), "flip"),
      format_count(best_generation), format_count(nrow(history))
    )
  )
}
