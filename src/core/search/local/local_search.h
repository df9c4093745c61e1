#pragma once

#include <cstddef>
#include <cstdint>

#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"

namespace scheno {

// The defaults are empirical; bench/search.R measures their effect.
struct LocalSearchOptions {
  // A local subgraph is a component, or a vertex with its pendant trees, with this many vertices.
  std::size_t min_subgraph_size = 3;
  std::size_t max_subgraph_size = 40;

  // The estimated work of a score, in adjacency entries visited.
  double score_overhead = 40;
  double work_per_vertex = 2;
  double work_per_edge = 0.1;
  double work_per_flip = 4;

  // The search stops with this many scores remaining.
  std::size_t min_score_count = 100;
  // The shares of the remaining scores for one iteration's single and double flips.
  double single_flip_share = 1.0 / 3;
  double double_flip_share = 0.5;
  // The largest share of the single flips that lie within local subgraphs.
  double local_pair_share = 2.0 / 3;
  // Half of the double flips draw up to this many second pairs, until one shares an endpoint with
  // the first.
  std::uint64_t max_adjacent_pair_attempts = 50;
  // In a graph with layers, the share of the double flips that are one pair in two layers.
  double layer_change_share = 0.25;
  // The number of exchanges tried for a move that exceeds the budget.
  std::size_t max_exchange_attempts = 4;
  // The grain size of the parallel scoring.
  std::size_t moves_per_task = 16;
};

// Hill climbing on the exact score from the best candidate of `frontier`, by single flips, double
// flips and exchanges. Pairs within local subgraphs come first, which finds small symmetric
// subgraphs that are not twins. `work_limit` is in adjacency entries visited.
void run_local_search(const SearchProblem& problem, double work_limit, ParetoFrontier& frontier,
                      const LocalSearchOptions& options = {});

}  // namespace scheno
