# Finds the columns of link types in a table, and keeps links of different types apart.

# The indices of the columns that `layers` names, or whose name is that of a link type. Such a name
# denotes an endpoint if the table would otherwise have fewer than two.
find_type_columns <- function(table, layers) {
  words <- as_words(names(table))
  is_layers <- names(table) %in% layers
  is_type <- is_layers | grepl(link_type_pattern, words)
  which(if (sum(!is_type & !grepl(weight_pattern, words)) >= 2) is_type else is_layers)
}

# Whether `table` has link types beside two columns of numeric ids and optional weights. A first
# column without repeats holds the row names of a matrix.
is_typed_edge_list <- function(table) {
  type_indices <- find_type_columns(table, NULL)
  if (length(type_indices) == 0 || type_indices[1] == 1 && !anyDuplicated(table[[1]])) {
    return(FALSE)
  }
  columns <- as.list(table)[-type_indices]
  columns <- columns[!grepl(weight_pattern, as_words(names(columns)))]
  length(columns) == 2 && all(nzchar(names(columns)), vapply(columns, is_value_column, NA))
}

# Names column 3 of a table without a header "type", if it has a few repeated labels that are not
# vertices, and columns 1 and 2 share a vertex.
name_type_column <- function(table) {
  if (ncol(table) != 3 || any(nzchar(names(table)))) {
    return(table)
  }
  labels <- stats::na.omit(unique(table[[3]]))
  has_types <- length(labels) <= min(max_layer_count, nrow(table) - 1) &&
    (!is_value_column(labels) || setequal(labels, c("+", "-")))
  if (has_types && !any(labels %in% c(table[[1]], table[[2]])) && any(table[[1]] %in% table[[2]])) {
    names(table)[3] <- "type"
  }
  table
}

# An integer for each edge, equal for edges of the same link type; NULL if there are no types. A
# `sign` separates edges whatever `layers` names.
encode_link_types <- function(edge_attributes, pair_keys, layers) {
  names <- find_link_type_names(edge_attributes, pair_keys)
  if (!is.null(layers)) {
    names <- union(layers, names[tolower(names) == "sign"])
  }
  Reduce(refine_keys, edge_attributes[names], NULL)
}

# Keys that are equal where both `keys` and `values` are. Either may be NULL.
refine_keys <- function(keys, values) {
  if (is.null(values)) {
    return(keys)
  }
  codes <- match(values, values)
  if (is.null(keys)) codes else (match(keys, keys) - 1) * length(codes) + codes
}

check_layers_name <- function(layers, attribute_names) {
  if (!is.null(layers) && !layers %in% attribute_names) {
    abort_parse(
      "{.arg layers} must name an edge attribute, not {.val {layers}}.",
      i = if (length(attribute_names) == 0) "The links have no attributes.",
      i = if (length(attribute_names) > 0) "The edge attributes are {.val {attribute_names}}."
    )
  }
}

# `layer_names` belongs to the previous `layers`, so a change removes it.
set_layers_name <- function(graph, layers) {
  attributes <- igraph::graph_attr(graph)
  if (!is.null(layers) && !identical(layers, attributes[["layers"]])) {
    attributes[["layers"]] <- layers
    attributes[["layer_names"]] <- NULL
    igraph::graph_attr(graph) <- attributes
  }
  graph
}

# The notes of the read summary on link types and negative weights.
format_link_type_notes <- function(graph) {
  attributes <- igraph::edge_attr(graph)
  count_types <- function(name) sum(!is.na(unique(attributes[[name]])))
  weights <- attributes[["weight"]]
  negative_count <- if (is.numeric(weights)) sum(weights < 0, na.rm = TRUE) else 0
  sign_note <- if (negative_count > 0) format_quantity(negative_count, "negative weight")
  layers <- igraph::graph_attr(graph)[["layers"]]
  if (rlang::is_string(layers) && layers %in% names(attributes)) {
    type_count <- format_quantity(count_types(layers), "link type")
    return(c(sprintf('"%s" holds %s, read as layers', layers, type_count), sign_note))
  }
  names <- find_link_type_names(
    attributes,
    encode_pairs(get_edge_matrix(graph), igraph::vcount(graph), igraph::is_directed(graph))
  )
  type_notes <- sprintf(
    '"%s" holds %d link types, which fits pool unless `layers = "%s"` separates them',
    names, vapply(names, count_types, 0L), names
  )
  c(type_notes, sign_note)
}
