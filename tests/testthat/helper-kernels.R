# Reference implementations of the kernels from their definitions, independent of the package.

# Lengths are tenths, so that path lengths are equal in decimal but differ in binary.
sample_labelled_graph <- function(is_directed, vertex_count = sample(7, 1)) {
  graph <- igraph::sample_gnp(vertex_count, stats::runif(1, 0.2, 0.7), directed = is_directed)
  igraph::vertex_attr(graph) <- list(
    label = sample(c("a", "b"), vertex_count, replace = TRUE),
    point = replicate(vertex_count, round(stats::rnorm(2)), simplify = FALSE)
  )
  tenths <- sample(3, igraph::ecount(graph), replace = TRUE)
  igraph::edge_attr(graph) <- list(tenths = tenths, length = tenths / 10)
  graph
}

enumerate_gappy_paths <- function(graph, gap, is_weighted) {
  vertex_count <- igraph::vcount(graph)
  edge_lengths <- matrix(Inf, vertex_count, vertex_count)
  edges <- igraph::as_edgelist(graph, names = FALSE)
  has_lengths <- is_weighted && nrow(edges) > 0
  edge_lengths[edges] <- if (has_lengths) igraph::edge_attr(graph, "tenths") else 1
  if (!igraph::is_directed(graph)) {
    edge_lengths <- pmin(edge_lengths, t(edge_lengths))
  }
  distances <- `diag<-`(edge_lengths, 0)
  for (pivot in seq_len(vertex_count)) {
    distances <- pmin(distances, outer(distances[, pivot], distances[pivot, ], `+`))
  }
  extend_path <- function(path) {
    last_vertex <- path[length(path)]
    root_distances <- distances[path[1], ]
    is_shortest <- root_distances[last_vertex] + edge_lengths[last_vertex, ] == root_distances
    successors <- which(is.finite(root_distances) & is_shortest)
    extensions <- lapply(successors, function(vertex) extend_path(c(path, vertex)))
    c(list(path), unlist(extensions, recursive = FALSE))
  }
  enumerate_subsequences <- function(path, indices = 1) {
    next_indices <- indices[length(indices)] + seq_len(gap + 1)
    extensions <- lapply(next_indices[next_indices <= length(path)], function(index) {
      enumerate_subsequences(path, c(indices, index))
    })
    c(list(path[indices]), unlist(extensions, recursive = FALSE))
  }
  paths <- unlist(lapply(seq_len(vertex_count), extend_path), recursive = FALSE)
  unique(unlist(lapply(paths, enumerate_subsequences), recursive = FALSE))
}

# compute_vertex_kernel(g, h) returns a matrix over the vertices of two graphs.
compute_reference_hopper <- function(graphs, gap, is_weighted, compute_vertex_kernel) {
  paths <- lapply(graphs, enumerate_gappy_paths, gap, is_weighted)
  outer(seq_along(graphs), seq_along(graphs), Vectorize(function(i, j) {
    kernel <- compute_vertex_kernel(graphs[[i]], graphs[[j]])
    sum(vapply(paths[[i]], function(path) {
      other_vertices <- unlist(paths[[j]][lengths(paths[[j]]) == length(path)])
      if (is.null(other_vertices)) 0 else sum(kernel[cbind(path, other_vertices)])
    }, 0))
  }))
}

compute_reference_wl <- function(graphs, iterations) {
  labels <- lapply(graphs, igraph::vertex_attr, "label")
  gram <- 0
  for (round in 0:iterations) {
    graph_indices <- rep(seq_along(graphs), lengths(labels))
    gram <- gram + tcrossprod(table(graph_indices, unlist(labels)))
    labels <- Map(function(graph, colours) {
      format_neighbours <- function(mode) {
        vapply(igraph::as_adj_list(graph, mode), function(v) toString(sort(colours[v])), "")
      }
      paste0("(", colours, "|", format_neighbours("in"), "|", format_neighbours("out"), ")")
    }, graphs, labels)
  }
  unname(gram)
}

sample_two_class_collection <- function(class_size) {
  list(
    graphs = c(
      replicate(class_size, igraph::sample_gnm(14, 25), simplify = FALSE),
      replicate(class_size, igraph::sample_pa(14, m = 2, directed = FALSE), simplify = FALSE)
    ),
    classes = rep(c("uniform", "preferential"), each = class_size)
  )
}
