get_sorted_edge_keys <- function(graph) sort(get_pair_keys(graph))

# The k-truss by its definition, on a dense matrix.
compute_reference_truss <- function(graph, k) {
  arcs <- get_adjacency(graph)
  edges <- arcs | t(arcs)
  repeat {
    supported_edges <- edges & edges %*% edges >= k - 2
    if (all(supported_edges == edges)) {
      return(arcs & edges)
    }
    edges <- supported_edges
  }
}

# Cook and Holder's description length of the multigraph with the edge list `edges`.
compute_subdue_bits <- function(edges, vertex_count, label_count, is_directed) {
  if (!is_directed) {
    edges <- cbind(pmin(edges[, 1], edges[, 2]), pmax(edges[, 1], edges[, 2]))
  }
  cell_indices <- edges[, 1] + vertex_count * (edges[, 2] - 1)
  multiplicities <- matrix(tabulate(cell_indices, vertex_count^2), vertex_count)
  row_lengths <- rowSums(multiplicities > 0)
  log2(vertex_count) + vertex_count * log2(label_count) +
    (vertex_count + 1) * log2(max(row_lengths) + 1) +
    sum(lchoose(vertex_count, row_lengths)) / log(2) + nrow(edges) * (1 + log2(label_count)) +
    (sum(row_lengths) + 1) * log2(max(multiplicities, 1))
}

# The compression by the only substructure of `schema`, from an explicitly built compressed graph.
compute_subdue_compression <- function(graph, schema) {
  is_directed <- igraph::is_directed(graph)
  vertex_count <- igraph::vcount(graph)
  copies <- schema$structures$vertices[[1]]
  pattern_edges <- matrix(match(schema$structures$example[[1]], copies[1, ]), ncol = 2)
  new_indices <- integer(vertex_count)
  new_indices[copies] <- row(copies)
  new_indices[-copies] <- nrow(copies) + seq_len(vertex_count - length(copies))
  compressed_edges <- matrix(new_indices[compute_schema_flips(schema, graph)], ncol = 2)
  compressed_bits <- compute_subdue_bits(compressed_edges, max(new_indices), 3, is_directed) +
    sum(compressed_edges <= nrow(copies)) * log2(ncol(copies))
  compute_subdue_bits(get_edge_matrix(graph), vertex_count, 2, is_directed) /
    (compute_subdue_bits(pattern_edges, ncol(copies), 2, is_directed) + compressed_bits)
}

# The auto-encoder's loss in double precision. `dimensions` has the row and column counts of W1 to
# W4, without their biases.
compute_reference_gin_loss <- function(weights, dimensions, graph, non_edges) {
  weight_counts <- vapply(dimensions, function(dims) (dims[1] + 1) * dims[2], 1)
  layers <- Map(
    function(values, dims) matrix(values, ncol = dims[2], byrow = TRUE),
    split(weights, rep(1:4, weight_counts)), dimensions
  )
  apply_layer <- function(x, index) cbind(x, 1) %*% layers[[index]]
  apply_relu <- function(x) pmax(x, 0)
  arcs <- get_adjacency(graph)
  aggregation <- (arcs | t(arcs)) + diag(nrow(arcs))
  hidden <- apply_relu(apply_layer(apply_relu(apply_layer(aggregation, 1)), 2))
  log_odds <- tcrossprod(apply_layer(apply_relu(apply_layer(aggregation %*% hidden, 3)), 4))
  -mean(stats::plogis(log_odds[get_edge_matrix(graph)], log.p = TRUE)) -
    mean(stats::plogis(-log_odds[non_edges], log.p = TRUE))
}
