max_noise_level <- 10

#' Robustness of graph kernels to random vertices
#'
#' Adds increasing numbers of random vertices to every graph, and measures the accuracy of
#' [kernel_classify()] at each level, as in Figure 2 of the gappy GraphHopper paper.
#'
#' At noise \eqn{x}, a graph of \eqn{n} vertices gets `round(x * n)` new ones. The paper does not
#' specify how they are attached. Here each one copies a random template vertex of its graph: it has
#' the template's label, features and degree (in and out), and its edges have the lengths of the
#' template's edges. Its neighbours are drawn uniformly from the graph's original vertices. Where
#' the labels are degrees, they are those of the noisy graph.
#'
#' Each repeat draws new noise and new folds. Within a repeat all kernels get the same noisy graphs,
#' and all kernels and levels have the same outer folds.
#'
#' @inheritParams kernel_classify
#' @param graphs A list of graphs.
#' @param noise The levels of noise: added vertices as a proportion of the original ones, up to 10.
#' @param kernels `"hopper"`, `"wl"` or both.
#' @param ... Passed to the kernels. [kernel_wl()] gets only `labels` and `normalize`.
#' @return A data frame of class `kernel_robustness`, with a row for each `kernel`, `noise` and
#'   `repetition`, its `accuracy`, and the `baseline` accuracy of predicting the largest class.
#'   `autoplot()` returns a ggplot of it, and `plot()` draws that.
#' @examples
#' set.seed(1)
#' graphs <- c(
#'   replicate(10, igraph::sample_gnm(20, 37), simplify = FALSE),
#'   replicate(10, igraph::sample_pa(20, m = 2, directed = FALSE), simplify = FALSE)
#' )
#' classes <- rep(c("uniform", "preferential"), each = 10)
#' robustness <- kernel_robustness(graphs, classes, noise = c(0, 0.5), folds = 4, repeats = 2)
#' plot(robustness)
#' @export
kernel_robustness <- function(graphs, classes, noise = seq(0, 0.5, by = 0.1),
                              kernels = c("hopper", "wl"), gap = 0, iterations = 3, ...,
                              costs = 10^seq(-9, 9, by = 2), folds = 10, repeats = 10,
                              threads = getOption("scheno.threads", 2)) {
  graphs <- check_collection(graphs)
  noise <- check_grid(noise, check_noise_level)
  kernels <- unique(rlang::arg_match(kernels, multiple = TRUE))
  if (length(kernels) == 0) {
    abort_argument(kernels, "one or more kernels", "kernels", environment())
  }
  protocol <- new_validation_protocol(classes, length(graphs), costs, folds, repeats, threads)
  grids <- lapply(kernels, new_kernel_grid, gap, iterations, call = environment())
  arguments <- list(hopper = list(...), wl = list(...))
  arguments$wl[c("features", "feature_kernel", "lengths")] <- NULL

  rows <- list()
  cli::cli_progress_bar("Adding noise", total = repeats * length(noise))
  for (repetition in seq_len(repeats)) {
    assignments <- protocol$assignments[repetition]
    for (level in noise) {
      noisy_graphs <- lapply(graphs, add_random_vertices, level)
      for (i in seq_along(kernels)) {
        grams <- compute_grid_grams(grids[[i]], noisy_graphs, arguments[[kernels[i]]], threads)
        result <- run_cross_validation(grams, grids[[i]], protocol, assignments)
        rows[[length(rows) + 1]] <- data.frame(
          kernel = grids[[i]]$name, noise = level, repetition = repetition,
          accuracy = result$accuracy, baseline = result$baseline
        )
      }
      cli::cli_progress_update()
    }
  }
  result <- do.call(rbind, rows)
  result <- result[order(result$kernel, result$noise), ]
  structure(result, row.names = seq_len(nrow(result)), class = c("kernel_robustness", "data.frame"))
}

check_noise_level <- function(x, arg, call) {
  if (!is_number(x) || x < 0 || x > max_noise_level) {
    abort_argument(x, paste("a number from 0 to", max_noise_level), arg, call)
  }
  x
}

add_random_vertices <- function(graph, noise_level) {
  vertex_count <- igraph::vcount(graph)
  templates <- sample.int(vertex_count, round(noise_level * vertex_count), replace = TRUE)
  if (length(templates) == 0) {
    return(graph)
  }
  edges <- get_edge_matrix(graph)
  is_directed <- igraph::is_directed(graph)
  is_duplicate <- duplicated(encode_pairs(edges, vertex_count, is_directed))
  edge_indices <- which(edges[, 1] != edges[, 2] & !is_duplicate)
  # Copies each edge that has a template in one of `columns` of `edges`. Returns a column for each
  # copy: the new vertex, a random neighbour, and the index of the copied edge.
  sample_edge_copies <- function(columns) {
    endpoints <- factor(edges[edge_indices, columns], seq_len(vertex_count))
    incident_edges <- split(rep(edge_indices, length(columns)), endpoints)
    degrees <- lengths(incident_edges)[templates]
    neighbours <- unlist(lapply(degrees, sample.int, n = vertex_count))
    new_vertices <- vertex_count + rep(seq_along(templates), degrees)
    rbind(new_vertices, neighbours, unlist(incident_edges[templates]))
  }
  new_edges <- if (is_directed) {
    cbind(sample_edge_copies(1), sample_edge_copies(2)[c(2, 1, 3), , drop = FALSE])
  } else {
    sample_edge_copies(1:2)
  }
  vertex_attributes <- lapply(igraph::vertex_attr(graph), `[`, templates)
  graph <- igraph::add_vertices(graph, length(templates), attr = vertex_attributes)
  edge_attributes <- lapply(igraph::edge_attr(graph), `[`, new_edges[3, ])
  igraph::add_edges(graph, new_edges[1:2, ], attr = edge_attributes)
}
