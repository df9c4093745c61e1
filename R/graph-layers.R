# A layered graph has the graph attribute `layer_names`, and `layers`, the name of the edge
# attribute that has each edge's layer. Its pair matrices have a third column, an index into
# `layer_names`.

# NULL for a graph without layers.
get_layer_names <- function(graph) {
  igraph::graph_attr(graph)[["layer_names"]]
}

is_layered <- function(graph) {
  !is.null(get_layer_names(graph))
}

count_layers <- function(graph) {
  max(1L, length(get_layer_names(graph)))
}

# The values of the edge attribute that `graph` names as its layers, or NULL.
get_layer_values <- function(graph) {
  attribute <- igraph::graph_attr(graph)[["layers"]]
  if (rlang::is_string(attribute)) igraph::edge_attr(graph)[[attribute]]
}

# The layer names in the type of the edge attribute, unless a layer has no edge.
get_layer_labels <- function(graph) {
  values <- unique(get_layer_values(graph))
  labels <- values[match(get_layer_names(graph), as.character(values))]
  if (is.null(labels) || anyNA(labels)) get_layer_names(graph) else labels
}

# get_edge_matrix() with the layer column of a layered graph.
get_link_matrix <- function(graph, edges = get_edge_matrix(graph)) {
  layer_names <- get_layer_names(graph)
  if (is.null(layer_names)) {
    return(edges)
  }
  cbind(edges, match_layer_names(get_layer_values(graph), layer_names))
}

# Converts only the distinct `values` to text.
match_layer_names <- function(values, layer_names) {
  distinct_values <- unique(values)
  match(as.character(distinct_values), layer_names)[match(values, distinct_values)]
}

get_endpoints <- function(pairs) {
  pairs[, 1:2, drop = FALSE]
}

get_layer_indices <- function(pairs) {
  if (ncol(pairs) == 3) pairs[, 3] else rep(1L, nrow(pairs))
}

# Each of the two-column `pairs` in each of `layer_indices`, if `graph` is layered.
repeat_in_layers <- function(pairs, graph, layer_indices = seq_len(count_layers(graph))) {
  if (!is_layered(graph)) {
    return(pairs)
  }
  rows <- rep(seq_len(nrow(pairs)), length(layer_indices))
  matrix(c(pairs[rows, ], rep(as.integer(layer_indices), each = nrow(pairs))), ncol = 3)
}

# The two-column pairs of one layer.
select_layer_pairs <- function(pairs, layer_index) {
  pairs[get_layer_indices(pairs) == layer_index, 1:2, drop = FALSE]
}

# The columns `from`, `to` and, in a layered graph, `layer`.
build_pair_table <- function(graph, pairs) {
  labels <- get_vertex_labels(graph)
  table <- data.frame(from = labels[pairs[, 1]], to = labels[pairs[, 2]])
  table$layer <- get_layer_names(graph)[get_layer_indices(pairs)]
  table
}

# One layer as a graph of its own, with its unobserved pairs.
extract_graph_layer <- function(graph, layer_index) {
  if (!is_layered(graph)) {
    return(graph)
  }
  links <- get_link_matrix(graph)
  table <- get_unobserved_table(graph)
  table <- table[table$layer %in% c(NA, get_layer_names(graph)[layer_index]), ]
  graph_attributes <- igraph::graph_attr(graph)
  graph_attributes[c("layers", "layer_names", "layer_source", "unobserved")] <- NULL
  layer <- new_graph(
    select_layer_pairs(links, layer_index), igraph::vcount(graph), igraph::is_directed(graph),
    igraph::vertex_attr(graph), lapply(igraph::edge_attr(graph), `[`, links[, 3] == layer_index),
    graph_attributes
  )
  if (nrow(table) > 0) set_unobserved_table(layer, replace(table, "layer", NA)) else layer
}
