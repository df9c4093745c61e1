# The budgeted search on large graphs: time, memory, growth, and the gain over a naive schema.
# Usage: Rscript bench/large.R DATA
source("bench/common.R")
data_directory <- get_argument(1, "DATA")
set.seed(1)

# The score of isolating the vertices of lowest degree, within `budget` flips.
compute_isolation_score <- function(graph, budget) {
  degree_ranks <- rank(igraph::degree(graph), ties.method = "first")
  edges <- igraph::as_edgelist(graph, names = FALSE)
  edge_ranks <- pmin(degree_ranks[edges[, 1]], degree_ranks[edges[, 2]])
  scheno_score(graph, edges[edge_ranks < sort(edge_ranks)[budget + 1], ])$score
}

measure_search <- function(name, graph, keep_linked) {
  budget <- compute_tenth_budget(graph)
  fit <- NULL
  elapsed_seconds <- measure_seconds(function() {
    fit <<- scheno(graph, budget, keep_linked = keep_linked)
  })
  data.frame(
    graph = name, edges = igraph::ecount(graph), keep_linked, seconds = round(elapsed_seconds, 1),
    peak_mb = get_peak_megabytes(), observed = fit$score - fit$terms$gain, score = fit$score,
    isolation = if (keep_linked) NA else compute_isolation_score(graph, budget)
  )
}

sample_power_law_graph <- function(edge_count) {
  igraph::sample_fitness_pl(edge_count / 4, edge_count, 2.3)
}

print_table(list(
  measure_search("enron", read_paper_graph(data_directory, "enron"), TRUE),
  measure_search("enron", read_paper_graph(data_directory, "enron"), FALSE),
  measure_search("epinions", read_paper_graph(data_directory, "epinions"), TRUE),
  measure_search("epinions", read_paper_graph(data_directory, "epinions"), FALSE),
  measure_search("power law", sample_power_law_graph(1e4), TRUE),
  measure_search("power law", sample_power_law_graph(1e5), TRUE),
  measure_search("power law", sample_power_law_graph(1e6), TRUE)
))
