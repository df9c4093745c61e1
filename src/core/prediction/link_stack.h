#pragma once

#include <optional>
#include <vector>

#include "core/prediction/link_features.h"
#include "core/prediction/link_prior.h"
#include "core/prediction/pair_sample.h"
#include "core/prediction/role_odds.h"
#include "core/prediction/trait_features.h"

namespace scheno {

// What a fit knows beside its graph.
struct PredictionInput {
  LinkPrior prior;
  // May be empty.
  std::vector<RoleSample> samples;
  // Only if the schema has much symmetry other than that of twins.
  std::optional<Graph> symmetric_schema;
  std::vector<Trait> traits;
};

struct LinkStackOptions {
  // A layer with at most so many pairs is trained on all. A larger one is sampled, with strata of
  // `stratum_size`.
  double max_whole_pair_count = 50000;
  double stratum_size = 12000;
  // The pairs whose features are in memory at one time. Each chunk scans its endpoints' paths
  // again, so the size grows with the graph.
  std::size_t min_chunk_size = 100000;
  std::size_t chunk_size_per_vertex = 10;
  // How far the weights can move from the prior's.
  float slope_prior_sd = 0.3F;
  float unit_prior_sd = 0.07F;
  float role_prior_sd = 0.15F;
  float layer_prior_sd = 0.4F;
  float schema_prior_sd = 3;
  float trait_prior_sd = 0.15F;
};

// Predicts the pairs of one layer from all other pairs. A logistic regression on the layer's own
// pairs reweights the units of the prior, and adds the role posterior, a symmetric schema, other
// layers and traits.
class LinkStack {
 public:
  // `matrix` is `layer` of `graph`, and has a link.
  LinkStack(const ObservedGraph& graph, Layer layer, const LinkMatrix& matrix,
            const PredictionInput& input, const RoleOdds& roles, Runtime& runtime,
            const LinkStackOptions& options = {});
  // The regression refers to a member.
  LinkStack(const LinkStack&) = delete;

  // For each trait, the bits that it saves for a held-out link. It is unused if that is 0.
  const std::vector<double>& get_saved_bits() const { return saved_bits_; }
  // `pairs` are oriented and admissible.
  std::vector<float> predict_log_odds(Span<Pair> pairs, Runtime& runtime) const;

 private:
  PairSample sample_pairs(Runtime& runtime) const;
  // The prior's outputs, the roles' log odds less the prior's, the columns of write_context(), and
  // those of each trait at each end.
  FeatureTable compute_features(Span<Pair> pairs, Span<float> role_log_odds,
                                Runtime& runtime) const;
  std::size_t get_context_size() const { return 2 * graph_.get_layer_count() - 1; }
  void write_context(Pair pair, float* output) const;

  const ObservedGraph& graph_;
  Layer layer_;
  const LinkMatrix& matrix_;
  const PredictionInput& input_;
  const RoleOdds& roles_;
  LinkStackOptions options_;
  NearestNeighbourIndex index_;
  LinkFeatures link_features_;
  std::vector<TraitFeatures> trait_features_;
  std::vector<double> saved_bits_;
  PairSample sample_;
  Examples examples_;
  std::optional<LogisticRegression> regression_;
  std::vector<float> held_out_log_odds_;
};

}  // namespace scheno
