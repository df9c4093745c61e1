# The last step for edge lists and matrices: joins the `nodes` table and merges repeated edges.

# `unobserved` is a table from new_unobserved_table(), with the same indices as `endpoints`.
assemble_web <- function(endpoints, vertex_attributes, edge_attributes, directed, parse_options,
                         vertex_count = length(vertex_attributes$name), unobserved = NULL) {
  check_layers_name(parse_options$layers, names(edge_attributes))
  joined <- NULL
  if (!is.null(parse_options$nodes)) {
    joined <- join_nodes(vertex_attributes, vertex_count, parse_options$nodes)
    vertex_attributes <- joined$vertex_attributes
    vertex_count <- nrow(parse_options$nodes)
    endpoints[] <- joined$row_indices[endpoints]
  }
  edges <- merge_repeated_edges(
    endpoints, edge_attributes, vertex_count, directed, parse_options$layers
  )
  graph <- new_graph(edges$endpoints, vertex_count, directed, vertex_attributes, edges$attributes)
  if (NROW(unobserved) > 0) {
    indices <- joined$row_indices %||% seq_len(vertex_count)
    graph <- set_unobserved_table(
      graph, new_unobserved_table(indices[unobserved$from], indices[unobserved$to])
    )
  }
  graph <- add_unobserved_ids(
    graph, parse_options$unobserved, joined$node_ids %||% as_ids(get_vertex_labels(graph))
  )
  set_layers_name(graph, parse_options$layers)
}

# The `endpoints` and `attributes` with one edge for each pair, link type and sign.
merge_repeated_edges <- function(endpoints, attributes, vertex_count, directed, layers) {
  weights <- attributes[["weight"]]
  keys <- encode_pairs(endpoints, vertex_count, directed)
  types <- encode_link_types(attributes, keys, layers)
  signed_types <- refine_keys(types, get_weight_signs(weights))
  keys <- refine_keys(keys, signed_types)
  if (!directed) {
    # A link type that lists every edge in both directions keeps one of the two.
    is_unpaired <- !has_reverse_edge(endpoints, weights, vertex_count, signed_types)
    has_unpaired <- if (is.null(types)) any(is_unpaired) else types %in% types[is_unpaired]
    keys[!has_unpaired & endpoints[, 1] > endpoints[, 2]] <- NA
  }
  is_listed <- !is.na(keys)
  is_first <- is_listed & !duplicated(keys)
  if (!all(is_first)) {
    endpoints <- endpoints[is_first, , drop = FALSE]
    attributes <- lapply(attributes, `[`, is_first)
  }
  repeat_count <- sum(is_listed) - sum(is_first)
  if (repeat_count > 0) {
    signal_parse_note(paste(format_quantity(repeat_count, "repeated link"), "merged"))
    if (is.numeric(weights) && !identical(layers, "weight")) {
      attributes[["weight"]] <- sum_weights(weights[is_listed], keys[is_listed])
    }
  }
  list(endpoints = endpoints, attributes = attributes)
}

# The sum for each key in order of first occurrence, or NA if all its `weights` are missing.
sum_weights <- function(weights, keys) {
  sum_by_key <- function(x) as.vector(rowsum(x, match(keys, keys), na.rm = TRUE))
  replace(sum_by_key(weights), sum_by_key(1 - is.na(weights)) == 0, NA)
}

is_symmetric_edge_list <- function(endpoints, weights, vertex_count) {
  all(has_reverse_edge(endpoints, weights, vertex_count))
}

# For each edge, whether it has a reverse edge of the same weight and element of `types`.
has_reverse_edge <- function(endpoints, weights, vertex_count, types = NULL) {
  keys <- encode_pairs(endpoints, vertex_count, TRUE)
  indices <- match(encode_pairs(endpoints[, 2:1, drop = FALSE], vertex_count, TRUE), keys)
  if (!is.null(types)) {
    offsets <- (match(types, types) - 1) * length(keys)
    indices <- match(indices + offsets, match(keys, keys) + offsets)
  }
  if (is.null(weights)) {
    return(!is.na(indices))
  }
  weight_codes <- match(weights, weights)
  !is.na(indices) & weight_codes[indices] == weight_codes
}

# The `vertex_attributes` and `node_ids` from `nodes`, and the `row_indices` in `nodes` of the
# existing vertices. The join key is the column that matches the most vertices.
join_nodes <- function(vertex_attributes, vertex_count, nodes) {
  if (!is.data.frame(nodes) || ncol(nodes) == 0) {
    abort_parse("{.arg nodes} must be a data frame of species, not {.obj_type_friendly {nodes}}.")
  }
  vertex_ids <- vertex_attributes$name %||% as.character(seq_len(vertex_count))
  # Unnamed columns, such as row numbers, go last so that they lose a tie.
  nodes <- as.list(nodes)[order(!nzchar(names(nodes)))]
  key_index <- which.max(vapply(nodes, function(column) sum(vertex_ids %in% as_ids(column)), 0))
  node_ids <- as_ids(nodes[[key_index]])
  if (!all(vertex_ids %in% node_ids)) {
    abort_parse("{.arg nodes} has no row for {.val {setdiff(vertex_ids, node_ids)}}.")
  }
  duplicate_ids <- unique(c(node_ids[duplicated(node_ids)], vertex_ids[duplicated(vertex_ids)]))
  if (length(duplicate_ids) > 0) {
    abort_parse("{.arg nodes} requires unique species ids; duplicated: {.val {duplicate_ids}}.")
  }
  row_indices <- match(vertex_ids, node_ids)
  name_index <- c(setdiff(which(tolower(names(nodes)) == "name"), key_index), key_index)[1]
  attributes <- nodes[-c(key_index, name_index)]
  attributes <- c(list(name = as_names(nodes[[name_index]])), attributes[nzchar(names(attributes))])
  if (!is.null(vertex_attributes$type)) {
    attributes <- set_bipartite_type(attributes, row_indices, vertex_attributes$type)
  }
  list(vertex_attributes = attributes, node_ids = node_ids, row_indices = row_indices)
}

# `sides` gives the side of the vertices at `row_indices`. An existing `type` is kept if it equals
# `sides` or its negation there, and is otherwise renamed to `node_type`.
set_bipartite_type <- function(attributes, row_indices, sides) {
  type <- attributes[["type"]]
  if (is.logical(type) && !anyNA(type) && length(unique(type[row_indices] == sides)) == 1) {
    return(attributes)
  }
  attributes[["node_type"]] <- attributes[["node_type"]] %||% type
  attributes[["type"]] <- seq_along(attributes$name) %in% row_indices[sides]
  attributes
}
