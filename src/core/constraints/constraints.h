#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/constraints/pair_space.h"
#include "core/graph/flipped_graph.h"
#include "core/graph/observed_graph.h"

namespace scheno {

// The pairs that `can_add` or `can_remove` allows. With both fields empty, it allows every pair.
struct PairRule {
  // The allowed pairs, as the edges of a graph.
  std::optional<Graph> allowed_pairs;
  // A row-major bit matrix with a 1 for each ordered pair that is allowed in every layer.
  std::vector<std::uint8_t> bit_matrix;
};

struct ConstraintOptions {
  PairRule can_add;
  PairRule can_remove;
  // Whether every endpoint with edges keeps a protected edge, and basal vertices stay basal.
  bool keep_linked = false;
};

// A flip that breaks a constraint.
struct ConstraintViolation {
  enum class Cause { kSides, kBasalVertex, kCanAdd, kCanRemove, kLastProtectedEdge };

  Pair pair;
  Cause cause;
};

// Decides which noise is feasible.
class Constraints {
 public:
  // A vertex in one layer or, in a directed graph, its outgoing or incoming side. Its protected
  // edges are its observed edges of maximum weight.
  using EndpointId = std::uint32_t;
  static constexpr EndpointId kNoEndpoint = ~EndpointId{0};

  Constraints(const ObservedGraph& graph, ConstraintOptions options);

  const ConstraintOptions& get_options() const { return options_; }
  const PairSpace& get_pair_space(Layer layer) const { return pair_spaces_[layer]; }
  bool is_keep_linked() const { return options_.keep_linked; }
  // Whether keep_linked forbids arcs into `vertex`, which has in-degree 0 and an observed column in
  // `layer`.
  bool is_basal(Vertex vertex, Layer layer) const {
    return (get_basal_layers(vertex) & shift_to_layer(kIn, layer)) != 0;
  }
  // Has kIn in each such layer.
  Relation get_basal_layers(Vertex vertex) const {
    return basal_layers_.empty() ? 0 : basal_layers_[vertex];
  }
  bool can_add(Pair pair) const { return !find_addition_violation(pair); }
  bool can_remove(Pair edge) const { return is_allowed(options_.can_remove, edge); }
  bool can_flip(Pair pair) const {
    return graph_.has_edge(pair) ? can_remove(pair) : can_add(pair);
  }

  // The two endpoints of the observed `edge`, with kNoEndpoint for one that does not protect it.
  std::array<EndpointId, 2> get_protecting_endpoints(Pair edge) const;
  // Indexed by EndpointId. Empty without keep_linked.
  const std::vector<std::uint32_t>& get_protected_edge_counts() const {
    return protected_edge_counts_;
  }

  // Whether every endpoint keeps a protected edge.
  bool keeps_protected_edges(Span<Pair> noise) const { return !find_unprotected_endpoint(noise); }
  bool is_feasible(Span<Pair> noise) const { return !find_violation(noise); }
  std::optional<ConstraintViolation> find_violation(Span<Pair> noise) const;

  // Every pair that can flip, sorted. Empty if `can_add` is not a list and the graph has more than
  // `max_pair_count` unordered pairs in all layers.
  std::optional<Noise> list_flippable_pairs(std::size_t max_pair_count) const;

 private:
  bool is_allowed(const PairRule& rule, Pair pair) const;
  std::optional<ConstraintViolation::Cause> find_addition_violation(Pair pair) const;
  std::optional<EndpointId> find_unprotected_endpoint(Span<Pair> noise) const;
  std::array<EndpointId, 2> get_endpoints(Pair edge) const;
  void count_protected_edges();
  void find_basal_layers();

  const ObservedGraph& graph_;
  ConstraintOptions options_;
  std::vector<PairSpace> pair_spaces_;
  // Empty unless keep_linked applies to a directed graph.
  std::vector<Relation> basal_layers_;
  std::vector<std::uint32_t> protected_edge_counts_;
  // Indexed by EndpointId. Empty for an unweighted graph.
  std::vector<double> max_weights_;
};

}  // namespace scheno
