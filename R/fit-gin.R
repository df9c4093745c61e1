max_gin_vertices <- 1e5
max_gin_pairs <- 1e8
max_gin_width <- 1024
max_gin_epochs <- 1e7
# The limit on the vertex count times `hidden + output`, to which memory use is proportional.
max_gin_cells <- 3e7

#' Rank vertex pairs with a graph isomorphism network
#'
#' Trains a two-layer graph isomorphism network (GIN) to reproduce `graph`, and ranks the pairs of
#' vertices by the log-odds of a link. Pass the ranking to [scheno_sweep()]. The defaults are
#' the settings in appendix 3 of Hibshman, Hoq and Weninger (2024).
#'
#' A vertex's input is its one-hot vector. A layer sums a vertex with its neighbours and applies a
#' two-layer perceptron; the log-odds of a link is the inner product of two outputs. Adam minimises
#' the cross-entropy of all links and as many unlinked pairs, resampled each epoch. No link is held
#' out, so the ranking describes the graph and is not a test of prediction.
#'
#' The network ignores direction: in a directed graph, both arcs of a pair are listed together. In
#' a bipartite graph only pairs across the sides are listed, in the observed direction.
#'
#' The graph may have up to 100,000 vertices, and the vertices times `hidden + output` may be up to
#' 30 million. The result follows [set.seed()].
#'
#' @inheritParams scheno_score
#' @param pairs The number of pairs to return, at most 100 million. By default twice the links.
#' @param hidden,output The widths of the first and second layers, at most 1,024.
#' @param epochs The number of training steps, each on the whole graph.
#' @param learning_rate Adam's initial learning rate.
#' @param decay,decay_every The rate is multiplied by `decay` every `decay_every` epochs.
#' @return A data frame with a row for each pair, by descending `log_odds`: `from` and `to` (names
#'   if all are unique, else numbers), `log_odds`, and whether the link is `observed`. Its
#'   attributes are `loss`, for each epoch, and `embedding`, with a row for each vertex.
#' @references Xu, K., Hu, W., Leskovec, J. and Jegelka, S. (2019) How powerful are graph neural
#'   networks? \doi{10.48550/arXiv.1810.00826}
#' @family graph models
#' @export
#' @examples
#' set.seed(1)
#' ranking <- rank_gin(igraph::make_graph("Zachary"), epochs = 200)
#' head(ranking)
#' head(ranking[!ranking$observed, ])
rank_gin <- function(graph, pairs = NULL, hidden = 128, output = 64, epochs = 1000,
                     learning_rate = 0.001, decay = 0.9, decay_every = 50,
                     threads = getOption("scheno.threads", 2)) {
  graph <- check_plain_graph(graph)
  pair_count <- check_count(pairs %||% (2 * count_links(graph)), max = max_gin_pairs, arg = "pairs")
  options <- list(
    hidden_width = check_count(hidden, min = 1, max = max_gin_width),
    output_width = check_count(output, min = 1, max = max_gin_width),
    epoch_count = check_count(epochs, min = 1, max = max_gin_epochs),
    initial_learning_rate = check_positive(learning_rate, max = 1),
    decay_factor = check_positive(decay, max = 1),
    decay_interval = check_count(decay_every, min = 1),
    seed = sample_seed()
  )
  check_gin_size(igraph::vcount(graph), hidden + output)
  observed <- new_observed_graph(graph)
  runtime <- new_runtime("Training the GIN", threads)
  result <- core_rank_gin_pairs(observed, options, pair_count, runtime)

  vertex_names <- igraph::vertex_attr(graph, "name")
  is_named <- identical(vertex_names, get_vertex_labels(graph)) && !anyDuplicated(vertex_names)
  ids <- if (is_named) vertex_names else seq_len(observed$vertex_count)
  ranking <- data.frame(
    from = ids[result$pairs[, 1]], to = ids[result$pairs[, 2]], log_odds = result$log_odds,
    observed = is_observed(graph, result$pairs)
  )
  embedding <- matrix(result$embedding, ncol = output, byrow = TRUE, dimnames = list(ids, NULL))
  structure(ranking, loss = result$losses, embedding = embedding)
}

check_gin_size <- function(vertex_count, total_width, call = caller_env()) {
  if (vertex_count > max_gin_vertices) {
    cli::cli_abort(
      "{.arg graph} must have at most {format_count(max_gin_vertices)} vertices, not
       {format_count(vertex_count)}.",
      call = call
    )
  }
  if (vertex_count * total_width > max_gin_cells) {
    cli::cli_abort(c(
      "{.code hidden + output} must be at most {format_count(max_gin_cells %/% vertex_count)},
       not {format_count(total_width)}.",
      i = "Its product with the {format_count(vertex_count)} vertices of {.arg graph} is limited to
           {format_count(max_gin_cells)}."
    ), call = call)
  }
}
