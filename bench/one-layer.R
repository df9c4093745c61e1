# Usage: Rscript bench/one-layer.R OTHER_LIBRARY [ROUND_COUNT] [GRAPH_REGEX]
# CPU time on graphs of one layer, over that of the build in OTHER_LIBRARY. Two processes take
# turns in alternating order, and each figure is the median ratio of their rounds. Pin both to one
# core, as with taskset.
source("bench/roles-common.R")
other_library <- get_argument(1, "OTHER_LIBRARY")
round_count <- as.integer(get_argument(2, "ROUND_COUNT", 12))
graph_regex <- get_argument(3, "GRAPH_REGEX", "")

set.seed(1)
graphs <- list(
  karate = igraph::make_graph("Zachary"), ythan = ythan_estuary,
  planted_200 = make_planted_roles(200, 14, 0.3, 0.1)$graph,
  planted_3000 = make_planted_roles(3000, 150, 0.2, 0.1, density = 0.015)$graph
)

measure_operation <- function(name, graph, noise, seed) {
  set.seed(seed)
  is_large <- igraph::vcount(graph) > 1000
  noise <- rep(noise, if (is_large) 50 else 500)
  budget <- igraph::ecount(graph) %/% 10
  sum(system.time(switch(name,
    score = scheno::scheno_score(graph, noise, threads = 1),
    default = scheno::scheno(graph, threads = 1),
    budget = scheno::scheno(graph, budget, if (is_large) 0.2 else 1, threads = 1),
    ga = scheno::scheno_ga(graph, 4, if (is_large) 500, threads = 1)
  ))[1:2])
}

sessions <- lapply(c(.libPaths()[1], other_library), function(library) {
  callr::r_session$new(callr::r_session_options(libpath = c(library, .libPaths()[-1])))
})
print_table(lapply(grep(graph_regex, names(graphs), value = TRUE), function(graph_name) {
  graph <- graphs[[graph_name]]
  noise <- replicate(100, random_flips(graph, 10, 10), simplify = FALSE)
  ratios <- vapply(c("score", "default", "budget", "ga"), function(name) {
    seconds <- vapply(seq_len(round_count), function(seed) {
      arguments <- list(name, graph, noise, seed)
      order <- if (seed %% 2 == 0) 1:2 else 2:1
      vapply(sessions[order], function(session) session$run(measure_operation, arguments), 0)[order]
    }, numeric(2))
    stats::median(seconds[1, ] / seconds[2, ])
  }, 0)
  data.frame(graph = graph_name, rbind(round(ratios, 2)))
}))
