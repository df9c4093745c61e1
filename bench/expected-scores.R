# Checks the scorer against a table of known scores, on both engines and with the approximation.
# Usage: Rscript bench/expected-scores.R DATA SCORES_CSV
source("bench/common.R")
data_directory <- get_argument(1, "DATA")
expected <- utils::read.csv(get_argument(2, "SCORES_CSV"))

rows <- lapply(split(expected, seq_len(nrow(expected))), function(row) {
  graph <- read_paper_graph(data_directory, row$graph)
  compute_score <- function(...) {
    switch(row$noise,
      none = scheno_score(graph, ...),
      all = scheno_score(graph, noise = graph, ...),
      truss3 = scheno_score(graph, schema = schema_truss(graph, 3), ...),
      published = scheno_score(graph, read_published_noise(data_directory, row$graph), ...)
    )
  }
  compute_max_error <- function(actual) {
    max(abs(unlist(row[c("flips", "log2_aut", "log2_stabilizer", "score")]) - c(
      actual$added + actual$removed, actual$log2_aut, actual$log2_aut - actual$log2_orbit,
      actual$score
    )))
  }
  cbind(row[c("graph", "noise", "score")],
    error = compute_max_error(compute_score()),
    bliss_error = withr::with_options(
      list(scheno.engine = "bliss"), compute_max_error(compute_score())
    ),
    approximate_error = compute_max_error(compute_score(approximate = TRUE))
  )
})
print_table(rows)
stopifnot(vapply(rows, function(row) max(row$error, row$bliss_error) < 1e-4, logical(1)))
