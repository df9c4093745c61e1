# The time and memory of scheno() with its default arguments on large graphs. Each graph has its own
# process, so `peak_mb` is for that graph, and includes R and the graph itself.
# Usage: Rscript bench/roles-scale.R DATA
source("bench/common.R")
data_directory <- get_argument(1, "DATA")

measure_fit <- function(name, edge_count, data_directory) {
  source("bench/common.R")
  set.seed(1)
  graph <- switch(name,
    "Power law" = igraph::sample_fitness_pl(edge_count / 4, edge_count, 2.3),
    "Planted roles" = sample_large_planted_graph(edge_count / 100),
    read_paper_graph(data_directory, name)
  )
  seconds <- system.time(fit <- scheno(graph))[["elapsed"]]
  role <- fit$roles$role
  row <- data.frame(
    graph = name, edges = igraph::ecount(graph), seconds, peak_mb = get_peak_megabytes(),
    model = fit$model, roles = max(0, role, na.rm = TRUE), flips = nrow(fit$flips), ari = NA
  )
  if (name == "Planted roles") {
    role[is.na(role)] <- max(role, na.rm = TRUE) + seq_len(sum(is.na(role)))
    row$ari <- round(igraph::compare(role, ceiling(seq_along(role) / 5), "adjusted.rand"), 4)
  }
  row
}

cases <- rbind(
  expand.grid(
    edge_count = 10^(4:6), name = c("Power law", "Planted roles"), stringsAsFactors = FALSE
  ),
  data.frame(edge_count = NA, name = c("little_rock", "cora", "polblogs", "enron", "epinions"))
)
print_table(Map(function(...) {
  callr::r(measure_fit, list(..., data_directory))
}, cases$name, cases$edge_count))
