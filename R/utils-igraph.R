# `edges` is a two-column matrix of vertex indices.
new_graph <- function(edges, vertex_count, directed, vertex_attributes = list(),
                      edge_attributes = list(), graph_attributes = list()) {
  graph <- igraph::make_graph(as.numeric(t(edges)), n = vertex_count, directed = directed)
  # Edge attributes come first: once the vertices have names, igraph builds a label for every edge.
  if (length(edge_attributes) > 0) {
    igraph::edge_attr(graph) <- as.list(edge_attributes)
  }
  igraph::vertex_attr(graph) <- as.list(vertex_attributes)
  igraph::graph_attr(graph) <- as.list(graph_attributes)
  graph
}

# The endpoints of each edge as vertex indices, in igraph's order, with self-loops and duplicates.
get_edge_matrix <- function(graph) {
  edges <- igraph::as_edgelist(graph, names = FALSE)
  storage.mode(edges) <- "integer"
  edges
}

# igraph::edge_attr(graph, "weight") would first build a label for every edge.
get_edge_weights <- function(graph) {
  igraph::edge_attr(graph)[["weight"]]
}

# The name of each vertex, or its index if it has none.
get_vertex_labels <- function(graph) {
  indices <- seq_len(igraph::vcount(graph))
  labels <- as.character(igraph::vertex_attr(graph, "name") %||% indices)
  is_unnamed <- is.na(labels) | !nzchar(labels)
  labels[is_unnamed] <- indices[is_unnamed]
  labels
}

# A numeric key for each row of `pairs`, equal for rows that are the same edge.
encode_pairs <- function(pairs, vertex_count, directed) {
  if (directed) {
    return((pairs[, 1] - 1) * vertex_count + pairs[, 2])
  }
  (pmin(pairs[, 1], pairs[, 2]) - 1) * vertex_count + pmax(pairs[, 1], pairs[, 2])
}

# The logical vertex attribute `type` if all `edges` but self-loops cross it, else NULL.
get_bipartite_sides <- function(graph, edges = get_edge_matrix(graph)) {
  sides <- igraph::vertex_attr(graph, "type")
  if (!is.logical(sides) || anyNA(sides)) {
    return(NULL)
  }
  if (all(sides[edges[, 1]] != sides[edges[, 2]] | edges[, 1] == edges[, 2])) sides
}

# An entry of `attributes` that is NULL deletes that graph attribute.
set_graph_attributes <- function(graph, attributes) {
  if (length(attributes) > 0) {
    igraph::graph_attr(graph) <-
      Filter(Negate(is.null), replace(igraph::graph_attr(graph), names(attributes), attributes))
  }
  graph
}

# For each of `query_keys`, the sum of the `values` with that key; NA if there are none.
sum_by_key <- function(values, keys, query_keys) {
  as.vector(rowsum(values, match(keys, keys), reorder = FALSE))[match(query_keys, unique(keys))]
}
