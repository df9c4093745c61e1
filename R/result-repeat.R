# repeat_search() on a null or resampled `graph`, whose linked vertices can differ from the fit's.
repeat_adapted_search <- function(fit, graph, ...) {
  if (!is.null(fit$settings$role_count)) {
    fit$settings["role_count"] <-
      list(clamp_role_count(fit$settings$role_count, graph, fit$settings$types))
  }
  stop_if_interrupted(repeat_search(fit, graph, ...))
}

# The value nearest to `role_count` that check_role_count() accepts, or NULL without links.
clamp_role_count <- function(role_count, graph, types) {
  observed <- new_observed_graph(graph, types)
  vertex_types <- cbind(observed$types, observed$sides)[can_have_role(graph), , drop = FALSE]
  if (nrow(vertex_types) > 0) {
    min(max(role_count, nrow(unique(vertex_types))), nrow(vertex_types))
  }
}
