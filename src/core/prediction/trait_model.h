#pragma once

#include <optional>
#include <vector>

#include "core/prediction/logistic_regression.h"
#include "core/prediction/trait_features.h"

namespace scheno {

struct TraitModelOptions {
  // Of sample_training_pairs().
  double stratum_size = 8000;
  float density_prior_sd = 0.5F;
  float trait_prior_sd = 0.15F;
  // Lower than for known vertices, because here the traits are the only evidence.
  double min_z_score = 0.5;
};

// Predicts the pairs of a vertex that is at `end` of them, and is known only by its traits. It is
// trained on the graph's vertices, each without its links, and uses the traits that help there.
class TraitModel {
 public:
  TraitModel(const LinkMatrix& matrix, Span<Trait> traits, End end, Runtime& runtime,
             const TraitModelOptions& options = {});
  // The regression refers to a member.
  TraitModel(const TraitModel&) = delete;

  // For each trait, the bits that it saves for a held-out link. It is unused if that is 0.
  const std::vector<double>& get_saved_bits() const { return saved_bits_; }
  std::vector<float> predict_log_odds(Span<Pair> pairs, Runtime& runtime) const;

 private:
  // The log odds of the partner's density, and then the columns of each of `features_`.
  FeatureTable compute_features(Span<Pair> pairs, Runtime& runtime) const;

  const LinkMatrix& matrix_;
  End end_;
  // Of each trait, and then of the useful ones together if they are several.
  std::vector<TraitFeatures> features_;
  std::vector<double> saved_bits_;
  Examples examples_;
  std::optional<LogisticRegression> regression_;
};

}  // namespace scheno
