#include "core/prediction/trait_model.h"

#include <cmath>

#include "core/prediction/pair_sample.h"

namespace scheno {

TraitModel::TraitModel(const LinkMatrix& matrix, Span<Trait> traits, End end, Runtime& runtime,
                       const TraitModelOptions& options)
    : matrix_(matrix), end_(end) {
  PairSample sample = sample_training_pairs(matrix, {}, options.stratum_size);
  if (matrix.is_symmetric()) {
    // Either endpoint of a pair can be the new vertex.
    for (std::size_t i = 0, count = sample.pairs.size(); i < count; ++i) {
      sample.pairs.push_back(sample.pairs[i].reverse_direction());
      sample.weights.push_back(sample.weights[i]);
    }
  }
  const auto add_features = [&](const std::vector<const Trait*>& combined_traits) {
    features_.emplace_back(matrix, combined_traits);
    return TraitFeatures::make_trait_terms(
        1 + (features_.size() - 1) * TraitFeatures::kFeatureCount, options.trait_prior_sd);
  };
  std::vector<std::vector<RegressionTerm>> candidates;
  for (const Trait& trait : traits) candidates.push_back(add_features({&trait}));
  examples_ = make_examples(matrix, sample, end, compute_features(sample.pairs, runtime));
  std::vector<RegressionTerm> terms = make_terms(0, 1, options.density_prior_sd);
  saved_bits_ = select_term_groups(examples_, candidates, terms, options.min_z_score);

  std::vector<const Trait*> useful_traits;
  for (std::size_t i = 0; i < traits.size(); ++i) {
    if (saved_bits_[i] > 0) useful_traits.push_back(&traits[i]);
  }
  if (useful_traits.size() > 1) {
    for (const RegressionTerm term : add_features(useful_traits)) terms.push_back(term);
    examples_.features = compute_features(sample.pairs, runtime);
  }
  regression_.emplace(examples_, terms);
}

FeatureTable TraitModel::compute_features(Span<Pair> pairs, Runtime& runtime) const {
  FeatureTable table(pairs.size(), 1 + features_.size() * TraitFeatures::kFeatureCount);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const float density = compute_partner_density(matrix_, pairs[i], end_).estimate;
    *table.get_row(i) = std::log(density / (1 - density));
  }
  for (std::size_t i = 0; i < features_.size(); ++i)
    features_[i].write_features(pairs, end_, table, 1 + i * TraitFeatures::kFeatureCount, runtime);
  return table;
}

std::vector<float> TraitModel::predict_log_odds(Span<Pair> pairs, Runtime& runtime) const {
  return regression_->compute_log_odds(compute_features(pairs, runtime));
}

}  // namespace scheno
