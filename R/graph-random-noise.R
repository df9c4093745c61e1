#' Add random noise to a graph
#'
#' Removes and adds links chosen uniformly, for experiments in which the truth is known. In a
#' bipartite graph the new links cross the two sides in the observed direction. They are spread
#' over the layers of signs and of the graph attribute `layers`, and unobserved pairs get none.
#'
#' @inheritParams scheno_score
#' @param missing The number of links to remove.
#' @param spurious The number of links to add.
#' @return `add_noise()` returns the noisy graph, with its names and attributes. `random_flips()`
#'   returns the pairs instead, removals first, as a matrix of vertex numbers for [scheno_score()].
#' @export
#' @examples
#' truth <- make_johnson(6, 2)
#' noisy <- add_noise(truth, missing = 2, spurious = 1)
#' scheno_score(noisy, schema = truth)
#' scheno_score(truth, noise = random_flips(truth, missing = 2, spurious = 1))
add_noise <- function(graph, missing = 0, spurious = 0) {
  graph <- prepare_graph(graph)
  sample_flips <- make_flip_sampler(graph)
  apply_flips(graph, sample_flips(missing, spurious))
}

#' @rdname add_noise
#' @export
random_flips <- function(graph, missing = 0, spurious = 0) {
  make_flip_sampler(prepare_graph(graph))(missing, spurious)
}

# A function(missing, spurious) that samples flips of `graph`. The set-up is shared by its calls.
make_flip_sampler <- function(graph, call = caller_env()) {
  force(call)
  edges <- get_simple_pairs(graph)
  space <- new_pair_space(graph, get_endpoints(edges))
  entries <- get_unobserved_entries(graph)
  absent_count <- count_layers(graph) * space$count - nrow(edges)
  observed_count <- absent_count - if (nrow(entries) > 0) count_unobserved_pairs(graph) else 0
  # The k-th absent pair follows all edges that have fewer than k absent pairs before them.
  edge_ranks <- space$rank_pairs(get_endpoints(edges)) +
    (get_layer_indices(edges) - 1) * space$count
  absent_counts_before <- sort(edge_ranks) - seq_len(nrow(edges))
  unrank_absent_pairs <- function(ranks) {
    ranks <- ranks + findInterval(ranks - 1, absent_counts_before) - 1
    pairs <- space$unrank_pairs(ranks %% space$count + 1)
    if (ncol(edges) == 3) cbind(pairs, as.integer(ranks %/% space$count) + 1L) else pairs
  }
  function(missing, spurious) {
    missing <- check_count(missing, max = nrow(edges), call = call)
    spurious <- check_count(spurious, max = min(observed_count, .Machine$integer.max), call = call)
    added <- sample_observed_pairs(graph, spurious, absent_count, unrank_absent_pairs, entries)
    rbind(edges[sample.int(nrow(edges), missing), , drop = FALSE], added)
  }
}

# A uniform sample of `count` observed pairs among unrank_pairs(1) to unrank_pairs(rank_count).
sample_observed_pairs <- function(graph, count, rank_count, unrank_pairs, entries) {
  sample_size <- count
  repeat {
    pairs <- unrank_pairs(sample.int(rank_count, sample_size))
    rows <- which(!is_unobserved(graph, pairs, entries))
    if (length(rows) >= count || sample_size == rank_count) {
      return(pairs[utils::head(rows, count), , drop = FALSE])
    }
    sample_size <- min(rank_count, 2 * sample_size)
  }
}
