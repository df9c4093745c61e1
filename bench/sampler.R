# Compares the role sampler with the enumerated posterior on graphs of up to 7 vertices, as the
# tests do but with longer chains. `distance` is the total variation distance, and
# `expected_distance` what the Monte Carlo error alone gives. A row fails if `distance` or `max_t`
# is above its limit.
# Usage: Rscript bench/sampler.R [SAMPLE_COUNT, a multiple of 1000]
source("bench/common.R")
attach_test_helpers()
set.seed(1)
sample_count <- as.double(get_argument(1, "SAMPLE_COUNT", 2e5))

# Prints compare(reference, setting) for each graph and setting. Returns whether all rows pass.
print_comparisons <- function(references, make_settings, compare) {
  rows <- do.call(rbind, lapply(names(references), function(graph) {
    settings <- make_settings(references[[graph]])
    results <- lapply(settings, function(setting) compare(references[[graph]], setting))
    cbind(graph, setting = names(settings), signif(do.call(rbind, results), 3))
  }))
  rows$passes <- rows$distance <= rows$distance_limit & rows$max_t <= rows$t_limit &
    rows$log_joint_error < 1e-8
  print_table(list(rows))
  all(rows$passes)
}

cat("Partition moves at fixed parameters\n")
moves_pass <- print_comparisons(
  make_sampler_references(), make_move_settings,
  function(reference, setting) {
    do.call(compare_partition_moves, c(list(reference, sample_count), setting))
  }
)

cat("\nSampled parameters\n")
parameters_pass <- print_comparisons(
  make_parameter_references(), function(reference) make_parameter_settings(),
  function(reference, setting) {
    do.call(compare_parameter_updates, c(list(reference, sample_count / 5, sample_count), setting))
  }
)
quit(status = !(moves_pass && parameters_pass))
