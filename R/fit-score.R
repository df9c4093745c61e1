#' Score decompositions of a graph
#'
#' Scores a split of `graph` into a schema H and noise N, the pairs in which the two differ:
#' \deqn{2 \log_2 |Aut(H)| - \log_2 |Stab| + |N| \log_2 (p / (1 - p))}{
#' 2 log2|Aut(H)| - log2|Stab| + |N| log2(p / (1 - p))}
#' in bits, where Stab holds the automorphisms that the graph and the schema share. This is
#' equation 6 of Hibshman, Hoq and Weninger (2024) without its constant. Higher is better.
#'
#' @section What is scored:
#' * Presence is scored: the sizes of weights, and parallel edges within a layer, make no
#'   difference.
#' * Self-links are not scored, in the graph or in the noise.
#' * A graph whose logical vertex attribute `type` is crossed by every link is bipartite, and its
#'   two sides are never interchangeable.
#' * A graph may have up to 100 million vertices and 500 million edges, memory permitting.
#'
#' @section Layers:
#' Each type of link is a layer, of which there may be 16. An automorphism preserves every layer,
#' and a flip is a pair in one layer, so a link of the wrong type is two flips. Positive and
#' negative values of `weight` are two layers by default, within each type that has both; links of
#' weight 0 or `NA` are then a third, `"unsigned"`.
#'
#' Pairs name their layer in a column `layer`, or as the graph does. A numeric matrix has the
#' layer's index, in the order that a fit prints, unless the layers are numbers and that column has
#' a name. A pair of `noise` needs no layer if it is a link in exactly one. In `unobserved`,
#' `can_add` and `can_remove`, a pair without a layer stands for all.
#'
#' @section Unobserved pairs:
#' A pair that nobody looked at is no evidence. The schema may fill it in, at no cost and outside
#' any budget: the score is that of the graph with these pairs as the schema has them. A link that
#' the graph records in one is left out, with a warning. A whole row or column of the adjacency
#' matrix is stored as one entry. The entries are a graph attribute, which follows vertex names, but
#' not a reversal of the arcs or a permutation of vertices without names.
#'
#' @section Noise rates:
#' By default `p` follows the paper's Algorithm 1, which `vignette("score-and-budget")` extends to
#' layers. It depends only on the numbers of vertices and layers and on direction, and approaches
#' 1/2 in large graphs. Below 2 vertices it is `NA` and the score is 0.
#' With separate rates, an added pair costs `log2((1 - spurious) / missing)` bits and a removed pair
#' `log2((1 - missing) / spurious)`.
#'
#' @section The approximation:
#' `approximate = TRUE` uses Weisfeiler-Lehman colour refinement alone (the paper's section VII.1).
#' It never gives less than the exact order of a group, and is exact on trees and on almost all
#' real graphs. It is inexact where vertices of different orbits have the same local structure, as
#' in regular graphs, fullerenes and strongly regular graphs. Both Aut(H) and Stab may then be too
#' large, so the score can be too high or too low, by an amount that depends on the order of the
#' vertices. It saves time only on those graphs.
#'
#' @param graph An igraph graph, or anything that [as_web()] takes.
#' @param noise The pairs to flip: an igraph graph, or a two-column matrix or data frame of vertex
#'   names or numbers. A list of these is scored on threads, fastest as integer matrices. `NULL`
#'   scores the graph as it is. In a directed graph, an undirected edge represents both arcs.
#'   Columns named as in [as_web()], such as predator and prey, determine the direction.
#' @param schema Instead of `noise`, the schema's links in the same forms, or a list of schemas.
#' @param partition Instead of `noise`, classes of vertices: the name of a vertex attribute, a
#'   vector with a value for each vertex, a fit (for its roles), or a list of these. The schema is
#'   the nearest in which each class consists of twins: the pairs between two classes, or within
#'   one, are all linked in a layer if more than half of the observed ones are, and otherwise none.
#'   A vertex with `NA` is a class of its own.
#' @param p The probability that a pair is flipped: one rate, or `c(missing = , spurious = )`.
#' @param types The name of a vertex attribute, or a vector with a value for each vertex. Only
#'   vertices of one type are interchangeable; `NA` is a type like any other.
#' @param approximate Whether to use the Weisfeiler-Lehman approximation.
#' @param threads The number of threads. It never changes a result.
#' @param layers The name of the edge attribute that has each link's type, or `FALSE` to pool all
#'   types and signs. By default the graph attribute `layers`, which [as_web()] sets for a named
#'   list of graphs. See the section Layers of [scheno_score()].
#' @param unobserved The pairs that nobody looked at, beside those that [as_web()] found: pairs as
#'   in `noise`, where `NA` stands for every vertex; a logical matrix with a row and a column for
#'   each vertex; or a vector of the vertices whose own links are unknown, such as a survey's
#'   non-respondents. In an undirected graph, that is all of their pairs. `FALSE` takes every pair
#'   as observed.
#' @return A data frame with a row for each decomposition, named as the list is:
#' \describe{
#'   \item{`score`}{`log2_aut + log2_orbit - noise_cost`.}
#'   \item{`gain`}{The score less that of no noise.}
#'   \item{`log2_probability`}{Equation 6, with its constant.}
#'   \item{`log2_aut`}{The schema's symmetry.}
#'   \item{`log2_orbit`}{The number of noise sets that the schema cannot distinguish from this one.}
#'   \item{`noise_cost`}{The cost of the flips.}
#'   \item{`isolate_bits`}{The part of the gain that comes from isolated vertices:
#'     `2 log2(h! / g!)` if the schema has `h` and the graph `g`.}
#'   \item{`added`, `removed`}{The links that the schema adds to the graph and removes from it.}
#'   \item{`filled`}{Only with unobserved pairs: the schema's links in those.}
#' }
#' An approximate result also has the column `approximate`. The attribute `p` holds the rate or
#' rates used.
#' @references Hibshman, J. I., Hoq, A. and Weninger, T. (2024) SCHENO: Measuring Schema vs. Noise
#'   in Graphs. \doi{10.48550/arXiv.2404.13489}
#' @export
#' @examples
#' path <- igraph::make_ring(7, circular = FALSE)
#' scheno_score(path, noise = list(none = NULL, cycle = cbind(1, 7)))
#' scheno_score(path, schema = igraph::make_ring(7))
#' scheno_score(path, schema = igraph::make_ring(7), unobserved = cbind(1, 7))
#'
#' # One link of the wrong type.
#' ring <- igraph::set_edge_attr(igraph::make_ring(7), "kind", value = rep(c("b", "a"), c(1, 6)))
#' scheno_score(ring, data.frame(from = 1, to = 2, layer = c("a", "b")), layers = "kind")
scheno_score <- function(graph, noise = NULL, schema = NULL, p = NULL, types = NULL,
                         approximate = FALSE, threads = getOption("scheno.threads", 2),
                         partition = NULL, layers = NULL, unobserved = NULL) {
  graph <- prepare_graph(graph, layers, unobserved)
  inputs <- list(noise = noise, schema = schema, partition = partition)
  given_names <- names(inputs)[!vapply(inputs, is.null, NA)]
  if (length(given_names) > 1) {
    cli::cli_abort("Give {.arg {given_names[1]}} or {.arg {given_names[2]}}, not both.")
  }
  model <- new_score_model(graph, p, types, approximate)
  runtime <- new_runtime("Scoring", threads)
  candidates <- if (!is.null(partition)) {
    partitions <- as_candidates(partition, graph, as_partition_codes, "partition")
    stats::setNames(core_find_partition_flips(model, partitions), names(partitions))
  } else if (!is.null(schema)) {
    as_candidates(schema, graph, compute_schema_flips, "schema")
  } else {
    as_candidates(noise, graph, as_pair_matrix, "noise", get_max_indices(graph))
  }
  table <- build_score_table(core_score_noise(model, candidates, runtime), model)
  if (rlang::is_named(candidates)) {
    row.names(table) <- make.unique(names(candidates))
  }
  table
}

