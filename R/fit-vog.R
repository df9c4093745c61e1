# In the order of VogShape in src/core/models/vog_structure.h.
vog_shapes <- c("star", "clique", "near-clique", "bipartite core", "near-bipartite core", "chain")

#' A vocabulary-based summary (VoG) as a schema
#'
#' Describes `graph` as stars, cliques, near-cliques, bipartite cores, near-bipartite cores and
#' chains, by minimum description length. SlashBurn proposes sets of vertices, each set is labelled
#' with the shape of least description length, and Greedy'nForget keeps the structures that reduce
#' the description length of the whole graph.
#'
#' The schema has every link of a star, clique, core or chain, observed or not, and the observed
#' links of a near-clique or near-core. It is empty if no structure reduces the description length.
#'
#' VoG ignores direction. In a directed graph, observed arcs keep their direction. An added link is
#' mutual if most observed links are, and otherwise leaves the endpoint with the larger share of
#' outgoing arcs.
#'
#' @section Departures from the published method:
#' These make a structure robust to a few missing or spurious links:
#' * SlashBurn continues in every component, not only the largest.
#' * A hub and the vertices that share most of its neighbours also yield a candidate, so that a
#'   bipartite core is not described only as stars.
#' * A clique or core excludes the vertices whose degree in it is under half the mean of their side.
#'
#' A core's sides come from local search, not belief propagation, and a near structure must have
#' more than half its possible links.
#'
#' @inheritParams scheno_score
#' @param min_size The minimum number of vertices in a structure, at least 3.
#' @return An igraph graph with the vertices, attributes and self-links of `graph`. Its graph
#'   attribute `structures` is a data frame with a row for each structure, in the order chosen:
#'   its `shape`, `size` in vertices, observed `links`, `density` and `bits_saved`; `vertices`, a
#'   list of vertex numbers; and `first_side`, how many of those are the hub or a core's first side.
#'   A chain's vertices are in order. The attribute `compression` is the description length without
#'   structures over the length with them.
#' @references Koutra, D., Kang, U., Vreeken, J. and Faloutsos, C. (2014) VoG: Summarizing and
#'   understanding large graphs. \doi{10.48550/arXiv.1406.3411}
#' @family graph models
#' @export
#' @examples
#' truth <- igraph::make_full_graph(12) + igraph::make_star(30, "undirected")
#' set.seed(1)
#' schema <- schema_vog(add_noise(truth, missing = 2, spurious = 3))
#' schema$structures[1:5]
schema_vog <- function(graph, min_size = 5, threads = getOption("scheno.threads", 2)) {
  graph <- check_plain_graph(graph)
  min_size <- check_count(min_size, min = 3)
  core_graph <- as_core_graph(graph)
  runtime <- new_runtime("Summarising with VoG", threads)
  result <- core_summarise_vog(core_graph, min_size, runtime)
  flips <- rbind(result$removed_edges, orient_added_edges(graph, result$added_edges))
  first_side_sizes <- lengths(result$first_sides)
  second_side_sizes <- lengths(result$second_sides)
  bits <- result$description_bits
  structures <- list2DF(list(
    shape = factor(vog_shapes[result$shapes], vog_shapes),
    size = first_side_sizes + second_side_sizes,
    links = result$edge_counts,
    density = result$edge_counts / result$pair_counts,
    bits_saved = -diff(bits),
    first_side = replace(first_side_sizes, second_side_sizes == 0, NA),
    vertices = Map(c, result$first_sides, result$second_sides)
  ))
  set_structure_attributes(apply_flips(graph, flips), structures, bits[1] / bits[length(bits)])
}

# The unordered `pairs` as arcs, if `graph` is directed. They are mutual if the share of arcs that
# are reciprocated exceeds `reciprocity_threshold`; at 2/3, half of the adjacent pairs are mutual.
# Otherwise each leaves the endpoint with the larger share of outgoing arcs.
orient_added_edges <- function(graph, pairs, reciprocity_threshold = 2 / 3) {
  if (!igraph::is_directed(graph) || nrow(pairs) == 0) {
    return(pairs)
  }
  arcs <- get_simple_pairs(graph)
  if (mean(is_observed(graph, arcs[, 2:1, drop = FALSE])) > reciprocity_threshold) {
    return(rbind(pairs, pairs[, 2:1]))
  }
  vertex_count <- igraph::vcount(graph)
  out_share <- tabulate(arcs[, 1], vertex_count) / tabulate(arcs, vertex_count)
  is_reversed <- out_share[pairs[, 1]] < out_share[pairs[, 2]]
  pairs[is_reversed, ] <- pairs[is_reversed, 2:1]
  pairs
}

# The graph attributes that schema_vog() and schema_subdue() document.
set_structure_attributes <- function(schema, structures, compression) {
  schema <- igraph::set_graph_attr(schema, "structures", structures)
  igraph::set_graph_attr(schema, "compression", compression)
}
