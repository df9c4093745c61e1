# The class of each vertex in each of `partitions`: "role"; "orbit" and "twin_class" in the schema;
# and "observed_orbit" in the graph. The sides of a bipartite graph are always those of the data.
find_fit_partitions <- function(fit, partitions, call = caller_env()) {
  # With a budget, the roles are the schema's twin classes.
  sources <- if (is_inferred(fit)) partitions else sub("^role$", "twin_class", partitions)
  computed_names <- setdiff(sources, "role")
  classes <- list(role = fit[["roles"]]$role)
  if (length(computed_names) > 0) {
    model <- new_fit_model(fit, call = call)
    runtime <- new_runtime("Finding roles", 1, call = call)
    representatives <- core_find_vertex_classes(
      model, get_schema_changes(fit), computed_names, runtime
    )
    graphs <- list(orbit = fit$schema, twin_class = fit$schema, observed_orbit = fit$graph)
    classes[computed_names] <- Map(number_classes, representatives, graphs[computed_names])
  }
  stats::setNames(classes[sources], partitions)
}

find_fit_classes <- function(fit, partition = "role", call = caller_env()) {
  find_fit_partitions(fit, partition, call)[[1]]
}

# The observed graph of `fit` with the engine's settings; see src/glue_score.h.
new_fit_model <- function(fit, use_weights = FALSE, call = caller_env()) {
  observed <- new_observed_graph(fit$graph, fit$settings$types, use_weights, call)
  c(observed, get_engine_settings(call = call))
}

# Numbers the classes from the largest, with NA for the isolated vertices of `graph`.
number_classes <- function(representatives, graph) {
  number_by_size(replace(representatives, is_isolated(graph), NA))
}

# Numbers the classes from the largest. `classes` are integers up to their length, or NA.
number_by_size <- function(classes) {
  match(classes, order(-tabulate(classes, length(classes))))
}

# Any class labels as integers up to their length, with a class of its own for each NA.
as_class_codes <- function(labels) {
  replace(match(labels, labels), is.na(labels), which(is.na(labels)))
}
