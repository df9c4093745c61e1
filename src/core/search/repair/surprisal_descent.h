#pragma once

#include <cstddef>

#include "core/runtime/random.h"
#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"
#include "core/search/repair/degree_histogram.h"

namespace scheno {

// A gain is a decrease in surprisal, in nats. Work is as in work_model.h.
struct SurprisalDescentOptions {
  // The maximum number of edges in a path.
  unsigned path_length = 2;
  // The weight of the degree gain relative to the path gain.
  double degree_weight = 1;
  // The maximum of the random term in a gain, which makes descents differ.
  double jitter = 0.25;
  double work_limit = 0;

  int max_sweep_count = 40;
  // No sweep starts with more flips than slack + ratio * budget.
  double max_flip_ratio = 1.5;
  double max_flip_slack = 2;
  // Subtracted from the gain of a flip, and added to the gain of undoing it.
  double flip_penalty = 0.5;
  // The number of non-improving flips that may be made to leave a local minimum.
  std::size_t max_uphill_flip_count = 4;
  // A sweep ends at this share of its best gain, because the histograms become stale.
  double min_gain_share = 0.5;

  // The number of sources from which the path histogram is estimated.
  std::size_t max_sample_size = 1024;
  // Besides the degree outliers, this many sampled vertices of highest surprisal propose flips.
  std::size_t high_surprisal_count = 16;
  // The number of deficient vertices beyond `path_length` that a source tries as targets.
  std::size_t distant_target_count = 64;
  std::size_t proposals_per_vertex = 4;

  // A sweep may use `work_limit` over this for its sample, and again for scoring after every flip.
  // If that scoring would cost more, it scores only at the budget and at its end.
  double sweep_work_divisor = 100;
  // The share of `work_limit` for the proposals of degree outliers in a sweep.
  double outlier_work_share = 0.25;
  // The work of a sweep's setup and of an exact score, in passes over the graph.
  double setup_pass_count = 4;
  double score_pass_count = 4;
  double work_per_proposal = 8;

  // The least increase in symmetry that counts as a repair, in bits. Less may be due to chance.
  double min_symmetry_gain = 7;
  // The largest share of degree outliers in a nearly regular schema.
  double max_outlier_share = 0.05;

  DegreeHistogramOptions degree_histogram;
};

struct SurprisalDescentResults {
  double work = 0;
  // The best score of a schema that gained `min_symmetry_gain` and had no degree outlier.
  double repaired_score = kNoScore;
  // Of the final schema.
  bool is_nearly_regular = false;
};

// Greedily makes the flips that reduce the surprisal of degrees and of path signatures, and inserts
// the visited schemas into `frontier`.
SurprisalDescentResults run_surprisal_descent(const SearchProblem& problem, Scorer& scorer,
                                              RandomStream random, ParetoFrontier& frontier,
                                              const SurprisalDescentOptions& options);

}  // namespace scheno
