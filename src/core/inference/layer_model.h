#pragma once

#include <array>
#include <memory>
#include <optional>

#include "core/graph/observed_graph.h"
#include "core/inference/block_likelihood.h"

namespace scheno {

// The priors of the role model; vignette("model") states them.
struct RoleModelOptions {
  // If set, the rates are not inferred.
  std::optional<NoiseRates> fixed_rates;
  // The prior of `missing` is Beta(1, missing_shape), except for a uniform component of this
  // weight, and truncated at this maximum.
  double missing_shape = 60;
  double missing_tail_weight = 1e-4;
  double max_missing_rate = 0.7;
  // The prior of `spurious` is exponential with this mean, and truncated at this maximum. Both are
  // relative to the graph's density, so that noise is never most of the edges.
  double mean_spurious_share = 0.2;
  double max_spurious_share = 0.5;
  // The density of an irregular block is Beta(a, 5), where log(a) is normal.
  double log_density_shape_mean = 0;
  double log_density_shape_sd = 1;
  // The logarithm of the concentration is normal.
  double log_concentration_mean = 1;
  double log_concentration_sd = 2;
};

// The part of the role model that belongs to one layer with edges.
class LayerModel {
 public:
  // `vertices` are those that have roles.
  LayerModel(const ObservedGraph& graph, Layer layer, Span<Vertex> vertices,
             const RoleModelOptions& options);

  Layer get_layer() const { return layer_; }
  // The layer as a graph of its own, which is undirected if is_mutual().
  const ObservedGraph& get_graph() const { return *graph_; }
  // Whether each edge of get_graph() stands for two arcs.
  bool is_mutual() const { return undirected_graph_ != nullptr; }
  // Whether `pair`, of the whole graph, is in this layer and is not the second of two such arcs.
  bool models_pair(Pair pair) const {
    return pair.layer == layer_ && (!is_mutual() || pair.from < pair.to);
  }
  const RoleModelOptions& get_options() const { return options_; }

  bool is_bipartite() const { return !graph_->get_sides().empty(); }
  // Whether a role on `side` has blocks to other roles, for `direction` 0, or from them. An
  // undirected block has direction 0.
  bool has_direction(std::size_t side, std::size_t direction) const {
    return has_directions_[side][direction];
  }
  // The blocks between two roles that can have edges: 1 or 2.
  int get_direction_count() const {
    return (has_direction(0, 0) ? 1 : 0) + (has_direction(0, 1) ? 1 : 0);
  }
  // The admissible pairs among so many vertices or classes on each side.
  double count_pairs_across(std::array<double, 2> side_counts) const;

  // The observed admissible pairs among the vertices with roles, and among all.
  double get_pair_count() const { return pair_count_; }
  double get_total_pair_count() const { return total_pair_count_; }
  // The unobserved ones among the former that are not in a whole row or column.
  double get_listed_pair_count() const { return listed_pair_count_; }
  double get_edge_count() const { return static_cast<double>(graph_->get_edges().size()); }
  double get_density() const { return get_edge_count() / pair_count_; }

  // Of a block within a role, from its arcs and ordered pairs. It has none in a bipartite graph.
  BlockCounts make_inner_counts(std::int64_t arc_count, std::int64_t pair_count) const {
    const unsigned shift = graph_->is_directed() ? 0 : 1;
    return {arc_count >> shift, is_bipartite() ? 0 : pair_count >> shift, /*is_within_role=*/true};
  }

  // Prior densities, up to a constant factor.
  double compute_missing_prior(double rate) const;
  double compute_spurious_prior(double rate) const;

 private:
  // Returns the observed pairs and the listed ones.
  std::array<double, 2> count_pairs_among(const std::vector<bool>& is_member) const;

  Layer layer_;
  std::unique_ptr<ObservedGraph> undirected_graph_;
  const ObservedGraph* graph_;
  RoleModelOptions options_;
  std::array<std::array<bool, 2>, 2> has_directions_{};
  double pair_count_ = 0;
  double total_pair_count_ = 0;
  double listed_pair_count_ = 0;
};

}  // namespace scheno
