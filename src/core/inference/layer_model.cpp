#include "core/inference/layer_model.h"

#include <cmath>
#include <vector>

#include "core/constraints/pair_space.h"
#include "core/inference/mutual_problem.h"

namespace scheno {

LayerModel::LayerModel(const ObservedGraph& graph, Layer layer, Span<Vertex> vertices,
                       const RoleModelOptions& options)
    : layer_(layer), graph_(&graph.get_layer(layer)), options_(options) {
  if (scheno::is_mutual(*graph_)) {
    undirected_graph_ = std::make_unique<ObservedGraph>(make_undirected_input(*graph_));
    graph_ = undirected_graph_.get();
  }
  const Pair edge = graph_->get_edges()[0];
  const bool has_reverse =
      graph_->is_directed() && PairSpace(*graph_).contains(edge.reverse_direction());
  has_directions_.fill({true, has_reverse});
  if (is_bipartite() && graph_->is_directed())
    has_directions_[graph_->get_sides()[edge.to]] = {has_reverse, true};

  std::vector<bool> is_member(graph.get_vertex_count(), true);
  total_pair_count_ = count_pairs_among(is_member)[0];
  is_member.flip();
  for (const Vertex vertex : vertices) is_member[vertex] = true;
  const std::array<double, 2> counts = count_pairs_among(is_member);
  pair_count_ = counts[0];
  listed_pair_count_ = counts[1];
}

std::array<double, 2> LayerModel::count_pairs_among(const std::vector<bool>& is_member) const {
  const UnobservedPairs& unobserved = graph_->get_unobserved();
  std::array<ObservedSize, 2> sizes;
  for (Vertex vertex = 0; vertex < is_member.size(); ++vertex) {
    ObservedSize& size = sizes[graph_->get_side(vertex)];
    if (is_member[vertex]) size = size.add_size(ObservedSize(unobserved.get_whole_lines(vertex)));
  }
  std::int64_t pair_count = make_inner_counts(0, sizes[0].count_inner_pairs()).pair_count;
  for (std::size_t direction = 0; direction < 2; ++direction)
    pair_count += has_direction(0, direction) ? sizes[0].count_pairs_with(sizes[1], direction) : 0;
  double listed_count = 0;
  for (const Pair pair : unobserved.get_listed_pairs().get_edges()) {
    if (is_member[pair.from] && is_member[pair.to] && has_direction(graph_->get_side(pair.from), 0))
      ++listed_count;
  }
  return {static_cast<double>(pair_count) - listed_count, listed_count};
}

double LayerModel::count_pairs_across(std::array<double, 2> side_counts) const {
  return get_direction_count() * (is_bipartite() ? side_counts[0] * side_counts[1]
                                                 : side_counts[0] * (side_counts[0] - 1) / 2);
}

double LayerModel::compute_missing_prior(double rate) const {
  if (rate > options_.max_missing_rate) return 0;
  return options_.missing_shape * std::pow(1 - rate, options_.missing_shape - 1) +
         options_.missing_tail_weight;
}

double LayerModel::compute_spurious_prior(double rate) const {
  const double share = rate / get_density();
  return share > options_.max_spurious_share ? 0 : std::exp(-share / options_.mean_spurious_share);
}

}  // namespace scheno
