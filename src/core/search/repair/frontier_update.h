#pragma once

#include "core/runtime/assertion.h"
#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"

namespace scheno {

// Scores `noise` and inserts it into `frontier` if it is feasible and non-dominated. Returns the
// score, or kNoScore if `noise` is infeasible or certain to score below `min_score`.
inline double score_and_insert_noise(const SearchProblem& problem, Scorer& scorer,
                                     const Noise& noise, double min_score,
                                     ParetoFrontier& frontier) {
  if (!problem.is_feasible(noise)) return kNoScore;
  const double score = scorer.compute_score(noise, min_score);
  if (score > frontier.get_best_within(problem.get_graph().count_observed(noise)).score) {
    frontier.insert_candidate({problem.get_graph(), noise, score});
  }
  return score;
}

// Merges in task order, so that the result does not depend on the thread count.
inline void merge_frontiers(const SearchProblem& problem, Span<ParetoFrontier> task_frontiers,
                            ParetoFrontier& frontier) {
  for (const ParetoFrontier& task_frontier : task_frontiers) {
    for (const Candidate& candidate : task_frontier.get_candidates()) {
      const bool is_inserted = frontier.insert_candidate(candidate);
      SCHENO_ASSERT(!is_inserted || problem.is_feasible(candidate.noise));
    }
  }
}

}  // namespace scheno
