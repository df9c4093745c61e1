#' Symmetric graphs from the paper's experiments
#'
#' In the Johnson graph, the vertices are the subsets of `k` among `n` items, linked if they differ
#' in one item. In the wreath, `n` vertices on a ring are each linked to the `k` nearest on both
#' sides. Neither may have more than 500 million edges.
#'
#' @param n The number of items, or of vertices on the ring.
#' @param k The size of a subset, or the number of neighbours on each side.
#' @return An undirected igraph graph.
#' @export
#' @examples
#' scheno_score(make_johnson(10, 3))$log2_aut
#' scheno_score(make_wreath(128, 4))$log2_aut
make_johnson <- function(n, k) {
  n <- check_count(n, min = 1)
  k <- check_count(k, min = 1, max = n)
  check_family_edge_count(choose(n, k) * k * (n - k) / 2, n, k)
  k <- min(k, n - k)
  if (k == 0) {
    return(igraph::make_empty_graph(1, directed = FALSE))
  }
  subsets <- utils::combn(n, k)
  # The subsets that share k - 1 items form a clique, identified by the colexicographic rank of
  # those items.
  clique_ranks <- unlist(lapply(seq_len(k), function(omitted_row) {
    colSums(matrix(choose(subsets[-omitted_row, ] - 1, seq_len(k - 1)), k - 1, ncol(subsets)))
  }))
  cliques <- matrix(rep(seq_len(ncol(subsets)), k)[order(clique_ranks)], nrow = n - k + 1)
  edges <- cliques[as.vector(utils::combn(n - k + 1, 2)), ]
  igraph::make_graph(as.vector(edges), n = ncol(subsets), directed = FALSE)
}

#' @rdname make_johnson
#' @export
make_wreath <- function(n, k = 4) {
  n <- check_count(n, min = 3, max = max_vertices)
  k <- check_count(k, min = 1, max = (n - 1) %/% 2)
  check_family_edge_count(as.double(n) * k, n, k)
  from <- rep(seq_len(n), each = k)
  igraph::make_graph(rbind(from, (from + seq_len(k) - 1) %% n + 1), n = n, directed = FALSE)
}

check_family_edge_count <- function(edge_count, n, k, call = caller_env()) {
  if (edge_count > max_edges) {
    cli::cli_abort(
      "{.code n = {n}} and {.code k = {k}} give more than {format_count(max_edges)} edges.",
      call = call
    )
  }
}
