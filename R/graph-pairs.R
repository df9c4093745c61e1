# The argument `pairs` as an integer matrix with two columns of vertex indices and, in a layered
# graph, one of layer indices. A pair without a layer stands for every layer if `in_all_layers`, and
# otherwise must be a link in exactly one.
as_pair_matrix <- function(pairs, graph, arg = caller_arg(pairs), call = caller_env(),
                           in_all_layers = FALSE) {
  indices <- if (inherits(pairs, "scheno")) {
    convert_fit_to_pairs(pairs, graph, arg, call)
  } else {
    convert_to_pairs(pairs %||% matrix(integer(), 0, 2), graph, arg, call)
  }
  if (!is_layered(graph)) {
    return(indices)
  }
  has_layer <- !is.na(indices[, 3])
  if (all(has_layer)) {
    return(indices)
  }
  expanded <- repeat_in_layers(get_endpoints(indices)[!has_layer, , drop = FALSE], graph)
  if (in_all_layers) {
    return(rbind(indices[has_layer, , drop = FALSE], expanded))
  }
  is_link <- matrix(is_observed(graph, expanded), sum(!has_layer))
  check_unique_layers(rowSums(is_link), expanded, graph, arg, call)
  indices[!has_layer, 3] <- max.col(is_link, "first")
  indices
}

check_unique_layers <- function(layer_counts, pairs, graph, arg, call) {
  row <- which(layer_counts != 1)[1]
  if (!is.na(row)) {
    cli::cli_abort(c(
      "{.arg {arg}} needs a {.field layer} for the pair
       {.val {get_vertex_labels(graph)[pairs[row, 1:2]]}}.",
      i = "{.arg graph} has the layers {.val {get_layer_names(graph)}}; {.code layers = FALSE} pools
           them."
    ), call = call)
  }
}

# The flips and fills of `fit`.
convert_fit_to_pairs <- function(fit, graph, arg, call) {
  changes <- fit$noise
  if (NROW(fit[["fills"]]) > 0) {
    changes <- build_noise_graph(fit$graph, split_flips(fit$graph, get_schema_changes(fit)))
  }
  convert_to_pairs(changes, graph, arg, call)
}

# As as_pair_matrix(), with NA for a layer that is not given, and for vertices if `allows_na`.
convert_to_pairs <- function(pairs, graph, arg, call, allows_na = FALSE) {
  if (igraph::is_igraph(pairs)) {
    return(convert_graph_to_pairs(pairs, graph, arg, call))
  }
  layer_column <- find_layer_column(pairs, graph)
  if (is.na(layer_column) && !is_layered(graph)) {
    return(convert_table_to_pairs(pairs, graph, arg, call, allows_na))
  }
  pairs <- if (is.data.frame(pairs)) as.data.frame(pairs) else pairs
  has_column <- !is.na(layer_column)
  other_columns <- if (has_column) pairs[, -layer_column, drop = FALSE] else pairs
  endpoints <- convert_table_to_pairs(other_columns, graph, arg, call, allows_na)
  weights <- if ("weight" %in% colnames(pairs)) pairs[, "weight"]
  values <- select_signed_layers(if (has_column) pairs[, layer_column] else NA, weights, graph)
  is_named <- isTRUE(nzchar(colnames(pairs)[layer_column], keepNA = TRUE))
  are_indices <- is.numeric(pairs) & is.numeric(values) & !(is_named & has_numeric_layers(graph))
  layers <- rep_len(match_layers(values, graph, arg, call, are_indices), nrow(endpoints))
  if (is_layered(graph)) matrix(c(endpoints, layers), ncol = 3) else endpoints
}

# Whether the layers are named by numbers that could be taken for their indices.
has_numeric_layers <- function(graph) {
  layer_names <- get_layer_names(graph)
  all(grepl("^-?[0-9.]+$", layer_names)) && any(layer_names != seq_along(layer_names))
}

# The index of the column `layer`, of that named like the layers' edge attribute, or of the last of
# three. NA if there is none.
find_layer_column <- function(pairs, graph) {
  if (length(dim(pairs)) != 2) {
    return(NA)
  }
  column_indices <- match(c("layer", igraph::graph_attr(graph)[["layers"]]), colnames(pairs))
  is_unnamed_triple <- is_layered(graph) && ncol(pairs) == 3 &&
    !any(colnames(pairs) %in% c("change", "weight"))
  c(stats::na.omit(column_indices), if (is_unnamed_triple) 3L, NA)[1]
}

# `values` as indices into the layer names of `graph`. NA stays.
match_layers <- function(values, graph, arg, call, are_indices = FALSE) {
  layer_names <- get_layer_names(graph)
  indices <- match(as.character(values), if (are_indices) seq_along(layer_names) else layer_names)
  unknown_values <- unique(values[is.na(indices) & !is.na(values)])
  if (length(unknown_values) > 0) {
    cli::cli_abort(c(
      "{.arg {arg}} has the layer {.val {as.vector(unknown_values[1])}}, which {.arg graph} lacks.",
      i = if (is_layered(graph)) "Its layers are {.val {layer_names}}." else "Give {.arg layers}.",
      i = if (are_indices) "A numeric matrix has their indices, from 1."
    ), call = call)
  }
  indices
}

