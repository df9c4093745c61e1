# Compares the scorer with BLISS on unreduced graphs, over the cases of the property tests.
# Usage: Rscript bench/differential.R [CASES] [FIRST_SEED]
source("bench/common.R")
attach_test_helpers()
case_count <- as.double(get_argument(1, "CASES", 1e6))
first_seed <- as.integer(get_argument(2, "FIRST_SEED", 1))
cases_per_graph <- 10

# Each seed gives one graph, scored with `case$flips` and with random mutations of them.
seeds <- seq(first_seed, length.out = case_count / cases_per_graph)
mismatch_counts <- vapply(seeds, function(seed) {
  set.seed(seed)
  case <- sample_structured_case()
  vertex_count <- igraph::vcount(case$graph)
  noise <- c(list(case$flips), replicate(cases_per_graph - 1, simplify = FALSE, {
    is_kept <- stats::runif(nrow(case$flips)) < sample_element(c(0, 0.5, 1, 1))
    random_pairs <- matrix(sample(vertex_count, 2 * sample(2, 1), TRUE), ncol = 2)
    rbind(case$flips[is_kept, , drop = FALSE], random_pairs)
  }))
  expected <- vapply(noise, compute_bliss_orders, numeric(2),
    graph = case$graph, types = case$types
  )
  is_mismatch <- logical(cases_per_graph)
  run_with_each_engine(function() {
    actual <- matrix(compute_scorer_orders(case$graph, noise, types = case$types), 2, byrow = TRUE)
    is_mismatch <<- is_mismatch | colSums(abs(actual - expected) > 1e-9) > 0
  })
  if (any(is_mismatch)) message("Mismatch at seed ", seed)
  sum(is_mismatch)
}, numeric(1))
cat(sum(mismatch_counts), "mismatches in", length(mismatch_counts) * cases_per_graph, "cases\n")
stopifnot(mismatch_counts == 0)
