# Layered graphs as lists of logical adjacency matrices, and oracles that do not use the core.

# The rows of `from`, `to` and `layer` of the TRUE cells.
list_layer_cells <- function(layers, directed) {
  do.call(rbind, lapply(seq_along(layers), function(i) {
    cells <- which(layers[[i]] & (directed | upper.tri(layers[[i]])), arr.ind = TRUE)
    unname(cbind(cells, rep(i, nrow(cells))))
  }))
}

# The layers are named "a", "b" and so on, in the edge attribute `kind`.
make_layered_graph <- function(layers, directed) {
  cells <- list_layer_cells(layers, directed)
  graph <- igraph::make_graph(t(cells[, 1:2]), n = nrow(layers[[1]]), directed = directed)
  igraph::edge_attr(graph) <- list(kind = letters[cells[, 3]])
  igraph::graph_attr(graph) <- list(layers = "kind", layer_names = letters[seq_along(layers)])
  graph
}

convert_cells_to_layers <- function(cells, vertex_count, layer_count, directed) {
  lapply(seq_len(layer_count), function(i) {
    layer <- matrix(FALSE, vertex_count, vertex_count)
    layer[cells[cells[, 3] == i, 1:2, drop = FALSE]] <- TRUE
    (layer | !directed & t(layer)) & !diag(vertex_count)
  })
}

# `schema` with random flips and, if `has_unobserved`, without the links in a mask of a whole row, a
# whole column and single pairs.
sample_layered_case <- function(schema, directed, has_unobserved, types = 1) {
  vertex_count <- nrow(schema[[1]])
  sample_cells <- function(count) {
    cells <- matrix(sample(vertex_count, 2 * count, TRUE), ncol = 2)
    cbind(cells, sample(length(schema), count, TRUE))
  }
  as_layers <- function(cells) {
    convert_cells_to_layers(cells, vertex_count, length(schema), directed)
  }
  unobserved <- sample_cells(if (has_unobserved) 5 else 0)
  mask_cells <- unobserved
  if (has_unobserved) {
    mask_cells <- rbind(
      unobserved, cbind(unobserved[1, 1], seq_len(vertex_count), unobserved[1, 3]),
      cbind(seq_len(vertex_count), unobserved[2, 2], unobserved[2, 3])
    )
    unobserved[cbind(1:2, 2:1)] <- NA
  }
  mask <- as_layers(mask_cells)
  flips <- Map(function(x, y) x & !y, as_layers(sample_cells(sample(0:4, 1))), mask)
  layers <- Map(function(x, y, z) xor(x, y) & !z, schema, flips, mask)
  list(
    graph = make_layered_graph(layers, directed), layers = layers, schema = schema, flips = flips,
    mask = mask, directed = directed, types = rep_len(types, vertex_count),
    noise = list_layer_cells(Map(xor, layers, schema), directed),
    unobserved = if (has_unobserved) unobserved
  )
}

# Layers with shared symmetry: from one structured graph, its complement, its square, its
# transpose, or a split of its edges by a vertex label.
sample_structured_layers <- function(adjacency, layer_count, directed) {
  labels <- sample(sample_element(1:2), nrow(adjacency), TRUE)
  square <- adjacency %*% adjacency > 0
  choices <- list(
    adjacency, square, square & !adjacency, t(adjacency), adjacency | t(adjacency),
    adjacency & outer(labels, labels, "=="), adjacency & outer(labels, labels, "!="),
    adjacency & rowSums(adjacency)[row(adjacency)] == rowSums(adjacency)[col(adjacency)]
  )
  lapply(sample(choices, layer_count, TRUE), function(layer) layer & !diag(nrow(layer)))
}

# log2 of |Aut(H)| and of its subgroup that preserves the flips, by enumeration.
enumerate_layered_orders <- function(case, permutations) {
  preserves_layers <- function(layers) {
    values <- Reduce(function(total, layer) 2 * total + layer, layers, 0) + diag(case$types)
    apply(permutations, 1, function(image) all(values[image, image] == values))
  }
  preserves_schema <- preserves_layers(case$schema)
  log2(c(sum(preserves_schema), sum(preserves_schema & preserves_layers(case$flips))))
}

# The same from BLISS, with every edge subdivided by a vertex in the colour of its layer.
compute_layered_bliss_orders <- function(case) {
  compute_order <- function(layers) {
    cells <- list_layer_cells(layers, case$directed)
    middles <- length(case$types) + seq_len(nrow(cells))
    edges <- rbind(cbind(cells[, 1], middles), cbind(middles, cells[, 2]))
    compute_bliss_order(edges, c(case$types, max(case$types) + cells[, 3]), case$directed)
  }
  c(compute_order(case$schema), compute_order(c(case$schema, case$flips)))
}

compute_case_orders <- function(case, ...) {
  compute_scorer_orders(
    case$graph, case$noise, types = case$types, unobserved = case$unobserved, ...
  )
}

# Planted roles. `images` has a logical matrix of blocks for each layer.
sample_planted_layers <- function(images, role, missing = 0.1, spurious = 0.01, directed = TRUE) {
  lapply(images, function(image) {
    draws <- matrix(stats::runif(length(role)^2), length(role))
    if (!directed) draws[lower.tri(draws)] <- t(draws)[lower.tri(draws)]
    ifelse(image[role, role], draws >= missing, draws < spurious) & !diag(length(role))
  })
}

compute_ari <- function(first, second) {
  igraph::compare(as_class_codes(first), as_class_codes(second), "adjusted.rand")
}
