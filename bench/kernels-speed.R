# Usage: Rscript bench/kernels-speed.R DATA [PYTHON]
# Whole Gram matrices on one thread. PYTHON can import GraKeL; graphkernels is timed if installed.
source("bench/common.R")
data_directory <- get_argument(1, "DATA")
python <- get_argument(2, "PYTHON", NA)
options(scheno.threads = 1)

run_grakel <- function(dataset_directory, kernel_type, stride, gram) {
  if (is.na(python)) {
    return(c(NA, NA))
  }
  output_file <- withr::local_tempfile()
  withr::local_envvar(OMP_NUM_THREADS = 1, OPENBLAS_NUM_THREADS = 1)
  arguments <- c("bench/kernels-grakel.py", dataset_directory, kernel_type, stride, output_file)
  elapsed_seconds <- system2(python, shQuote(arguments), TRUE)
  c(as.double(elapsed_seconds), max(abs(readBin(output_file, "double", length(gram)) - gram)))
}

cases <- data.frame(
  name = c("MUTAG", "ENZYMES", "PROTEINS", "Mutagenicity"),
  kernel_type = c("dirac", "gaussian", "wl", "wl"), stride = c(1, 6, 1, 1)
)
print_table(Map(function(name, kernel_type, stride) {
  dataset_directory <- file.path(data_directory, "tu", name)
  graphs <- read_tu(dataset_directory)$graphs
  graphs <- graphs[seq(1, length(graphs), by = stride)]
  compute_gram <- switch(kernel_type,
    wl = function(gap) kernel_wl(graphs),
    dirac = function(gap) kernel_hopper(graphs, gap),
    gaussian = function(gap) kernel_hopper(graphs, gap, labels = FALSE, features = "features")
  )
  gram <- compute_gram(0)
  repeat_count <- if (length(graphs) < 200) 11 else 3
  scheno_seconds <- measure_seconds(function() compute_gram(0), repeat_count)
  gap_5_seconds <- NA
  if (kernel_type != "wl") {
    gap_5_seconds <- measure_seconds(function() compute_gram(5), repeat_count)
  }
  grakel_result <- run_grakel(dataset_directory, kernel_type, stride, gram)
  graphkernels_seconds <- NA
  if (kernel_type == "wl" && requireNamespace("graphkernels", quietly = TRUE)) {
    graphkernels_seconds <- measure_seconds(function() {
      suppressWarnings(graphkernels::CalculateWLKernel(graphs, 3))
    })
  }
  measurements <- list(
    scheno = scheno_seconds, grakel = grakel_result[1], graphkernels = graphkernels_seconds,
    ratio = min(grakel_result[1], graphkernels_seconds, Inf, na.rm = TRUE) / scheno_seconds,
    gap_5_ratio = gap_5_seconds / scheno_seconds, difference = grakel_result[2]
  )
  measurements$ratio[is.infinite(measurements$ratio)] <- NA
  data.frame(name, kernel_type, graphs = length(graphs), lapply(measurements, signif, 3))
}, cases$name, cases$kernel_type, cases$stride))

# The cost of gaps on every data set, with the Dirac kernel.
print_table(lapply(dir(file.path(data_directory, "tu")), function(name) {
  graphs <- read_tu(file.path(data_directory, "tu", name))$graphs
  seconds <- vapply(c(0, 5), function(gap) {
    measure_seconds(function() kernel_hopper(graphs, gap), 3)
  }, 0)
  data.frame(name, gap_0 = round(seconds[1], 3), gap_5_ratio = round(seconds[2] / seconds[1], 1))
}))

# The best case for BLAS: in a ring of 40 vertices, every vertex's table has 131 entries.
set.seed(1)
rings <- replicate(100, simplify = FALSE, {
  igraph::set_vertex_attr(igraph::make_ring(40), "x", value = stats::runif(40))
})
tables <- matrix(stats::runif(131 * 4000), 131)
print_table(list(data.frame(
  whole_kernel = measure_seconds(function() kernel_hopper(rings, features = "x"), 3),
  blas_product_alone = measure_seconds(function() crossprod(tables), 3)
)))
