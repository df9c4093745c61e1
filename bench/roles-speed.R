# Usage: Rscript bench/roles-speed.R [PYTHON] [SEED_COUNT] [CASE_REGEX]
# CPU seconds on one thread and ARI on planted roles, as means over seeds. PYTHON can import
# graph-tool, or is NA; blockmodels is timed if installed. With a multithreaded BLAS, set
# OMP_NUM_THREADS=1 before R starts.
source("bench/roles-common.R")
python <- get_argument(1, "PYTHON", "NA")
seed_count <- as.integer(get_argument(2, "SEED_COUNT", 3))
case_regex <- get_argument(3, "CASE_REGEX", "")
Sys.setenv(OMP_NUM_THREADS = 1, OPENBLAS_NUM_THREADS = 1)
has_blockmodels <- requireNamespace("blockmodels", quietly = TRUE)

# `restart_count` is the number of graph-tool's restarts.
cases <- data.frame(
  name = c("missing_10", "missing_30", "missing_50", "small_roles", "large"),
  vertex_count = c(200, 200, 200, 100, 3000), role_count = c(14, 14, 14, 40, 150),
  missing = c(0.1, 0.3, 0.5, 0.2, 0.2), spurious = c(0.1, 0.1, 0.1, 0.05, 0.1),
  density = c(0.25, 0.25, 0.25, 0.12, 0.015), restart_count = c(3, 3, 3, 3, 1)
)
cases <- cases[grepl(case_regex, cases$name), ]
if (nrow(cases) == 0) stop("CASE_REGEX \"", case_regex, "\" matches no case.", call. = FALSE)

# Each run_*() returns `role`, the `total_seconds` of all restarts, and the `kept_seconds` of the
# restart that gave `role`.
run_scheno <- function(graph) {
  seconds <- measure_cpu_seconds(role <- scheno_roles(scheno(graph, threads = 1))$role)
  list(role = role, total_seconds = seconds, kept_seconds = seconds)
}

# Keeps the number of blocks of highest integrated classification likelihood (ICL).
run_blockmodels <- function(graph) {
  adjacency <- igraph::as_adjacency_matrix(graph, sparse = FALSE)
  seconds <- measure_cpu_seconds({
    model <- blockmodels::BM_bernoulli("SBM", adjacency, verbosity = 0, plotting = "", ncores = 1)
    model$estimate()
  })
  role <- max.col(model$memberships[[which.max(model$ICL)]]$Z, ties.method = "first")
  list(role = role, total_seconds = seconds, kept_seconds = seconds)
}

# One row per method, for the graph that `seed` generates.
measure_methods <- function(case, seed) {
  set.seed(seed)
  planted <- make_planted_roles(
    case$vertex_count, case$role_count, case$missing, case$spurious,
    density = case$density
  )
  results <- list(
    "known blocks" = list(
      role = classify_with_known_blocks(planted), total_seconds = NA, kept_seconds = NA
    ),
    scheno = run_scheno(planted$graph)
  )
  if (python != "NA") {
    for (variant in c("plain", "degree-corrected")) {
      results[[paste("graph-tool,", variant)]] <-
        run_graph_tool(python, planted$graph, variant, case$restart_count, seed)
    }
  }
  if (has_blockmodels && case$vertex_count == 200) {
    set.seed(seed)
    results$blockmodels <- run_blockmodels(planted$graph)
  }
  t(vapply(results, function(result) {
    c(
      ari = compute_ari(result$role, planted$role),
      role_count = length(unique(stats::na.omit(result$role))),
      total_seconds = result$total_seconds, kept_seconds = result$kept_seconds
    )
  }, numeric(4)))
}

# The first call loads namespaces, which is excluded from the times as Python's imports are.
invisible(run_scheno(igraph::make_graph("Zachary")))

# Of graph-tool's two variants, each case reports the one of higher mean ARI, or in a tie the one
# of lower `total_seconds`. The ratios are a method's seconds over scheno's.
for (case in split(cases, seq_len(nrow(cases)))) {
  measurements <- lapply(seq_len(seed_count), measure_methods, case = case)
  means <- as.data.frame(Reduce(`+`, measurements) / seed_count)
  ranking <- rownames(means)[order(-means$ari, means$total_seconds)]
  means <- means[!rownames(means) %in% ranking[startsWith(ranking, "graph-tool")][-1], ]
  means$total_ratio <- means$total_seconds / means["scheno", "total_seconds"]
  means$kept_ratio <- means$kept_seconds / means["scheno", "total_seconds"]
  print_table(list(data.frame(case = case$name, method = rownames(means), signif(means, 3))))
}
