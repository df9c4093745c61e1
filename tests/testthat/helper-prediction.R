compute_auc <- function(scores, is_positive) {
  (mean(rank(scores)[is_positive]) - (sum(is_positive) + 1) / 2) / sum(!is_positive)
}

# With a column for each of `pairs`.
compute_link_features <- function(graph, pairs, counts = NULL) {
  observed <- new_observed_graph(graph, counts = counts)
  core_compute_link_features(observed, pairs, new_runtime("Test", 1))
}

# The `graph` in which each ordered pair is a link with its `probabilities`, and those.
sample_graph_by_probabilities <- function(probabilities, directed = TRUE) {
  adjacency <- probabilities > stats::runif(length(probabilities)) & !diag(nrow(probabilities))
  if (!directed) {
    adjacency[lower.tri(adjacency)] <- t(adjacency)[lower.tri(adjacency)]
  }
  convert_adjacency_to_graph(adjacency, directed)
}

# A web whose consumers eat what is 10 to 100 times lighter and in their `habitat`, with
# probability 0.6. `colour` and `luck` are useless traits.
sample_trait_web <- function(vertex_count = 60) {
  species <- data.frame(
    name = paste0("s", seq_len(vertex_count)), mass = 10^stats::runif(vertex_count, 0, 4),
    habitat = sample(c("mud", "sand"), vertex_count, TRUE),
    colour = sample(letters[1:3], vertex_count, TRUE), luck = stats::rnorm(vertex_count)
  )
  log_ratios <- -outer(log10(species$mass), log10(species$mass), `-`)
  is_possible <- log_ratios > 1 & log_ratios < 2 & outer(species$habitat, species$habitat, `==`)
  graph <- sample_graph_by_probabilities(0.6 * is_possible)
  igraph::vertex_attr(graph) <- as.list(species)
  graph
}
