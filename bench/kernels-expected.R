# Usage: Rscript bench/kernels-expected.R DATA KERNELS_CSV
# Compares raw kernel values with those found by enumerating paths.
source("bench/common.R")
data_directory <- get_argument(1, "DATA")
expected <- utils::read.csv(get_argument(2, "KERNELS_CSV"))
datasets <- sapply(unique(expected$dataset), function(name) {
  read_tu(file.path(data_directory, "tu", name))$graphs
}, simplify = FALSE)

expected$error <- vapply(split(expected, seq_len(nrow(expected))), function(row) {
  graphs <- datasets[[row$dataset]][c(row$graph_i, row$graph_j)]
  features <- if (row$node_kernel == "dirac_gaussian") "features"
  gram <- switch(row$kernel,
    wl_subtree = kernel_wl(graphs, row$parameter, normalize = FALSE),
    graphhopper = kernel_hopper(graphs, row$parameter, features = features, normalize = FALSE)
  )
  abs(gram[1, 2] / row$value - 1)
}, 0)
print_table(list(expected))
stopifnot(expected$error < 1e-10)
