# Time for one score on one thread, against two BLISS calls and the authors' scorer.
# Usage: Rscript bench/scorer.R DATA [SCHENO_GA_PROGRAM]
source("bench/common.R")
source("bench/authors-common.R")
attach_test_helpers()
data_directory <- get_argument(1, "DATA")
authors_program <- get_argument(2, "SCHENO_GA_PROGRAM", NULL)
set.seed(as.integer(Sys.Date()))

# Times Aut(H), and Stab with each flip encoded as a path through a coloured vertex. Excludes graph
# construction and R's call overhead, which is measured on a graph of one vertex.
measure_bliss_seconds <- function(graph, flips, repeat_count) {
  schema <- scheno_ga(graph, generations = 0, population = 1, start = flips)$schema
  vertex_count <- igraph::vcount(graph)
  flip_vertices <- vertex_count + seq_len(nrow(flips))
  gadget_graph <- igraph::add_edges(
    igraph::add_vertices(schema, nrow(flips)),
    rbind(flips[, 1], flip_vertices, flip_vertices, flips[, 2])
  )
  measure_call <- function(graph, colours) {
    measure_seconds(function() count_automorphisms(graph, colors = colours), repeat_count)
  }
  measure_call(schema, integer(vertex_count)) +
    measure_call(gadget_graph, as.integer(seq_len(max(flip_vertices)) > vertex_count)) -
    2 * measure_call(igraph::make_empty_graph(1), 0L)
}

compare_scorers <- function(name, noise_type, graph, noise) {
  scheno_seconds <- measure_seconds(function() scheno_score(graph, noise, threads = 1), 5) /
    length(noise)
  is_large <- igraph::vcount(graph) > 1e4
  bliss_seconds <- mean(sapply(noise[seq_len(if (is_large) 1 else 10)], measure_bliss_seconds,
    graph = graph, repeat_count = if (is_large) 1 else 11
  ))
  # The authors' scorer is competitive only on small undirected graphs; others take hours to time.
  authors_seconds <- if (!is.null(authors_program) && name %in% c("karate", "football")) {
    stats::median(sapply(noise[1:3], measure_authors_score_seconds,
      program = authors_program, graph = graph
    ))
  } else {
    NA
  }
  data.frame(
    graph = name, noise = noise_type, scheno_us = round(1e6 * scheno_seconds, 2),
    bliss_us = round(1e6 * bliss_seconds), authors_us = round(1e6 * authors_seconds),
    ratio = round(min(bliss_seconds, authors_seconds, na.rm = TRUE) / scheno_seconds, 1)
  )
}

noise_set_counts <- c(
  karate = 5000, football = 5000, little_rock = 2000, polblogs = 1000, eucore = 1000, c6000 = 500,
  cora = 1000, enron = 100
)
random_noise_rows <- lapply(names(noise_set_counts), function(name) {
  graph <- read_paper_graph(data_directory, name)
  noise <- replicate(noise_set_counts[[name]], random_flips(graph, 10, 10), FALSE)
  compare_scorers(name, "random", graph, noise)
})
print_table(random_noise_rows)
cat("Geometric mean ratio:", exp(mean(log(sapply(random_noise_rows, `[[`, "ratio")))), "\n\n")

# The population of a genetic algorithm that starts from a search's result.
print_table(lapply(setdiff(names(noise_set_counts), c("c6000", "enron")), function(name) {
  graph <- read_paper_graph(data_directory, name)
  start <- scheno(graph, compute_tenth_budget(graph), effort = 0.1, keep_linked = FALSE)
  noise <- scheno_ga(graph, 2, 1000, top = 1000, start = start)$top$noise
  compare_scorers(name, "searched", graph, noise)
}))
