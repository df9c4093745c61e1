# Converts lists of graphs to the argument of as_graph_collection() in src/kernels.cpp. A collection
# can have thousands of small graphs, so each check is vectorised over the graphs, and the name of
# an invalid graph is computed only for the error.

max_gram_entry_count <- 1e9
max_feature_magnitude <- 1e50
max_length_ratio <- 1e12

# Returns a list of igraph graphs.
check_collection <- function(graphs, arg = caller_arg(graphs), call = caller_env()) {
  if (!is.list(graphs) || igraph::is_igraph(graphs) || is.data.frame(graphs) ||
        length(graphs) == 0) {
    abort_argument(graphs, "a list of one or more graphs", arg, call)
  }
  for (i in which(!vapply(graphs, inherits, NA, "igraph"))) {
    graphs[[i]] <- check_graph(graphs[[i]], arg = format_element_name(graphs, i, arg), call = call)
  }
  graphs
}

# The R expression for element `index` of `graphs`: graphs[[3]] or graphs[["Ythan"]].
format_element_name <- function(graphs, index, arg) {
  name <- rlang::names2(graphs)[index]
  is_unique <- nzchar(name) && sum(rlang::names2(graphs) == name) == 1
  paste0(arg, "[[", if (is_unique) encodeString(name, quote = '"') else index, "]]")
}

# Concatenates `graphs` and `newdata`.
join_collections <- function(graphs, newdata, call) {
  graphs <- check_collection(graphs, "graphs", call)
  if (igraph::is_igraph(newdata)) {
    newdata <- list(newdata)
  }
  if (!is.null(newdata)) {
    newdata <- check_collection(newdata, "newdata", call)
  }
  row_graphs <- newdata %||% graphs
  if (as.double(length(row_graphs)) * length(graphs) > max_gram_entry_count) {
    cli::cli_abort(c(
      "The Gram matrix of {.arg graphs} must have at most {format_count(max_gram_entry_count)}
       entries, not {format_count(length(row_graphs))} by {format_count(length(graphs))}.",
      i = "Use {.arg newdata} to compute the rows in batches."
    ), call = call)
  }
  format_graph_name <- function(index) {
    if (index > length(graphs)) {
      return(format_element_name(newdata, index - length(graphs), "newdata"))
    }
    format_element_name(graphs, index, "graphs")
  }
  all_graphs <- unname(c(graphs, newdata))
  core_graphs <- lapply(seq_along(all_graphs), function(i) {
    as_core_graph(all_graphs[[i]], format_graph_name(i), call)
  })
  has_names <- !is.null(names(row_graphs)) || !is.null(names(graphs))
  list(
    graphs = all_graphs, core_graphs = core_graphs, column_count = length(graphs),
    vertex_counts = vapply(core_graphs, `[[`, 0, "vertex_count"),
    dimnames = if (has_names) list(names(row_graphs), names(graphs)),
    format_graph_name = format_graph_name, call = call
  )
}

# Raises an error if `is_invalid` is TRUE for a graph of `collection`. In `message`, {graph_index}
# and {graph_name} refer to the first such graph.
check_each_graph <- function(collection, is_invalid, message, env = caller_env()) {
  if (any(is_invalid)) {
    index <- which(is_invalid)[1]
    env <- rlang::env(env, graph_index = index, graph_name = collection$format_graph_name(index))
    cli::cli_abort(message, call = collection$call, .envir = env)
  }
}

new_kernel_input <- function(graphs, newdata, labels, features = NULL, lengths = NULL,
                             call = caller_env()) {
  collection <- join_collections(graphs, newdata, call)
  is_directed <- vapply(collection$core_graphs, `[[`, NA, "is_directed")
  check_each_graph(collection, is_directed != is_directed[1], c(
    "The graphs must be all directed or all undirected.",
    x = "{.code {graph_name}} is {if (is_directed[1]) 'undirected' else 'directed'}, but
         {.code {collection$format_graph_name(1)}} is not."
  ))
  attributes <- lapply(collection$graphs, igraph::vertex_attr)
  list(
    graphs = collection$core_graphs, column_count = collection$column_count,
    dimnames = collection$dimnames, format_graph_name = collection$format_graph_name,
    labels = encode_vertex_labels(collection, attributes, labels),
    features = build_feature_matrix(collection, attributes, features),
    lengths = compute_relative_lengths(collection, lengths)
  )
}

# The name of the attribute with the vertex labels, NULL for degrees, or FALSE for equal labels.
resolve_label_attribute <- function(labels, attributes, call) {
  if (is.null(labels)) {
    labelled_index <- Position(function(columns) length(columns[["label"]]) > 0, attributes)
    return(if (!is.na(labelled_index)) "label")
  }
  if (!rlang::is_string(labels) && !isFALSE(labels)) {
    abort_argument(labels, "the name of a vertex attribute, NULL or FALSE", "labels", call)
  }
  labels
}

