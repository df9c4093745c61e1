#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/score/score_model.h"

namespace scheno {

// Log-odds are in nats.
struct VertexSimilarityOptions {
  // The log-odds of two vertices with equal features.
  double max_log_odds = 7;
  // The log-odds of distinct vertices in one orbit. The graph's own symmetry is no evidence, so
  // this only breaks the tie with a fixed point, which has 0.
  double same_orbit_log_odds = -0.01;
  // In standard deviations of a feature. Smaller differences have little effect.
  float feature_resolution = 0.05F;
  // The weight of each feature's log-odds. It is below 1 because the features are correlated.
  double feature_weight = 0.5;
  // Added to the variance of a feature, which may be 0.
  double variance_epsilon = 1e-6;
  // Feature 3 averages the absolute deviation from this, in standard deviations. A plain mean would
  // equal feature 2 in an undirected graph.
  double deviation_centre = 0.3;
  // The weight of a 3-cycle relative to a 5-cycle.
  double triangle_weight = 3;
  // Cycles are counted only if the sum of the cubed degrees is below this.
  double cycle_work_limit = 2e7;
};

// Structural similarity from recursive features: two counts for each vertex, and their means over
// growing neighbourhoods, which are robust to a few flips.
// Shared neighbours cannot replace it: vertices that a global symmetry exchanges may share none.
class VertexSimilarity {
 public:
  // In a nearly regular graph, only the counts of short cycles distinguish vertices.
  enum class FeatureSet { kDegrees, kCycles };

  VertexSimilarity(const ScoreModel& model, FeatureSet feature_set,
                   const VertexSimilarityOptions& options = {});

  static bool can_count_cycles(const Graph& graph, const VertexSimilarityOptions& options = {});

  bool is_same_type(Vertex u, Vertex v) const { return types_[u] == types_[v]; }
  bool is_same_orbit(Vertex u, Vertex v) const { return orbits_[u] == orbits_[v]; }

  // The approximate log-odds that a symmetry maps `u` to `v`, against their being unrelated.
  double compute_log_odds(Vertex u, Vertex v) const;
  double get_max_log_odds() const { return options_.max_log_odds; }

  // Up to `count` vertices of the type of `vertex` and outside its orbit, most similar first.
  std::vector<Vertex> find_most_similar(Vertex vertex, std::size_t count) const;

 private:
  static constexpr std::size_t kFeatureCount = 8;
  using Features = std::array<float, kFeatureCount>;

  void compute_degree_features(const Graph& graph);
  void compute_cycle_features(const Graph& graph);
  void aggregate_features(const Graph& graph, std::size_t index);
  void standardise_feature(std::size_t index);
  float compute_dissimilarity(Vertex u, Vertex v) const;

  VertexSimilarityOptions options_;
  float inverse_resolution_;
  Span<Vertex> types_;
  Span<Vertex> orbits_;
  std::vector<Features> features_;
};

}  // namespace scheno
