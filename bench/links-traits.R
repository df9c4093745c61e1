# Leaves a fifth of a food web's species out, and predicts their links from body mass and category.
# The peer is ranger on the same traits of both species and their ratio of masses.
# Usage: Rscript bench/links-traits.R COLLECTIONS [test|training]
source("bench/links-common.R")
is_test <- get_argument(2, "SET", "test") == "test"
networks <- Filter(
  function(network) "body_mass" %in% igraph::vertex_attr_names(network$graph),
  read_networks(get_argument(1, "COLLECTIONS"), is_test, c(28, 200), max_study_size = 2)
)
traits <- c("body_mass", "category")

predict_by_ranger <- function(species, pairs, is_link, is_held_out) {
  log_masses <- log(species$body_mass)
  log_masses[is.na(log_masses)] <- min(log_masses, na.rm = TRUE) - 1
  categories <- factor(species$category)
  predictors <- data.frame(
    from_mass = log_masses[pairs[, 1]], to_mass = log_masses[pairs[, 2]],
    ratio = log_masses[pairs[, 2]] - log_masses[pairs[, 1]],
    from_category = categories[pairs[, 1]], to_category = categories[pairs[, 2]]
  )
  is_training <- !is_held_out[pairs[, 1]] & !is_held_out[pairs[, 2]]
  forest <- ranger::ranger(
    x = predictors[is_training, ], y = factor(is_link[is_training]), probability = TRUE,
    num.threads = 1, respect.unordered.factors = "order", verbose = FALSE
  )
  stats::predict(forest, predictors, num.threads = 1)$predictions[, "TRUE"]
}

# `noise` is a random number and `label` a random category, so both are useless.
measure_network <- function(network, seed) {
  set.seed(seed)
  graph <- network$graph
  vertex_count <- igraph::vcount(graph)
  igraph::V(graph)$noise <- stats::rnorm(vertex_count)
  igraph::V(graph)$label <- sample(letters[1:4], vertex_count, TRUE)
  species <- as.data.frame(igraph::vertex_attr(graph))
  is_held_out <- seq_len(vertex_count) %in% sample.int(vertex_count, round(vertex_count / 5))
  pairs <- list_pairs(graph)
  is_link <- get_adjacency(graph)[pairs] > 0
  is_new <- xor(is_held_out[pairs[, 1]], is_held_out[pairs[, 2]])
  predict_new <- function(traits) {
    fit <- scheno(igraph::delete_vertices(graph, which(is_held_out)), traits = traits, threads = 1)
    new_pairs <- matrix(species$name[pairs[is_new, ]], ncol = 2)
    stats::predict(fit, species[is_held_out, ], new_pairs, threads = 1)$probability
  }
  measure_new <- function(scores) compute_average_precision(scores, is_link[is_new])
  case <- plant_errors(graph, missing = 0.1)
  measure_missing <- function(traits) {
    fit <- withr::with_seed(seed, scheno(case$graph, traits = traits, threads = 1))
    scores <- stats::predict(fit, pairs = case$pairs[!case$is_observed, ])$probability
    compute_average_precision(scores, case$is_error[!case$is_observed])
  }
  scores <- time_cpu(predict_new(traits))
  peer_scores <- time_cpu(predict_by_ranger(species, pairs, is_link, is_held_out)[is_new])
  c(
    new = measure_new(scores), ranger = measure_new(peer_scores),
    new_with_useless = measure_new(predict_new(c(traits, "noise", "label"))),
    missing = measure_missing(NULL), with_traits = measure_missing(traits),
    with_useless = measure_missing(c("noise", "label")),
    seconds = attr(scores, "seconds"), ranger_seconds = attr(peer_scores, "seconds")
  )
}

results <- t(vapply(networks, function(network) {
  rowMeans(vapply(1:3, measure_network, double(8), network = network))
}, double(8)))
rownames(results) <- vapply(networks, `[[`, "", "name")
withr::with_options(list(width = 200), print(round(rbind(results, mean = colMeans(results)), 3)))
