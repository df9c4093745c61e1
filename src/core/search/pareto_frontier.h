#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "core/score/scorer.h"

namespace scheno {

// Noise with its exact score.
struct Candidate {
  Candidate() = default;
  Candidate(const ObservedGraph& graph, Noise pairs, double exact_score)
      : noise(std::move(pairs)), flip_count(graph.count_observed(noise)), score(exact_score) {}

  Noise noise;
  // Without the fills, which are outside the budget.
  std::size_t flip_count = 0;
  double score = kNoScore;

  // Of two scores within kScoreTolerance, the one with fewer flips, and then fills, is better.
  bool is_better_than(const Candidate& other) const {
    return score > other.score + kScoreTolerance ||
           (score >= other.score - kScoreTolerance &&
            std::pair(flip_count, noise.size()) < std::pair(other.flip_count, other.noise.size()));
  }
};

// The best known candidate at each budget. Of equal candidates the first one stays, so the order of
// insertion must not depend on threads.
class ParetoFrontier {
 public:
  explicit ParetoFrontier(double score_without_noise) : candidates_(1) {
    candidates_[0].score = score_without_noise;
  }

  // Returns whether `candidate`, which must be feasible, is non-dominated.
  bool insert_candidate(Candidate candidate);

  const Candidate& get_best_within(std::size_t budget) const;

  // In increasing order of flip count and of score.
  const std::vector<Candidate>& get_candidates() const { return candidates_; }
  // The indices of the candidates but the first, from the largest rise in score over the one
  // before.
  std::vector<std::size_t> rank_by_score_rise() const;

 private:
  std::vector<Candidate> candidates_;
};

}  // namespace scheno
