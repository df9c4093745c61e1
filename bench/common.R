# Functions shared by the benchmarks, which run from the repository root (see docs/benchmarks.md).
suppressPackageStartupMessages(library(scheno))
options(cli.progress_show_after = Inf)

# The command-line argument at `index`. It is required unless `default` is given.
get_argument <- function(index, name, default) {
  arguments <- commandArgs(trailingOnly = TRUE)
  if (length(arguments) >= index) {
    return(arguments[[index]])
  }
  if (missing(default)) stop("Argument ", index, ", ", name, ", is required.", call. = FALSE)
  default
}

# Reads a file of 0-based vertex pairs as a matrix of 1-based indices.
read_pairs <- function(file) {
  matrix(scan(file, integer(), quiet = TRUE), ncol = 2, byrow = TRUE) + 1L
}

# Reads the paper's graph `name` from graphs/ in `data_directory`.
read_paper_graph <- function(data_directory, name) {
  index <- utils::read.csv(file.path(data_directory, "graphs", "index.csv"), row.names = "graph")
  pairs <- read_pairs(file.path(data_directory, "graphs", paste0(name, ".edges")))
  igraph::make_graph(t(pairs), n = index[name, "vertices"], directed = index[name, "directed"])
}

# Reads the noise that the paper's authors published for the graph `name`.
read_published_noise <- function(data_directory, name) {
  read_pairs(file.path(data_directory, "graphs", paste0(name, ".published-noise")))
}

# The `max_flips` of the benchmarks of the budgeted search: a tenth of the links.
compute_tenth_budget <- function(graph) {
  max(3, ceiling(igraph::ecount(igraph::simplify(graph)) / 10))
}

# Roles of five vertices. The shares `missing` and `spurious` are of the links.
sample_large_planted_graph <- function(role_count, missing = 0.15, spurious = 0.05) {
  blocks <- igraph::as_edgelist(igraph::sample_gnm(role_count, 4.4 * role_count, TRUE))
  members <- as.matrix(expand.grid(1:5, 1:5))
  edges <- 5 * (blocks[rep(seq_len(nrow(blocks)), each = 25), ] - 1) +
    members[rep(1:25, nrow(blocks)), ]
  schema <- igraph::make_graph(t(edges), n = 5 * role_count)
  add_noise(schema, round(missing * nrow(edges)), round(spurious * nrow(edges)))
}

# The median wall time of `repeat_count` calls of `operation`.
measure_seconds <- function(operation, repeat_count = 1) {
  stats::median(vapply(seq_len(repeat_count), function(i) {
    start_time <- Sys.time()
    operation()
    as.double(Sys.time() - start_time, units = "secs")
  }, numeric(1)))
}

print_table <- function(rows) {
  withr::with_options(list(width = 200), print(do.call(rbind, rows), digits = 7, row.names = FALSE))
}

# The peak resident set size of this process. Linux only.
get_peak_megabytes <- function() {
  line <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
  round(as.double(gsub("\\D", "", line)) / 1024)
}

# Attaches the tests' graph generators and oracles to the search path.
attach_test_helpers <- function() {
  helpers <- new.env(parent = asNamespace("scheno"))
  testthat::source_test_helpers("tests/testthat", helpers)
  attach(helpers, name = "helpers", warn.conflicts = FALSE)
}
