#pragma once

#include <array>
#include <cstddef>

#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"
#include "core/search/repair/surprisal_descent.h"
#include "core/search/repair/work_model.h"

namespace scheno {

struct MultiStartDescentOptions {
  // For all descents, at an effort of 1. No batch starts once `batch_work_share` of it is used.
  double work_limit = 6e8;
  double batch_work_share = 0.5;
  // The number of descents that run in parallel.
  std::size_t batch_size = 2;
  // The search stops once this many descents have a `repaired_score` equal to the best score.
  std::size_t consensus_count = 2;

  // The number of descents at an effort of 1. Once one has ended nearly regular, it is
  // `extended_descent_count`, or `max_descent_count` while the work is below `work_limit` over
  // `low_work_divisor`.
  double descent_count = 6;
  double extended_descent_count = 12;
  double max_descent_count = 60;
  double low_work_divisor = 10;

  // A path length above 2 is used only if at most this many paths start with an average edge.
  double max_paths_per_edge = 100;
  // A descent's degree weight is 1 + `degree_weight_per_path` * paths per edge, times the factors
  // in rotation.
  double degree_weight_per_path = 0.125;
  std::array<double, 3> degree_weight_factors = {1, 3, 0.3};
  // After the first `descent_count` descents, the jitter is this times the degree weight.
  double late_jitter_ratio = 2;

  SurprisalDescentOptions descent;
  WorkModelOptions work_model;
};

// For nearly vertex-transitive graphs: runs surprisal descents with varied parameters. Returns
// whether one of them reached the best score of `frontier` with no degree outlier left.
bool run_multi_start_descent(const SearchProblem& problem, ParetoFrontier& frontier,
                             const MultiStartDescentOptions& options = {});

}  // namespace scheno
