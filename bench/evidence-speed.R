# Times scheno_roles(), role_graph() and scheno_anomalies(), excluding the search.
# Usage: Rscript bench/evidence-speed.R DATA
source("bench/common.R")
data_directory <- get_argument(1, "DATA")

graphs <- list(
  "Tuesday Lake 1984" = tuesday_lake_1984,
  "Weddell Sea" = read_web(file.path(data_directory, "webs", "Weddell_Sea.csv"), quiet = TRUE),
  Enron = read_paper_graph(data_directory, "enron"),
  Epinions = read_paper_graph(data_directory, "epinions")
)

print_table(lapply(names(graphs), function(name) {
  set.seed(1)
  fit <- scheno(graphs[[name]], effort = 0.02)
  repeat_count <- if (igraph::ecount(fit$graph) > 1e5) 1 else 5
  data.frame(
    graph = name, vertices = igraph::vcount(fit$graph), links = igraph::ecount(fit$graph),
    flips = nrow(fit$flips),
    roles = measure_seconds(function() scheno_roles(fit), repeat_count),
    role_graph = measure_seconds(function() role_graph(fit), repeat_count),
    anomalies = measure_seconds(function() scheno_anomalies(fit), repeat_count)
  )
}))
