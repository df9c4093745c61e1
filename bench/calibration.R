# The rejection rate of scheno_test() on graphs sampled from its null model, over TESTS graphs.
# Usage: Rscript bench/calibration.R [TESTS]

source("bench/common.R")
test_count <- as.integer(get_argument(1, "TESTS", 200))

visitation_web <- withr::with_seed(1, as_web(matrix(rpois(8 * 14, 0.3), 8)))
stream_web <- ph_streams[["Dargall Lane"]]
cases <- list(
  list("stream", stream_web, "degree"), list("stream", stream_web, "erdos_renyi"),
  list("stream", stream_web, "niche"), list("weighted bipartite", visitation_web, "degree"),
  list("karate", igraph::make_graph("Zachary"), "degree")
)

compute_rejection_rates <- function(name, graph, null) {
  set.seed(1)
  sample_null_graph <- scheno:::make_null_sampler(graph, null)
  p_values <- replicate(test_count, {
    fit <- scheno(sample_null_graph(), effort = 0.05, threads = 1)
    scheno_test(fit, null, times = 19, threads = 1)$p_value
  })
  significance_levels <- c(0.05, 0.1, 0.25, 0.5)
  rejection_rates <- colMeans(outer(p_values, significance_levels + 1e-9, "<"))
  names(rejection_rates) <- paste("p <=", significance_levels)
  data.frame(graph = name, null, as.list(rejection_rates), check.names = FALSE)
}

print_table(lapply(cases, function(case) do.call(compute_rejection_rates, case)))
