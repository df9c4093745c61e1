#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "core/graph/flipped_graph.h"
#include "core/score/score_model.h"
#include "core/symmetry/hash_refiner.h"
#include "core/symmetry/stabiliser_counter.h"

namespace scheno {

// Scores that differ by less than this, in bits, count as equal.
constexpr double kScoreTolerance = 1e-9;
constexpr double kNoScore = std::numeric_limits<double>::lowest();

// Scores decompositions of one graph, as if its unobserved pairs had been observed as the schema
// has them. It holds workspace, so each thread needs its own instance.
class Scorer {
 public:
  explicit Scorer(const ScoreModel& model);
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;

  // `noise` must be normalised, as by normalise_pairs().
  ScoreTerms compute_terms(Span<Pair> noise);

  // Returns kNoScore as soon as an upper bound on the score is below `min_score`. That is much
  // faster than a full evaluation.
  double compute_score(Span<Pair> noise, double min_score = kNoScore);

 private:
  std::optional<ScoreTerms> evaluate_noise(Span<Pair> noise, double min_score);
  double compute_log2_stabiliser();
  double compute_log2_filled_stabiliser(double log2_aut);
  Span<Pair> select_flips(Span<Pair> noise);
  bool matches_recomputed_orders(const ScoreTerms& terms);

  const ScoreModel& model_;
  FlippedGraph schema_;
  HashRefiner hash_refiner_;
  AutomorphismCounter counter_;
  ColouredGraph residual_graph_;
  // The observed pairs of the current noise, if the graph has unobserved ones.
  Noise flips_;
  std::optional<StabiliserCounter> stabiliser_counter_;
};

// A scorer for each of a runtime's workers, constructed on first use.
class ScorerPool {
 public:
  explicit ScorerPool(const ScoreModel& model)
      : model_(model), scorers_(static_cast<std::size_t>(model.get_runtime().get_thread_count())) {}

  Scorer& operator[](int worker_index) {
    std::unique_ptr<Scorer>& scorer = scorers_[static_cast<std::size_t>(worker_index)];
    if (!scorer) scorer = std::make_unique<Scorer>(model_);
    return *scorer;
  }

 private:
  const ScoreModel& model_;
  std::vector<std::unique_ptr<Scorer>> scorers_;
};

}  // namespace scheno
