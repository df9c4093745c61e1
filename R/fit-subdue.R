#' Repeated substructures (SUBDUE) as a schema
#'
#' Finds the connected subgraph whose copies compress `graph` best, replaces each copy by a single
#' vertex, and repeats on the result, so that later substructures may contain earlier ones. The
#' schema holds the links inside the copies.
#'
#' A beam search extends substructures one link at a time, up to about `limit / beam` links.
#' Copies match exactly, arcs and types included, and share no vertex. The best substructure with
#' two or more copies is selected even if it does not reduce the description length; its
#' `compression` is then below 1. The iterations stop early when no substructure has two copies.
#'
#' @inheritParams scheno_score
#' @param beam The number of substructures kept at each step.
#' @param limit The number of substructures extended in each search.
#' @param iterations The number of searches.
#' @param types The name of a vertex attribute, or a vector with a value for each vertex. Vertices
#'   match only within a type, and within a side of a bipartite graph.
#' @return An igraph graph with the vertices, attributes and self-links of `graph`. Its graph
#'   attribute `structures` is a data frame with a row for each search: the substructure's `size` in
#'   vertices, its `links`, its number of `copies` and its `compression`, the description length of
#'   that search's graph over the length with the substructure; `vertices`, a list of matrices of
#'   vertex numbers with a row for each copy; and `example`, a list of matrices that hold the first
#'   copy's links. The attribute `compression` is the product of that column.
#' @references Cook, D. J. and Holder, L. B. (1994) Substructure discovery using minimum description
#'   length and background knowledge. \doi{10.1613/jair.43}
#' @family graph models
#' @export
#' @examples
#' houses <- igraph::disjoint_union(rep(list(igraph::make_graph("House")), 10))
#' set.seed(1)
#' schema <- schema_subdue(add_noise(houses, spurious = 5), iterations = 1)
#' schema$structures[1:4]
#' schema$structures$example[[1]]
schema_subdue <- function(graph, beam = 4, limit = 200, iterations = 3, types = NULL,
                          threads = getOption("scheno.threads", 2)) {
  graph <- check_plain_graph(graph)
  beam <- check_count(beam, min = 1, max = 1000)
  limit <- check_count(limit, min = 1)
  iterations <- check_count(iterations, min = 1)
  observed <- new_observed_graph(graph, types)
  runtime <- new_runtime("Compressing with SUBDUE", threads)
  result <- core_run_subdue(observed, beam, limit, iterations, runtime)
  vertices <- lapply(result$substructures, function(substructure) {
    matrix(substructure$instance_vertices, substructure$instance_count, byrow = TRUE)
  })
  examples <- lapply(result$substructures, `[[`, "first_instance_edges")
  structures <- list2DF(list(
    size = vapply(vertices, ncol, integer(1)),
    links = vapply(examples, nrow, integer(1)),
    copies = vapply(vertices, nrow, integer(1)),
    compression = vapply(result$substructures, `[[`, numeric(1), "compression"),
    vertices = vertices,
    example = examples
  ))
  schema <- apply_flips(graph, result$removed_edges)
  set_structure_attributes(schema, structures, prod(structures$compression))
}
