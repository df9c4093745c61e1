# Makes 15% of the pairs of each test network unobserved, and compares their probabilities with the
# frequency of links. Then compares scheno_validate() with links that were removed before the fit.
# Usage: Rscript bench/links-calibration.R COLLECTIONS [test|training]
source("bench/links-common.R")
is_test <- get_argument(2, "SET", "test") == "test"
networks <- read_networks(get_argument(1, "COLLECTIONS"), is_test, c(28, 200), max_study_size = 2)

predict_unobserved <- function(network, seed) {
  set.seed(seed)
  pairs <- list_pairs(network$graph)
  is_link <- get_adjacency(network$graph)[pairs] > 0
  is_unobserved <- stats::runif(nrow(pairs)) < 0.15
  graph <- replace_links(network$graph, pairs[is_link & !is_unobserved, ])
  fit <- scheno(graph, unobserved = pairs[is_unobserved, ])
  data.frame(
    family = network$family, is_link = is_link[is_unobserved],
    probability = stats::predict(fit, pairs = pairs[is_unobserved, ])$probability
  )
}

rows <- do.call(rbind, lapply(1:3, function(seed) {
  do.call(rbind, lapply(networks, predict_unobserved, seed))
}))
rows <- rbind(rows, replace(rows, "family", "all"))
rows$bin <- pmin(9, floor(10 * rows$probability))
bins <- stats::aggregate(cbind(pairs = 1, probability, is_link) ~ bin + family, rows, sum)
bins[c("probability", "is_link")] <- round(bins[c("probability", "is_link")] / bins$pairs, 3)
bins$difference <- round(bins$is_link - bins$probability, 3)
print_table(list(bins[bins$pairs >= 100, ]))

compare_validation <- function(network) {
  set.seed(1)
  validation <- scheno_validate(scheno(network$graph))
  measured <- rowMeans(replicate(3, {
    case <- plant_errors(network$graph, missing = 0.1)
    is_absent <- !case$is_observed
    scores <- stats::predict(scheno(case$graph), pairs = case$pairs[is_absent, ])$probability
    is_hidden <- case$is_error[is_absent]
    c(auc = compute_auc(scores, is_hidden), ap = compute_average_precision(scores, is_hidden))
  }))
  data.frame(
    family = network$family, own_auc = validation$auc, own_ap = validation$average_precision,
    t(measured)
  )
}

validations <- do.call(rbind, lapply(networks, compare_validation))
print_table(list(stats::aggregate(. ~ family, validations, function(x) round(mean(x), 3))))
