# Drops each visit of a web with probability 1/2, and ranks the absent pairs for the lost links.
# Usage: Rscript bench/links-counts.R COUNTS_DIRECTORY [SEEDS]
source("bench/links-common.R")
files <- Sys.glob(file.path(get_argument(1, "COUNTS_DIRECTORY"), "*.csv"))
seeds <- seq_len(as.integer(get_argument(2, "SEEDS", 20)))

# A species that lost all its visits stays in the web. Its pairs are ranked if `ranks_all`.
measure_web <- function(graph, seed, ranks_all) {
  set.seed(seed)
  thinned <- thin_visits(graph, 0.5)
  pairs <- list_pairs(graph)
  pairs <- pairs[get_adjacency(thinned)[pairs] == 0, ]
  multiply_ends <- function(values) values[pairs[, 1]] * values[pairs[, 2]]
  pairs <- pairs[ranks_all | multiply_ends(igraph::degree(thinned)) > 0, ]
  is_lost <- get_adjacency(graph)[pairs] > 0
  predict_links <- function(counts) {
    stats::predict(scheno(thinned, counts = counts), pairs = pairs)$probability
  }
  scores <- list(
    counts = predict_links("visits"), without_counts = predict_links(NULL),
    degree_product = multiply_ends(igraph::degree(thinned)),
    visit_product = multiply_ends(igraph::strength(thinned, weights = igraph::E(thinned)$visits))
  )
  vapply(scores, compute_average_precision, 0, is_lost)
}

for (ranks_all in c(TRUE, FALSE)) {
  writeLines(if (ranks_all) "All species" else "Species that kept a visit")
  results <- t(vapply(files, function(file) {
    graph <- as_visit_graph(as.matrix(utils::read.csv(file, row.names = 1)))
    rowMeans(vapply(seeds, measure_web, double(4), graph = graph, ranks_all = ranks_all))
  }, double(4)))
  rownames(results) <- basename(files)
  results <- rbind(results, mean = colMeans(results))
  print(round(cbind(results, ratio = results[, "counts"] / results[, "degree_product"]), 3))
}
