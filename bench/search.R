# The budgeted search against published and best known scores, and on graphs whose answer is known.
# Usage: Rscript bench/search.R DATA SEARCH_CSV
source("bench/common.R")
data_directory <- get_argument(1, "DATA")
best_known <- utils::read.csv(get_argument(2, "SEARCH_CSV"))

print_table(lapply(split(best_known, seq_len(nrow(best_known))), function(row) {
  graph <- read_paper_graph(data_directory, row$graph)
  runs <- sapply(1:5, function(seed) {
    set.seed(seed)
    fit <- NULL
    elapsed_seconds <- measure_seconds(function() {
      fit <<- scheno(graph, row$max_flips, keep_linked = row$keep_linked)
    })
    c(fit$score, elapsed_seconds)
  })
  cbind(row[c("graph", "max_flips", "keep_linked", "published_score", "best_known_score")],
    median = round(stats::median(runs[1, ]), 4), lowest = round(min(runs[1, ]), 4),
    seconds = round(stats::median(runs[2, ]), 2)
  )
}))

set.seed(1)
print_table(lapply(c("karate", "little_rock", "cora"), function(name) {
  graph <- read_paper_graph(data_directory, name)
  search_seconds <- measure_seconds(function() scheno(graph, compute_tenth_budget(graph)))
  path_seconds <- measure_seconds(function() scheno_path(graph))
  data.frame(graph = name, search_seconds, path_in_searches = path_seconds / search_seconds)
}))

factions <- utils::read.csv(file.path(data_directory, "graphs", "karate-factions.csv"))$faction
cat("Karate members in the correct faction:", replicate(5, {
  fit <- scheno(read_paper_graph(data_directory, "karate"), 48, keep_linked = FALSE)
  components <- igraph::components(fit$schema)
  sum((components$membership == components$membership[1]) == (factions == factions[1]))
}), "\n")

vertex_counts <- rep(1:4 * 50, each = 3)
cat("Flips found in G(n, 1/2), n = 50 to 200:", sapply(vertex_counts, function(vertex_count) {
  graph <- igraph::sample_gnp(vertex_count, 0.5)
  nrow(scheno(graph, compute_tenth_budget(graph))$flips)
}), "\n")
