# A force-directed layout of each connected component, as one matrix of x and y. The seed is fixed,
# so the result is deterministic and the caller's random number state is unchanged.
compute_force_positions <- function(vertex_count, pairs, weights) {
  graph <- igraph::make_graph(as.vector(t(pairs)), n = vertex_count, directed = FALSE)
  graph <- igraph::set_edge_attr(graph, "weight", value = weights)
  components <- split(seq_len(vertex_count), igraph::components(graph)$membership)
  components <- components[order(-lengths(components))]
  component_points <- withr::with_seed(1, lapply(components, function(vertices) {
    if (length(vertices) <= 2) {
      return(cbind(seq_along(vertices), 0))
    }
    compute_component_positions(igraph::induced_subgraph(graph, vertices))
  }))
  points <- matrix(0, vertex_count, 2)
  points[unlist(components), ] <- pack_components(component_points)
  points
}

# Fruchterman-Reingold, started from pivot MDS plus uniform `jitter`. An iteration without the grid
# approximation visits every pair of vertices, so `max_pair_visits` limits the iteration count, and
# below `min_iterations` the start is used unrefined.
compute_component_positions <- function(graph, jitter = 0.1, min_iterations = 10,
                                        max_iterations = 500, max_pair_visits = 1e9,
                                        max_uncompressed_vertices = 200) {
  vertex_count <- igraph::vcount(graph)
  points <- compute_pivot_mds(graph)
  points <- points * sqrt(vertex_count) / max(abs(points)) +
    stats::runif(2 * vertex_count, -jitter, jitter)
  iteration_count <- min(max_iterations, floor(max_pair_visits / vertex_count^2))
  if (iteration_count >= min_iterations) {
    points <- igraph::layout_with_fr(
      graph,
      coords = points, niter = iteration_count, grid = "nogrid"
    )
  }
  if (vertex_count > max_uncompressed_vertices) compress_outlier_coordinates(points) else points
}

# Centres `points` and compresses the radii above their `inlier_fraction` quantile to at most 4/3 of
# it. A few outliers would otherwise set the scale of the whole plot.
compress_outlier_coordinates <- function(points, inlier_fraction = 0.9) {
  points <- sweep(points, 2, colMeans(points))
  radius <- sqrt(rowSums(points^2))
  threshold <- stats::quantile(radius, inlier_fraction, names = FALSE)
  excess <- pmax(radius - threshold, 0)
  points * (1 - (excess - threshold / 3 * tanh(3 * excess / threshold)) / pmax(radius, threshold))
}

# Classical scaling of the distances to at most `max_pivots` vertices (Brandes and Pich 2007).
compute_pivot_mds <- function(graph, max_pivots = 50) {
  vertex_count <- igraph::vcount(graph)
  pivots <- sample.int(vertex_count, min(vertex_count, max_pivots))
  squared_distances <- igraph::distances(graph, pivots, weights = NA)^2
  centred <- squared_distances - rowMeans(squared_distances)
  decomposition <- svd(t(centred) - colMeans(centred), nu = 2, nv = 0)
  decomposition$u * rep(sqrt(decomposition$d[1:2]), each = vertex_count)
}

# Shelf packing of `components`, a list of coordinate matrices from largest to smallest. Each is
# scaled into a square of area equal to its vertex count, with `gap` between neighbours. A shelf is
# `width_factor` times as wide as a square of the total area.
pack_components <- function(components, gap = 0.7, width_factor = 1.05) {
  sides <- sqrt(vapply(components, nrow, 1L))
  shelf_width <- max(sides, width_factor * sqrt(sum(sides^2)))
  shelf_height <- sides[1]
  left <- 0
  top <- 0
  for (i in seq_along(components)) {
    if (left + sides[i] > shelf_width) {
      left <- 0
      top <- top - shelf_height
      shelf_height <- sides[i]
    }
    lower <- apply(components[[i]], 2, min)
    upper <- apply(components[[i]], 2, max)
    centred <- (t(components[[i]]) - (lower + upper) / 2) / max(upper - lower, 1e-9)
    components[[i]] <- t(centred * (sides[i] - gap) + c(left + sides[i] / 2, top - sides[i] / 2))
    left <- left + sides[i]
  }
  do.call(rbind, components)
}
