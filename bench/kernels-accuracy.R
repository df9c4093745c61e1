# Usage: Rscript bench/kernels-accuracy.R DATA [SET,SET,...]
# Nested cross-validation on the TU data sets, with features where a set has them.
source("bench/common.R")
data_directory <- get_argument(1, "DATA")
dataset_names <- get_argument(2, "SET", paste(dir(file.path(data_directory, "tu")), collapse = ","))
options(scheno.threads = 1)

print_table(lapply(strsplit(dataset_names, ",")[[1]], function(name) {
  dataset <- read_tu(file.path(data_directory, "tu", name))
  graph_count <- length(dataset$graphs)
  is_large <- graph_count >= 2000
  repeats <- if (graph_count < 500) 10 else 1
  costs <- if (is_large) c(0.1, 10, 1000) else 10^seq(-9, 9, by = 2)
  features <- intersect("features", igraph::vertex_attr_names(dataset$graphs[[1]]))
  compute_accuracy <- function(...) {
    set.seed(1)
    fit <- kernel_classify(dataset$graphs, dataset$classes, ..., costs = costs, repeats = repeats)
    round(100 * fit$accuracy, 1)
  }
  row <- data.frame(name, graphs = graph_count, repeats, grid = if (is_large) "short" else "full")
  row$seconds <- round(measure_seconds(function() {
    row$wl <<- compute_accuracy("wl")
    row$gap_0 <<- compute_accuracy(gap = 0, features = features)
    row$gaps <<- compute_accuracy(gap = if (is_large) 0:2 else 0:5, features = features)
  }))
  row
}))
