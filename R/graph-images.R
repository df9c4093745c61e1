#' Convert between an image and a directed graph
#'
#' Reads a black-and-white image as an adjacency matrix, as in appendix 2.3 of Hibshman, Hoq and
#' Weninger (2024). A white pixel in row `i` and column `j` is the arc from `i` to `j` if `j < i`,
#' and otherwise to `j + 1`, so that there are no self-links.
#'
#' @param image A numeric or logical matrix of pixels, with a row for each line of the image.
#' @param threshold Pixels above this are white. By default half the brightest.
#' @param graph A directed graph of at most 30,000 vertices, or a result of [scheno()], whose schema
#'   is used. Self-links have no pixel.
#' @return `image_to_graph()` returns a directed igraph graph with `max(rows, columns + 1)`
#'   vertices, which stores the image's size in its attribute `image_size`. `graph_to_image()`
#'   returns a logical matrix of that size, enlarged if a schema has arcs beyond it. Any other graph
#'   of `n` vertices gives `n` rows and `n - 1` columns.
#' @export
#' @examples
#' image <- matrix(FALSE, 12, 12)
#' image[2:5, 7:11] <- TRUE
#' image[3, 9] <- FALSE
#' graph <- image_to_graph(image)
#' identical(graph_to_image(graph), image)
#'
#' set.seed(1)
#' 1 * graph_to_image(scheno(graph, max_flips = 1))
image_to_graph <- function(image, threshold = NULL) {
  if (!is.matrix(image) || !(is.numeric(image) || is.logical(image))) {
    abort_argument(image, "a numeric or logical matrix", "image", environment())
  }
  if (anyNA(image)) {
    cli::cli_abort("{.arg image} must have no missing pixels, but has {sum(is.na(image))}.")
  }
  threshold <- threshold %||% (max(image, 0) / 2)
  if (!is_number(threshold)) {
    abort_argument(threshold, "a number", "threshold", environment())
  }
  white_pixels <- which(unname(image) > threshold, arr.ind = TRUE)
  arcs <- rbind(white_pixels[, 1], white_pixels[, 2] + (white_pixels[, 2] >= white_pixels[, 1]))
  graph <- igraph::make_graph(as.vector(arcs), n = max(nrow(image), ncol(image) + 1))
  igraph::set_graph_attr(graph, "image_size", dim(image))
}

max_image_vertices <- 3e4

#' @rdname image_to_graph
#' @export
graph_to_image <- function(graph) {
  graph <- if (inherits(graph, "scheno")) graph$schema else check_graph(graph)
  vertex_count <- igraph::vcount(graph)
  if (!igraph::is_directed(graph)) {
    cli::cli_abort("{.arg graph} must be a directed graph, not an undirected one.")
  }
  if (vertex_count > max_image_vertices) {
    cli::cli_abort(
      "{.arg graph} must have at most {format_count(max_image_vertices)} vertices,
      not {format_count(vertex_count)}."
    )
  }
  arcs <- get_simple_pairs(graph)
  white_pixels <- cbind(arcs[, 1], arcs[, 2] - (arcs[, 2] > arcs[, 1]))
  image_size <- igraph::graph_attr(graph, "image_size") %||% c(vertex_count, vertex_count - 1)
  row_count <- max(image_size[1], white_pixels[, 1])
  column_count <- max(image_size[2], white_pixels[, 2], 0)
  image <- matrix(FALSE, row_count, column_count)
  image[white_pixels] <- TRUE
  image
}