# `x`, one candidate or a list of them, as a list of convert(candidate, graph, arg, call). With
# `max_indices`, integer matrices of valid indices skip the conversion.
as_candidates <- function(x, graph, convert, arg, max_indices = NULL, call = caller_env()) {
  is_list <- rlang::is_bare_list(x) && !is.matrix(x)
  candidates <- if (is_list) x else list(x)
  valid_indices <- if (!is.null(max_indices)) {
    which(core_are_pair_matrices(candidates, max_indices))
  }
  for (i in setdiff(seq_along(candidates), valid_indices)) {
    candidate_arg <- if (is_list) paste0(arg, "[[", i, "]]") else arg
    candidates[[i]] <- convert(candidates[[i]], graph, candidate_arg, call)
  }
  candidates
}

get_max_indices <- function(graph) {
  if (!has_numeric_layers(graph)) {
    c(rep(igraph::vcount(graph), 2), if (is_layered(graph)) count_layers(graph))
  }
}

# The argument `partition` as class numbers up to the vertex count.
as_partition_codes <- function(partition, graph, arg, call) {
  if (inherits(partition, "scheno")) {
    partition <- stats::setNames(find_fit_classes(partition), get_vertex_labels(partition$graph))
  }
  as_class_codes(get_vertex_values(graph, partition, arg, call))
}
