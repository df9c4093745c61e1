# Group orders of hard and large graphs on each engine, against a formula or a direct BLISS call.
# Usage: Rscript bench/hard-graphs.R [PATTERN]
# PATTERN is a regular expression for the names in `cases`.
source("bench/common.R")
pattern <- get_argument(1, "PATTERN", "")
attach_test_helpers()
set.seed(1)

compute_bliss_log2_order <- function(graph) {
  scheno:::parse_log2_decimal(igraph::automorphism_group(graph, details = TRUE)$info$group_size)
}
cubic_edges <- igraph::as_edgelist(igraph::sample_k_regular(400, 3))
vertex_count <- 1e6

# Each case is a graph and its expected log2 group order.
cases <- alist(
  cfi = list(make_cfi_graph(cubic_edges), 600 - 400 + 1),
  cfi_and_twisted = list(
    igraph::disjoint_union(make_cfi_graph(cubic_edges), make_cfi_graph(cubic_edges, TRUE)), 2 * 201
  ),
  miyazaki = list(make_miyazaki_graph(100), compute_bliss_log2_order(make_miyazaki_graph(100))),
  miyazaki_twisted = list(
    make_miyazaki_graph(100, TRUE), compute_bliss_log2_order(make_miyazaki_graph(100, TRUE))
  ),
  latin_square = list(make_latin_square_graph(make_cyclic_latin_square(47)), log2(6 * 47^2 * 46)),
  plane = list(make_projective_plane_graph(31), compute_log2_plane_order(31)),
  path = list(
    igraph::make_graph(c(rbind(2:vertex_count - 1, 2:vertex_count)), directed = FALSE), 1
  ),
  cycle = list(igraph::make_ring(vertex_count), log2(2 * vertex_count)),
  star = list(igraph::make_star(vertex_count, "undirected"), lfactorial(vertex_count - 1) / log(2)),
  dense_random = list(igraph::sample_gnp(3000, 0.5), 0),
  complete = list(igraph::make_full_graph(3000), lfactorial(3000) / log(2)),
  paley = list(make_paley_graph(3001), log2(3001 * 1500))
)

rows <- lapply(grep(pattern, names(cases), value = TRUE), function(name) {
  case <- eval(cases[[name]])
  graph <- permute_vertices(case[[1]])
  row <- data.frame(name, vertices = igraph::vcount(graph), log2_order = case[[2]], correct = TRUE)
  run_with_each_engine(function() {
    row[[scheno_engine()]] <<- signif(measure_seconds(function() {
      row$correct <<- row$correct && isTRUE(all.equal(scheno_score(graph)$log2_aut, case[[2]]))
    }), 2)
  })
  row
})
print_table(rows)
stopifnot(vapply(rows, `[[`, NA, "correct"))
