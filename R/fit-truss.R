#' The k-truss as a schema
#'
#' The k-truss is the largest subgraph in which every link lies in at least `k - 2` triangles.
#' Triangles are counted without direction, and the remaining arcs keep their direction.
#'
#' @inheritParams scheno_score
#' @param k The order of the truss, at least 2. The 3-truss removes the links in no triangle.
#' @return An igraph graph with the vertices, attributes and self-links of `graph`.
#' @references Cohen, J. (2008) Trusses: cohesive subgraphs for social network analysis. National
#'   Security Agency technical report.
#' @family graph models
#' @export
#' @examples
#' karate <- igraph::make_graph("Zachary")
#' scheno_score(karate, schema = list(k3 = schema_truss(karate), k4 = schema_truss(karate, 4)))
schema_truss <- function(graph, k = 3) {
  graph <- check_plain_graph(graph)
  k <- check_count(k, min = 2)
  core_graph <- as_core_graph(graph)
  runtime <- new_runtime("Peeling the truss", 1)
  apply_flips(graph, core_find_truss_noise(core_graph, k, runtime))
}
