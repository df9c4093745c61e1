# Evenly spaced samples of `fit`, each with its `roles` and a row of `parameters` for each layer.
# They are at most `max_sample_count`, and fewer if they would have over `max_total_size` links.
select_role_samples <- function(fit, max_sample_count = 12, max_total_size = 2e5) {
  samples <- fit[["samples"]]
  if (is.null(samples)) {
    return(list())
  }
  stored_count <- ncol(samples$roles)
  sample_count <- min(
    max_sample_count, stored_count, ceiling(max_total_size / igraph::ecount(fit$graph))
  )
  layers <- samples[["layers"]] %||% list(samples$parameters)
  lapply(ceiling(seq_len(sample_count) * stored_count / sample_count), function(column) {
    row <- as.integer(colnames(samples$roles)[column])
    parameters <- lapply(rlang::set_names(names(layers[[1]])), function(name) {
      vapply(layers, function(layer) as.double(layer[[name]][row]), 0)
    })
    parameters$concentration <- samples$parameters$concentration[row]
    list(roles = as_class_codes(samples$roles[, column]), parameters = parameters)
  })
}
