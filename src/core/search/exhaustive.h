#pragma once

#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"

namespace scheno {

// Work is in vertices visited, and the limits are for an effort of 1. The defaults are empirical.
struct ExhaustiveSearchOptions {
  // The limit if the enumeration covers the whole budget, and so proves optimality.
  double complete_work_limit = 2e7;
  // The limit otherwise.
  double partial_work_limit = 1e6;
  // A higher effort does not raise the limits.
  double max_effort = 1e3;
  // The work of a score is the vertex count plus this.
  double score_overhead = 30;
};

// Scores every feasible noise set of up to k flips, for the largest k within the work limit.
// Returns whether k covered the budget, in which case `frontier` is optimal.
bool run_exhaustive_search(const SearchProblem& problem, ParetoFrontier& frontier,
                           const ExhaustiveSearchOptions& options = {});

}  // namespace scheno
