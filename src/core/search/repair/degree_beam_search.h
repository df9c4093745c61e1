#pragma once

#include <cstddef>

#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"
#include "core/search/repair/degree_histogram.h"
#include "core/search/repair/work_model.h"

namespace scheno {

struct DegreeBeamSearchOptions {
  // The work limit, and the beam width minus 1, at an effort of 1.
  double work_limit = 6e7;
  double beam_width = 24;
  int max_levels_without_improvement = 3;
  // An edge may be removed if that gains more than this at an endpoint, in nats.
  double min_removal_gain = 1;
  // The search stops at a level that needs more than this share of all exact scores.
  double max_level_share = 0.125;
  // No more states are expanded once a level needs this share of the remaining exact scores.
  double expansion_share = 0.0625;
  // Additions are skipped if the pairs of deficient vertices exceed this times a level's limit.
  std::size_t max_addition_ratio = 4;

  DegreeHistogramOptions degree_histogram;
  WorkModelOptions work_model;
};

// A beam search, ranked by exact scores, over the flips at degree outliers. It decides cases that
// short paths cannot, such as the vertex at which a subtree is attached.
void run_degree_beam_search(const SearchProblem& problem, ParetoFrontier& frontier,
                            const DegreeBeamSearchOptions& options = {});

}  // namespace scheno
