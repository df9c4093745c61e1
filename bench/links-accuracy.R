# Ranks planted errors in the test networks by one METHOD, stores the results in OUTPUT_DIRECTORY,
# and prints those of every method there. "Missing" hides 10% of the links and ranks the absent
# pairs. "Mixed" removes 5% and adds 5%, and takes the precision of as many suspects.
# With "generated" the networks are planted roles and symmetric graphs, the latter also with 2%.
# Usage: Rscript bench/links-accuracy.R COLLECTIONS|generated OUTPUT_DIRECTORY METHOD [PYTHON]
source("bench/links-common.R")
source("bench/links-peers-common.R")
output_directory <- get_argument(2, "OUTPUT_DIRECTORY")
method_name <- get_argument(3, "METHOD")
seeds <- 1:3

make_generated_networks <- function() {
  set.seed(100)
  symmetric_graphs <- list(
    johnson = make_johnson(7, 3), torus = igraph::make_lattice(c(9, 10), circular = TRUE),
    hypercube = igraph::make_lattice(rep(2, 6)), grid = igraph::make_lattice(c(7, 9)),
    tree = igraph::make_tree(121, 3, "undirected"), ring = igraph::make_ring(100)
  )
  planted_graphs <- lapply(c(few = 15, more = 25, many = 40), sample_large_planted_graph, 0, 0)
  name_networks <- function(graphs, family, error_share) {
    Map(list, graph = graphs, name = names(graphs), family = family, error_share = error_share)
  }
  c(
    name_networks(symmetric_graphs, "symmetric", 0.05),
    name_networks(symmetric_graphs, "symmetric, 2%", 0.02),
    name_networks(planted_graphs, "planted", 0.05)
  )
}

networks <- if (get_argument(1, "COLLECTIONS") == "generated") {
  make_generated_networks()
} else {
  read_networks(get_argument(1, "COLLECTIONS"), TRUE, c(28, 200), max_study_size = 2)
}

score_by_prediction <- function(case, uses_roles = TRUE) {
  fit <- scheno(case$graph, threads = 1)
  fit$samples <- if (uses_roles) fit$samples
  probabilities <- stats::predict(fit, pairs = case$pairs, threads = 1)$probability
  as_error_scores(stats::qlogis(probabilities), case$is_observed)
}

score_by_anomalies <- function(case) {
  anomalies <- scheno_anomalies(scheno(case$graph, threads = 1), n = Inf, threads = 1)
  supports <- matrix(-1, igraph::vcount(case$graph), igraph::vcount(case$graph))
  supports[attr(anomalies, "pairs")] <- anomalies$support
  (if (igraph::is_directed(case$graph)) supports else pmax(supports, t(supports)))[case$pairs]
}

score_pairs <- switch(method_name,
  predict = score_by_prediction,
  "without-roles" = function(case) score_by_prediction(case, uses_roles = FALSE),
  # Run "released" with the library of version 0.1.0.
  anomalies = ,
  released = score_by_anomalies,
  forest = function(case) as_error_scores(predict_by_forest(case), case$is_observed),
  "graph-tool" = function(case) score_by_graph_tool(case, get_argument(4, "PYTHON")),
  stop("METHOD must be predict, without-roles, anomalies, released, forest or graph-tool.")
)

measure_network <- function(network, seed) {
  set.seed(seed)
  share <- network$error_share %||% 0.05
  missing_case <- plant_errors(network$graph, missing = 2 * share)
  mixed_case <- plant_errors(network$graph, missing = share, spurious = share)
  scores <- time_cpu(score_pairs(missing_case))
  is_absent <- !missing_case$is_observed
  data.frame(
    method = method_name, family = network$family, network = network$name, seed,
    ap = compute_average_precision(scores[is_absent], missing_case$is_error[is_absent]),
    auc = compute_auc(scores[is_absent], missing_case$is_error[is_absent]),
    mixed = compute_top_precision(score_pairs(mixed_case), mixed_case$is_error),
    cpu_seconds = attr(scores, "seconds")
  )
}

rows <- lapply(seeds, function(seed) do.call(rbind, lapply(networks, measure_network, seed)))
output_file <- file.path(output_directory, paste0(method_name, ".csv"))
utils::write.csv(do.call(rbind, rows), output_file, row.names = FALSE)
results <- do.call(rbind, lapply(Sys.glob(file.path(output_directory, "*.csv")), utils::read.csv))
results <- rbind(results, replace(results, "family", "all"))
print_table(list(stats::aggregate(
  cbind(ap, auc, mixed, cpu_seconds) ~ method + family, results, function(x) round(mean(x), 3)
)))
