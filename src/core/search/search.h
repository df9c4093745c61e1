#pragma once

#include <cstddef>

#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"

namespace scheno {

// Sizes are those of ObservedGraph::get_size(). The defaults are empirical;
// bench/search.R measures their effect.
struct SearchOptions {
  // Off only to test the heuristic stages against enumeration.
  bool use_exhaustive_search = true;

  // The work limit, in adjacency entries visited, is reference_work * (size /
  // reference_size)^exponent. The exponent is lower above `reference_size`, where the graph exceeds
  // the cache.
  double reference_work = 3.65e8;
  double reference_size = 30'000;
  double small_graph_exponent = 0.75;
  double large_graph_exponent = 0.5;

  // The shares of that work for the four phases.
  double exploration_share = 0.45;
  double refinement_share = 0.35;
  double hard_budget_share = 0.1;
  double local_search_share = 0.1;

  // The annealing runs in a phase. A large graph gains more from long runs than from many.
  std::size_t run_count = 4;
  double large_graph_size = 50'000;
  std::size_t large_graph_run_count = 2;
  double small_graph_size = 5'000;
  std::size_t small_graph_refinement_run_count = 12;

  // Initial temperatures, in bits.
  double high_temperature = 2;
  double low_temperature = 0.7;
  double hard_budget_temperature = 0.35;

  // Component extraction i requires a gain per flip of the annealer's marginal gain times
  // extraction_gain_factor + i * extraction_gain_step.
  double extraction_gain_factor = 1.2;
  double extraction_gain_step = 0.5;

  // A path runs all phases at a few budgets, and one short annealing phase at many. The efforts are
  // per budget, relative to one search.
  std::size_t searched_budget_count = 16;
  double searched_budget_effort = 0.3;
  std::size_t interpolated_budget_count = 128;
  double interpolated_budget_effort = 0.02;
  // The budgets are evenly spaced values raised to this power, so denser where they are small.
  double budget_spacing_exponent = 3;
};

struct SearchResults {
  explicit SearchResults(double score_without_noise) : frontier(score_without_noise) {}

  ParetoFrontier frontier;
  // Whether enumeration proved the frontier optimal.
  bool is_optimal = false;
};

// Searches for the best noise within the problem's budget. The result is no worse than `start`.
SearchResults run_search(const SearchProblem& problem, const Noise& start,
                         const SearchOptions& options = {});

// The same for every budget up to the problem's.
SearchResults run_path_search(const SearchProblem& problem, const Noise& start,
                              const SearchOptions& options = {});

}  // namespace scheno
