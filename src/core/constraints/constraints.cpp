#include "core/constraints/constraints.h"

#include <algorithm>
#include <utility>

namespace scheno {

Constraints::Constraints(const ObservedGraph& graph, ConstraintOptions options)
    : graph_(graph), options_(std::move(options)) {
  for (Layer layer = 0; layer < graph.get_layer_count(); ++layer)
    pair_spaces_.emplace_back(graph.get_layer(layer));
  if (options_.keep_linked) count_protected_edges();
  if (options_.keep_linked && graph.is_directed()) find_basal_layers();
}

void Constraints::find_basal_layers() {
  for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
    Relation relations = graph_.get_unobserved().get_whole_lines(vertex);
    for (const AdjacencyEntry entry : graph_.get_neighbours(vertex))
      relations |= entry.get_relation();
    basal_layers_.push_back(~relations & reverse_relation(kOutInEveryLayer));
  }
}

void Constraints::count_protected_edges() {
  protected_edge_counts_.assign(
      2 * std::size_t{graph_.get_vertex_count()} * graph_.get_layer_count(), 0);
  if (graph_.is_weighted()) {
    max_weights_.assign(protected_edge_counts_.size(), ObservedGraph::kUnknownWeight);
    for (const Pair edge : graph_.get_edges()) {
      const double weight = graph_.get_edge_weight(edge);
      for (const EndpointId endpoint : get_endpoints(edge)) {
        max_weights_[endpoint] = std::max(max_weights_[endpoint], weight);
      }
    }
  }
  for (const Pair edge : graph_.get_edges()) {
    for (const EndpointId endpoint : get_protecting_endpoints(edge)) {
      if (endpoint != kNoEndpoint) ++protected_edge_counts_[endpoint];
    }
  }
}

std::array<Constraints::EndpointId, 2> Constraints::get_endpoints(Pair edge) const {
  const Vertex offset = edge.layer * graph_.get_vertex_count();
  return {2 * (offset + edge.from), 2 * (offset + edge.to) + (graph_.is_directed() ? 1 : 0)};
}

std::array<Constraints::EndpointId, 2> Constraints::get_protecting_endpoints(Pair edge) const {
  if (!options_.keep_linked) return {kNoEndpoint, kNoEndpoint};
  std::array<EndpointId, 2> endpoints = get_endpoints(edge);
  if (max_weights_.empty()) return endpoints;
  const double weight = graph_.get_edge_weight(edge);
  for (EndpointId& endpoint : endpoints) {
    if (weight < max_weights_[endpoint]) endpoint = kNoEndpoint;
  }
  return endpoints;
}

bool Constraints::is_allowed(const PairRule& rule, Pair pair) const {
  if (rule.allowed_pairs) return rule.allowed_pairs->has_edge(pair);
  if (rule.bit_matrix.empty()) return true;
  const std::size_t bit = std::size_t{pair.from} * graph_.get_vertex_count() + pair.to;
  return (rule.bit_matrix[bit / 8] >> bit % 8 & 1U) != 0;
}

std::optional<ConstraintViolation::Cause> Constraints::find_addition_violation(Pair pair) const {
  if (!pair_spaces_[pair.layer].contains(pair)) return ConstraintViolation::Cause::kSides;
  if (is_basal(pair.to, pair.layer)) return ConstraintViolation::Cause::kBasalVertex;
  if (!is_allowed(options_.can_add, pair)) return ConstraintViolation::Cause::kCanAdd;
  return std::nullopt;
}

// An endpoint all of whose protected edges `noise` removes.
std::optional<Constraints::EndpointId> Constraints::find_unprotected_endpoint(
    Span<Pair> noise) const {
  if (!options_.keep_linked) return std::nullopt;
  // An endpoint occurs once for each protected edge that it loses.
  std::vector<EndpointId> losses;
  for (const Pair pair : noise) {
    if (!graph_.has_edge(pair)) continue;
    for (const EndpointId endpoint : get_protecting_endpoints(pair)) {
      if (endpoint != kNoEndpoint && protected_edge_counts_[endpoint] <= noise.size()) {
        losses.push_back(endpoint);
      }
    }
  }
  std::sort(losses.begin(), losses.end());
  for (std::size_t i = 0; i < losses.size(); ++i) {
    const std::size_t last = i + protected_edge_counts_[losses[i]] - 1;
    if (last < losses.size() && losses[last] == losses[i]) return losses[i];
  }
  return std::nullopt;
}

std::optional<ConstraintViolation> Constraints::find_violation(Span<Pair> noise) const {
  using Cause = ConstraintViolation::Cause;
  for (const Pair pair : noise) {
    if (graph_.has_edge(pair)) {
      if (!can_remove(pair)) return ConstraintViolation{pair, Cause::kCanRemove};
    } else if (const std::optional<Cause> cause = find_addition_violation(pair)) {
      return ConstraintViolation{pair, *cause};
    }
  }
  const std::optional<EndpointId> endpoint = find_unprotected_endpoint(noise);
  if (!endpoint) return std::nullopt;
  const Pair* edge = std::find_if(noise.begin(), noise.end(), [&](Pair pair) {
    if (!graph_.has_edge(pair)) return false;
    const std::array<EndpointId, 2> endpoints = get_protecting_endpoints(pair);
    return endpoints[0] == *endpoint || endpoints[1] == *endpoint;
  });
  return ConstraintViolation{*edge, Cause::kLastProtectedEdge};
}

std::optional<Noise> Constraints::list_flippable_pairs(std::size_t max_pair_count) const {
  const Vertex vertex_count = graph_.get_vertex_count();
  Noise pairs = graph_.get_edges();
  if (const std::optional<Graph>& allowed_pairs = options_.can_add.allowed_pairs) {
    pairs.insert(pairs.end(), allowed_pairs->get_edges().begin(), allowed_pairs->get_edges().end());
  } else if (count_pairs(vertex_count, false) * graph_.get_layer_count() > max_pair_count) {
    return std::nullopt;
  } else {
    for (Vertex from = 0; from < vertex_count; ++from) {
      for (Layer layer = 0; layer < graph_.get_layer_count(); ++layer) {
        for (Vertex to = 0; to < vertex_count; ++to) pairs.emplace_back(from, to, layer);
      }
    }
  }
  normalise_pairs(graph_, pairs);
  pairs.erase(
      std::remove_if(pairs.begin(), pairs.end(), [&](Pair pair) { return !can_flip(pair); }),
      pairs.end());
  return pairs;
}

}  // namespace scheno
