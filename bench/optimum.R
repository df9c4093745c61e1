# How often the heuristic stages of scheno(), with the exhaustive stage off, reach the optimum that
# enumeration finds. Graphs whose optimum has no flip are counted separately.
# Usage: Rscript bench/optimum.R
source("bench/common.R")
attach_test_helpers()
set.seed(1)

measure_gap <- function(vertex_counts, max_flips, keep_linked) {
  graph <- igraph::sample_gnp(
    sample(vertex_counts, 1), stats::runif(1, 0.15, 0.7), directed = stats::runif(1) < 0.5
  )
  optimum <- enumerate_best_noise(graph, max_flips, keep_linked)
  gap <- optimum$score - run_heuristic_search(graph, max_flips, keep_linked)$score
  c(gap = gap, has_flips = optimum$flip_count > 0)
}

measure_setting <- function(vertex_counts, max_flips, keep_linked, graph_count = 300) {
  trials <- replicate(graph_count, measure_gap(vertex_counts, max_flips, keep_linked))
  is_optimal <- trials["gap", ] < 1e-9
  has_flips <- trials["has_flips", ] == 1
  data.frame(
    vertices = paste(range(vertex_counts), collapse = " to "), max_flips, keep_linked,
    with_flips = sum(has_flips), optimal = sum(is_optimal[has_flips]),
    max_gap = max(trials["gap", ]), without_flips = sum(!has_flips),
    optimal_without_flips = sum(is_optimal[!has_flips])
  )
}

print_table(list(
  measure_setting(4:8, 3, FALSE), measure_setting(4:8, 3, TRUE),
  measure_setting(9:14, 2, FALSE), measure_setting(9:14, 2, TRUE)
))