convert_table_to_pairs <- function(pairs, graph, arg, call, allows_na = FALSE) {
  pairs <- select_endpoint_columns(pairs)
  if (!(is.matrix(pairs) || is.data.frame(pairs)) || ncol(pairs) != 2) {
    expected <- "an igraph graph, or a matrix or data frame with two columns of vertices"
    abort_argument(pairs, expected, arg, call)
  }
  if (is.data.frame(pairs) && any(vapply(pairs, is.numeric, NA)) && has_numeric_ids(graph)) {
    cli::cli_abort(c(
      "The numbers in {.arg {arg}} could be vertex names or vertex indices, which differ.",
      i = "Give names as text, or indices as a matrix."
    ), call = call)
  }
  endpoints <- if (is.matrix(pairs)) list(as.vector(pairs)) else pairs
  match_column <- function(vertices) {
    is_given <- !(allows_na & is.na(vertices))
    indices <- match_vertices(vertices[is_given], graph, arg, call)
    replace(rep(NA_integer_, length(vertices)), is_given, indices)
  }
  matrix(unlist(lapply(endpoints, match_column), use.names = FALSE), ncol = 2)
}

# Column names determine the direction, as they do in as_web().
select_endpoint_columns <- function(pairs) {
  if (is.data.frame(pairs)) {
    pairs <- as.data.frame(pairs)
  }
  column_indices <- if (!is.null(colnames(pairs))) {
    unlist(find_endpoint_columns(colnames(pairs))[c("tail", "head")])
  }
  if (length(column_indices) == 2) pairs[, column_indices, drop = FALSE] else pairs
}

has_numeric_ids <- function(graph) {
  labels <- get_vertex_labels(graph)
  all(grepl("^\\d+$", labels)) && !is_index_sequence(labels)
}

# Graphs are matched by name where both have names that differ, or where the names of `other` are
# the indices of a `graph` without names. Otherwise they are matched by index.
is_matched_by_name <- function(other, graph) {
  other_names <- igraph::vertex_attr(other, "name")
  graph_names <- igraph::vertex_attr(graph, "name")
  if (is.null(other_names) || identical(other_names, graph_names)) {
    return(FALSE)
  }
  !is.null(graph_names) || all(other_names %in% seq_len(igraph::vcount(graph)))
}

convert_graph_to_pairs <- function(other, graph, arg, call) {
  edges <- get_edge_matrix(other)
  if (igraph::is_directed(graph) && !igraph::is_directed(other)) {
    edges <- rbind(edges, edges[, 2:1])
  }
  endpoints <- if (is_matched_by_name(other, graph)) get_vertex_labels(other)[edges] else c(edges)
  indices <- match_vertices(endpoints, graph, arg, call)
  if (!is_layered(graph)) {
    return(matrix(indices, ncol = 2))
  }
  edge_attributes <- igraph::edge_attr(other)
  attributes <- igraph::graph_attr(graph)
  values <- get_layer_values(other) %||% edge_attributes[[attributes[["layers"]]]] %||%
    edge_attributes[["layer"]] %||% edge_attributes[[attributes[["layer_source"]] %||% "layer"]]
  values <- select_signed_layers(values %||% NA, edge_attributes[["weight"]], graph)
  matrix(c(indices, rep_len(match_layers(values, graph, arg, call), nrow(edges))), ncol = 3)
}

# `values` are layers, link types or NA. Where `graph` has a layer for the sign of a link's weight,
# that replaces the value.
select_signed_layers <- function(values, weights, graph) {
  if (!is.numeric(weights)) {
    return(values)
  }
  types <- rep_len(remove_signs(replace(as.character(values), is.na(values), "")), length(weights))
  layer_names <- append_signs(types, sign_names[match(sign(weights), c(1, -1, 0))])
  ifelse(layer_names %in% get_layer_names(graph), layer_names, as.character(values))
}

match_vertices <- function(vertices, graph, arg, call) {
  vertex_count <- igraph::vcount(graph)
  if (is.numeric(vertices)) {
    is_valid <- !is.na(vertices) & vertices >= 1 & vertices <= vertex_count &
      vertices == trunc(vertices)
    if (!all(is_valid)) {
      cli::cli_abort(c(
        "{.arg {arg}} must contain vertex numbers from 1 to {format_count(vertex_count)}.",
        x = "It contains {.val {unique(vertices[!is_valid])}}."
      ), call = call)
    }
    return(as.integer(vertices))
  }
  vertices <- as.character(vertices)
  labels <- get_vertex_labels(graph)
  indices <- match(vertices, labels)
  if (anyNA(indices)) {
    abort_unknown_vertices(unique(vertices[is.na(indices)]), labels, arg, call)
  }
  ambiguous_names <- intersect(labels[duplicated(labels)], vertices)
  if (length(ambiguous_names) > 0) {
    cli::cli_abort(c(
      "{.arg {arg}} uses {?a name/names} that several vertices share: {.val {ambiguous_names}}.",
      i = "Give vertex numbers instead."
    ), call = call)
  }
  indices
}

abort_unknown_vertices <- function(unknown_names, labels, arg, call) {
  distances <- utils::adist(unknown_names[1], labels, ignore.case = TRUE)
  suggestions <- labels[which(distances <= min(distances, nchar(unknown_names[1]) / 3))]
  cli::cli_abort(c(
    "{.arg {arg}} names {length(unknown_names)} {?vertex that is/vertices that are} not in
     {.arg graph}.",
    x = "Unknown: {.val {unknown_names}}.",
    i = if (length(suggestions) > 0) "Did you mean {.val {suggestions[1]}}?"
  ), call = call)
}