# The vertex attribute `name` of each graph. `arg` is the argument that selects it.
get_attribute_columns <- function(collection, attributes, name, arg) {
  columns <- lapply(attributes, `[[`, name)
  check_each_graph(
    collection, lengths(columns) != collection$vertex_counts,
    "{.code {graph_name}} has no vertex attribute {.val {name}} for {.arg {arg}}."
  )
  columns
}

# An integer code for each vertex. For an empty vector, the core uses the degrees.
encode_vertex_labels <- function(collection, attributes, labels) {
  name <- resolve_label_attribute(labels, attributes, collection$call)
  if (!is.character(name)) {
    return(integer(if (isFALSE(name)) sum(collection$vertex_counts) else 0))
  }
  columns <- get_attribute_columns(collection, attributes, name, "labels")
  is_invalid <- vapply(columns, function(column) is.list(column) || anyNA(column), NA)
  check_each_graph(collection, is_invalid & collection$vertex_counts > 0, c(
    "{.arg labels} attribute {.val {name}} must have one non-missing value for each vertex.",
    x = "In {.code {graph_name}} it
         {if (is.list(columns[[graph_index]])) 'is a list' else 'has the value NA'}."
  ))
  is_factor <- vapply(columns, is.factor, NA)
  columns[is_factor] <- lapply(columns[is_factor], as.character)
  values <- unlist(columns, use.names = FALSE)
  match(values, unique(values))
}

# A row for each feature dimension and a column for each vertex.
build_feature_matrix <- function(collection, attributes, features) {
  if (!is.null(features) && (!is.character(features) || anyNA(features))) {
    abort_argument(features, "the names of vertex attributes, or NULL", "features", collection$call)
  }
  blocks <- lapply(features, build_feature_rows, collection = collection, attributes = attributes)
  do.call(rbind, c(list(matrix(0, 0, sum(collection$vertex_counts))), blocks))
}

build_feature_rows <- function(name, collection, attributes) {
  columns <- get_attribute_columns(collection, attributes, name, "features")
  values <- lapply(columns, unlist, recursive = FALSE, use.names = FALSE)
  is_valid <- function(x) is.numeric(x) && !anyNA(x) && all(abs(x) <= max_feature_magnitude)
  check_each_graph(collection, !vapply(values, is_valid, NA) & collection$vertex_counts > 0, c(
    "{.arg features} attribute {.val {name}} must be numeric, non-missing and at most
     {max_feature_magnitude} in absolute value.",
    x = "{.code {graph_name}} has {format_invalid_value(values[[graph_index]], is_valid)}."
  ))
  dimensions <- lapply(columns, lengths, use.names = FALSE)
  dimension <- c(unlist(dimensions), 0)[1]
  check_each_graph(collection, vapply(dimensions, function(x) any(x != dimension), NA), c(
    "{.arg features} attribute {.val {name}} must have the same length at every vertex.",
    x = "It has length {dimension} at the first vertex, and
         {setdiff(dimensions[[graph_index]], dimension)[1]} at a vertex of {.code {graph_name}}."
  ))
  matrix(as.double(unlist(values)), dimension, sum(collection$vertex_counts))
}

# The first of `values` that fails `is_valid`, or their type if they are not numeric.
format_invalid_value <- function(values, is_valid) {
  if (!is.numeric(values)) {
    return(cli::format_inline("{.obj_type_friendly {values}}"))
  }
  paste("the value", Find(Negate(is_valid), values))
}

# Divides the edge attribute `name` by its maximum in each graph. Shortest paths depend only on the
# ratios, and sums of the scaled lengths cannot overflow.
compute_relative_lengths <- function(collection, name) {
  if (is.null(name)) {
    return(double())
  }
  check_string(name, "lengths", collection$call)
  columns <- lapply(collection$graphs, function(graph) igraph::edge_attr(graph)[[name]])
  edge_counts <- vapply(collection$core_graphs, function(graph) nrow(graph$edges), 0)
  check_each_graph(
    collection, lengths(columns) != edge_counts,
    "{.code {graph_name}} has no edge attribute {.val {name}} for {.arg lengths}."
  )
  columns[edge_counts == 0] <- list(1)
  is_valid <- function(x) is.numeric(x) && all(is.finite(x) & x > 0)
  check_each_graph(collection, !vapply(columns, is_valid, NA), c(
    "{.arg lengths} attribute {.val {name}} must be numeric, finite and positive.",
    x = "{.code {graph_name}} has {format_invalid_value(columns[[graph_index]], is_valid)}."
  ))
  ratios <- vapply(columns, function(x) max(x) / min(x), 0)
  check_each_graph(collection, ratios > max_length_ratio, c(
    "{.arg lengths} attribute {.val {name}} must vary by a factor of at most {max_length_ratio}.",
    x = "In {.code {graph_name}} the factor is {signif(ratios[graph_index], 3)}."
  ))
  as.double(unlist(lapply(columns[edge_counts > 0], function(x) x / max(x))))
}
