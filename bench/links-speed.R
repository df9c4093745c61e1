# The CPU time of scheno() and predict() beside the stacked forest's, on one thread. Then their time
# and memory on large graphs, each in a process of its own.
# Usage: Rscript bench/links-speed.R COLLECTIONS
source("bench/links-common.R")
source("bench/links-peers-common.R")
networks <- read_networks(get_argument(1, "COLLECTIONS"), TRUE, c(28, 200), max_study_size = 2)

rows <- do.call(rbind, lapply(networks, function(network) {
  set.seed(4)
  case <- plant_errors(network$graph, missing = 0.1)
  fit <- time_cpu(scheno(case$graph, threads = 1))
  get_seconds <- function(code) attr(time_cpu(code), "seconds")
  data.frame(
    family = network$family, scheno = attr(fit, "seconds"),
    predict = get_seconds(stats::predict(fit, threads = 1)),
    forest = get_seconds(predict_by_forest(case))
  )
}))
means <- stats::aggregate(. ~ family, rbind(rows, replace(rows, "family", "all")), mean)
means$ratio <- means$forest / (means$scheno + means$predict)
print_table(list(rapply(means, round, "numeric", how = "replace", digits = 3)))

measure_large_graph <- function(name, vertex_count) {
  source("bench/common.R")
  set.seed(1)
  graph <- switch(name,
    "Power law" = igraph::sample_fitness_pl(vertex_count, 5 * vertex_count, 2.3),
    "Planted roles" = sample_large_planted_graph(vertex_count / 5)
  )
  pairs <- random_flips(graph, 5000, 5000)
  row <- data.frame(graph = name, vertices = vertex_count, links = igraph::ecount(graph))
  row$scheno <- system.time(fit <- scheno(graph))[["elapsed"]]
  row$scheno_mb <- get_peak_megabytes()
  row$predict <- system.time(stats::predict(fit, pairs = pairs))[["elapsed"]]
  row$predict_mb <- get_peak_megabytes()
  row$anomalies <- system.time(scheno_anomalies(fit, n = 100))[["elapsed"]]
  row$anomalies_mb <- get_peak_megabytes()
  row
}

cases <- expand.grid(vertex_count = c(5000, 50000), name = c("Power law", "Planted roles"))
print_table(Map(function(...) {
  callr::r(measure_large_graph, list(...))
}, as.character(cases$name), cases$vertex_count))
