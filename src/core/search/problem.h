#pragma once

#include <cstddef>
#include <cstdint>

#include "core/constraints/constraints.h"
#include "core/runtime/runtime.h"
#include "core/score/scorer.h"

namespace scheno {

// The input of every search stage. Stages count work, never time, and return early once
// runtime.is_stop_requested().
struct SearchProblem {
  SearchProblem(const ScoreModel& score_model, const Constraints& flip_constraints,
                Runtime& job_runtime, ScorerPool& scorer_pool)
      : model(score_model),
        constraints(flip_constraints),
        runtime(job_runtime),
        scorers(scorer_pool) {}

  const ScoreModel& model;
  const Constraints& constraints;
  Runtime& runtime;
  ScorerPool& scorers;
  // The maximum number of flips. Fills are free.
  std::size_t budget = 0;
  // The multiplier of every stage's work limit.
  double effort = 1;
  std::uint64_t seed = 0;

  const ObservedGraph& get_graph() const { return model.get_graph(); }
  bool can_change_graph() const { return budget > 0 || !get_graph().get_unobserved().is_empty(); }
  bool is_feasible(Span<Pair> noise) const {
    return get_graph().count_observed(noise) <= budget && constraints.is_feasible(noise);
  }
};

}  // namespace scheno
