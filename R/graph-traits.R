max_trait_count <- 20

# The argument `traits`: NULL, or distinct names of vertex attributes that can be traits.
check_traits <- function(traits, graph, call = caller_env()) {
  if (is.null(traits) || identical(traits, character())) {
    return(NULL)
  }
  if (!is.character(traits) || anyNA(traits) || length(traits) > max_trait_count) {
    expected <- paste("the names of at most", max_trait_count, "vertex attributes")
    abort_argument(traits, expected, "traits", call)
  }
  attributes <- igraph::vertex_attr(graph)
  unknown_names <- setdiff(traits, names(attributes))
  if (length(unknown_names) > 0) {
    cli::cli_abort(c(
      "{.arg traits} names {.val {unknown_names}}, which {?is not a vertex attribute/are not vertex
       attributes} of {.arg graph}.",
      i = if (length(attributes) > 0) "It has {.val {names(attributes)}}."
    ), call = call)
  }
  for (trait in traits) {
    check_trait_values(attributes[[trait]], trait, get_vertex_labels(graph), "graph", call)
  }
  unique(traits)
}

check_trait_values <- function(values, trait, labels, arg, call) {
  if (!is.atomic(values) || is.complex(values) || !is.null(dim(values))) {
    cli::cli_abort(
      "The trait {.field {trait}} of {.arg {arg}} must be numbers or categories, not
       {.obj_type_friendly {values}}.",
      call = call
    )
  }
  index <- which(is.infinite(values))[1]
  if (!is.na(index)) {
    cli::cli_abort(
      "The trait {.field {trait}} of {.arg {arg}} must be finite or {.code NA}, but is
       {values[index]} for {.val {labels[index]}}.",
      call = call
    )
  }
}

# A Trait of src/core/prediction/trait_features.h, from the `values` of the graph's vertices and
# the `new_values`. Numbers that are not negative and span `min_log_range` become logarithms.
encode_trait <- function(values, new_values = NULL, min_log_range = 100) {
  if (!is.numeric(values)) {
    labels <- c(as.character(values), as.character(new_values))
    return(list(values = match(labels, unique(labels), incomparables = NA), is_numeric = FALSE))
  }
  numbers <- c(as.double(values), as.double(new_values))
  positive_values <- values[which(values > 0)]
  min_positive <- min(positive_values, Inf)
  if (all(values >= 0, na.rm = TRUE) && max(positive_values, 0) >= min_log_range * min_positive) {
    numbers <- log(replace(numbers, which(numbers <= 0), min_positive / 10))
  }
  known_numbers <- numbers[seq_along(values)]
  scale <- stats::sd(known_numbers, na.rm = TRUE)
  numbers <- (numbers - mean(known_numbers, na.rm = TRUE)) / if (isTRUE(scale > 0)) scale else 1
  # The limit keeps a square finite in single precision.
  list(values = pmin(pmax(numbers, -100), 100), is_numeric = TRUE)
}
