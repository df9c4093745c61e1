#pragma once

#include <utility>

#include "core/search/problem.h"

namespace scheno {

// A problem on a graph that is derived from that of `parent`, with the same settings.
class Subproblem {
 public:
  Subproblem(const SearchProblem& parent, ObservedGraph::Input input, ConstraintOptions options)
      : graph_(std::move(input)),
        constraints_(graph_, std::move(options)),
        model_(graph_, parent.model.get_noise_model(), parent.model.get_engine(), parent.runtime),
        scorers_(model_),
        problem_(model_, constraints_, parent.runtime, scorers_) {
    problem_.budget = parent.budget;
    problem_.effort = parent.effort;
    problem_.seed = parent.seed;
  }
  Subproblem(const Subproblem&) = delete;
  Subproblem& operator=(const Subproblem&) = delete;

  const SearchProblem& get_problem() const { return problem_; }

 private:
  ObservedGraph graph_;
  Constraints constraints_;
  ScoreModel model_;
  ScorerPool scorers_;
  SearchProblem problem_;
};

}  // namespace scheno
