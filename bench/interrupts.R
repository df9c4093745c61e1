# The latency of each long-running call after SIGINT (Ctrl-C), sent at several delays.
# Usage: Rscript bench/interrupts.R DATA [PATTERN]
# PATTERN is a regular expression for the names in `cases`.
source("bench/common.R")
data_directory <- get_argument(1, "DATA")
pattern <- get_argument(2, "PATTERN", "")

# Each case is an expression for the input `x`, and a call on `x`.
cases <- list(
  roles = alist(read_paper_graph(data_directory, "epinions"), scheno(x)),
  roles_million = alist(igraph::sample_fitness_pl(25e4, 1e6, 2.3), scheno(x)),
  roles_dense = alist(igraph::sample_gnp(2000, 0.5), scheno(x, effort = 10)),
  search = alist(read_paper_graph(data_directory, "epinions"), scheno(x, 4e4)),
  search_million = alist(igraph::sample_fitness_pl(25e4, 1e6, 2.3), scheno(x, 1e5)),
  search_dense = alist(igraph::sample_gnp(2000, 0.5), scheno(x, 1e5, effort = 10)),
  search_repair = alist(
    add_noise(read_paper_graph(data_directory, "c6000"), 90, 90), scheno(x, 900, effort = 10)
  ),
  search_cfi = alist(make_miyazaki_graph(100), scheno(x, 300, effort = 10)),
  path = alist(read_paper_graph(data_directory, "enron"), scheno_path(x)),
  genetic = alist(read_paper_graph(data_directory, "cora"), scheno_ga(x)),
  score = alist(
    read_paper_graph(data_directory, "enron"), scheno_score(x, rep(list(cbind(1L, 9L)), 1e5))
  ),
  score_cfi = alist(make_miyazaki_graph(3000), scheno_score(x, rep(list(cbind(1L, 9L)), 1e3))),
  test = alist(scheno(read_paper_graph(data_directory, "little_rock")), scheno_test(x)),
  truss = alist(igraph::sample_gnp(5000, 0.3), schema_truss(x, 300)),
  vog = alist(igraph::sample_gnm(1e6, 4e6), schema_vog(x)),
  subdue = alist(read_paper_graph(data_directory, "enron"), schema_subdue(x)),
  gin = alist(read_paper_graph(data_directory, "cora"), rank_gin(x)),
  hopper = alist(replicate(60, igraph::sample_gnm(3000, 6000), FALSE), kernel_hopper(x, gap = 3)),
  classify = alist(
    read_tu(file.path(data_directory, "tu", "PROTEINS")), kernel_classify(x$graphs, x$classes)
  )
)

# Runs in a subprocess, which sends SIGINT to itself. NA if the call returns before the signal.
measure_interrupt_latencies <- function(case, data_directory) {
  source("bench/common.R")
  attach_test_helpers()
  input <- list(x = eval(case[[1]]))
  vapply(c(0.3, 1, 2.5), function(delay) {
    system(sprintf("(sleep %s; kill -INT %d)", delay, Sys.getpid()), wait = FALSE)
    elapsed_seconds <- measure_seconds(function() {
      tryCatch(eval(case[[2]], input), interrupt = identity)
    })
    if (elapsed_seconds < delay) {
      return(tryCatch(Sys.sleep(5), interrupt = function(condition) NA))
    }
    elapsed_seconds - delay
  }, numeric(1))
}

print_table(lapply(grep(pattern, names(cases), value = TRUE), function(name) {
  latencies <- callr::r(measure_interrupt_latencies, list(cases[[name]], data_directory))
  data.frame(call = name, latency = t(round(latencies, 2)))
}))
