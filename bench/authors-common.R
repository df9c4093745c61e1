# Runs the SCHENO authors' genetic algorithm (github.com/schemanoise/SCHENO), built with -O3.

# Returns each output line with its elapsed seconds. `program` is the path of SCHENO_ga, and
# `timeout` is in seconds.
run_authors_program <- function(program, graph, generations, threads, start = NULL, timeout = 900) {
  run_directory <- withr::local_tempdir()
  write_table <- function(rows, name) {
    file <- file.path(run_directory, name)
    utils::write.table(rows - 1L, file, row.names = FALSE, col.names = FALSE)
    file
  }
  arguments <- c(
    "-graph", write_table(igraph::as_edgelist(graph, names = FALSE), "edges"),
    "-nodes", write_table(seq_len(igraph::vcount(graph)), "nodes"),
    if (!is.null(start)) c("-seed", write_table(start, "start")),
    if (igraph::is_directed(graph)) "-d" else "-u",
    "-o", file.path(run_directory, "out"), "-n_itr", generations, "-nt", threads
  )
  start_time <- Sys.time()
  output <- pipe(paste(shQuote(c("timeout", timeout, program, arguments)), collapse = " "), "r")
  on.exit(close(output), add = TRUE, after = FALSE)
  lines <- character()
  elapsed_seconds <- numeric()
  while (length(line <- readLines(output, 1)) > 0) {
    elapsed_seconds <- c(elapsed_seconds, as.double(Sys.time() - start_time, units = "secs"))
    lines <- c(lines, line)
  }
  data.frame(line = lines, seconds = elapsed_seconds)
}

# Seconds per score on one thread, for noise within a few flips of `start`: the duration of the
# first generation's scoring phase divided by its candidate count. NA if `timeout` expires.
measure_authors_score_seconds <- function(program, graph, start, timeout = 20) {
  vertex_count <- igraph::vcount(graph)
  population_size <- floor((vertex_count + 400)^1.4)
  mutant_count <- vertex_count^2 %/% 16
  candidate_count <- if (mutant_count > population_size) {
    max(mutant_count, 10 * population_size)
  } else {
    4 * mutant_count
  }
  log <- run_authors_program(program, graph, 1, 1, start, timeout)
  phase_bounds <- log$seconds[grepl("^\tScoring|Finished iteration", log$line)]
  if (length(phase_bounds) < 2) NA else diff(phase_bounds) / candidate_count
}

# Seconds to score `start` alone, for graphs on which a generation takes too long to measure.
measure_authors_start_seconds <- function(program, graph, start, timeout = 10) {
  log <- run_authors_program(program, graph, 1, 1, start, timeout)
  line_index <- grep("The seed edge set gets a score", log$line)
  log$seconds[line_index] - log$seconds[line_index - 1]
}
