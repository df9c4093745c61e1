# Times the four models, and SUBDUE against the C program (github.com/holderlb/CSubdue).
# Usage: Rscript bench/models-speed.R DATA [large|subdue] [path/to/subdue]
source("bench/common.R")
data_directory <- get_argument(1, "DATA")
section <- get_argument(2, "large|subdue", "large")
subdue_program <- get_argument(3, "SUBDUE", NA)
subdue_timeout <- 20

measure_model <- function(name, model) {
  graph <- read_paper_graph(data_directory, name)
  set.seed(1)
  seconds <- measure_seconds(function() get(model)(graph))
  data.frame(graph = name, model, seconds = signif(seconds, 3))
}

run_subdue_program <- function(graph, limit) {
  file <- withr::local_tempfile()
  edges <- igraph::as_edgelist(graph, names = FALSE)
  writeLines(c(
    sprintf("v %d x", seq_len(igraph::vcount(graph))),
    sprintf("%s %d %d e", if (igraph::is_directed(graph)) "d" else "u", edges[, 1], edges[, 2])
  ), file)
  # -minsize 2 requires a substructure with at least one edge, as schema_subdue() does.
  arguments <- c("-beam 4 -minsize 2 -nsubs 1 -limit", limit, file)
  start_time <- Sys.time()
  output <- suppressWarnings(
    system2(subdue_program, arguments, stdout = TRUE, timeout = subdue_timeout)
  )
  best_lines <- grep("Substructure: value", output, value = TRUE)
  data.frame(
    c_seconds = as.double(Sys.time() - start_time, units = "secs"),
    c_compression = as.numeric(sub(".*value = ([0-9.]+),.*", "\\1", best_lines[1])),
    c_copies = as.integer(sub(".*pos instances = ([0-9]+),.*", "\\1", best_lines[1]))
  )
}

# One search on one thread. The C program's compression is NA if `subdue_timeout` expires.
compare_subdue <- function(name, limit) {
  graph <- read_paper_graph(data_directory, name)
  run_search <- function() schema_subdue(graph, limit = limit, iterations = 1, threads = 1)
  row <- data.frame(
    graph = name, limit, seconds = measure_seconds(run_search, 3),
    compression = run_search()$compression
  )
  if (is.na(subdue_program)) {
    return(row)
  }
  row <- cbind(row, run_subdue_program(graph, limit))
  cbind(row, speed_up = round(row$c_seconds / row$seconds, 1))
}

if (section == "subdue") {
  limits <- c(
    karate = 39, football = 40, little_rock = 40, polblogs = 10, eucore = 10, cora = 40, c180 = 40,
    c720 = 30, c6000 = 20
  )
  print_table(Map(compare_subdue, names(limits), limits))
} else {
  print_table(Map(
    measure_model,
    c(rep(c("enron", "epinions"), 2), "cora", "cora", "eucore"),
    c(rep(c("schema_truss", "schema_vog"), each = 2), "rank_gin", rep("schema_subdue", 2))
  ))
}
