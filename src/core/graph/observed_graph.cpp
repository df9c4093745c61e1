#include "core/graph/observed_graph.h"

#include <algorithm>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

std::vector<ObservedGraph> split_layers(const ObservedGraph::Input& input) {
  std::vector<ObservedGraph> layers;
  for (Layer layer = 0; input.layer_count > 1 && layer < input.layer_count; ++layer) {
    ObservedGraph::Input layer_input;
    layer_input.vertex_count = input.vertex_count;
    layer_input.is_directed = input.is_directed;
    layer_input.edges = extract_layer(input.edges, layer);
    layer_input.unobserved = extract_layer(input.unobserved, layer);
    for (std::size_t i = 0; i < input.edges.size(); ++i) {
      if (input.edges[i].layer != layer) continue;
      if (!input.edge_weights.empty()) layer_input.edge_weights.push_back(input.edge_weights[i]);
      if (!input.visit_counts.empty()) layer_input.visit_counts.push_back(input.visit_counts[i]);
    }
    layer_input.types = input.types;
    layer_input.sides = input.sides;
    layers.emplace_back(std::move(layer_input));
  }
  return layers;
}

}  // namespace

ObservedGraph::ObservedGraph(Input input)
    : Graph(input.vertex_count, input.is_directed, input.edges, input.layer_count),
      unobserved_(input.vertex_count, input.is_directed, input.unobserved, input.layer_count),
      layers_(split_layers(input)) {
  types_ = std::move(input.types);
  sides_ = std::move(input.sides);
  SCHENO_ASSERT(types_.size() == get_vertex_count());
  SCHENO_ASSERT(sides_.empty() || sides_.size() == get_vertex_count());
  SCHENO_ASSERT(unobserved_.count_contained(get_edges()) == 0);
  for (Vertex vertex = 0; vertex < sides_.size(); ++vertex) {
    types_[vertex] = 2 * types_[vertex] + 1 - sides_[vertex];
  }
  edge_weights_ = sum_parallel_values(input.edges, input.edge_weights);
  visit_counts_ = sum_parallel_values(input.edges, input.visit_counts);
}

std::vector<double> ObservedGraph::sum_parallel_values(Span<Pair> edges,
                                                       Span<double> values) const {
  std::vector<double> totals(values.empty() ? 0 : get_edges().size(), kUnknownWeight);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Pair edge = edges[i];
    if (edge.from == edge.to || !(values[i] > kUnknownWeight)) continue;
    double& total = totals[find_edge_index(normalise_pair(edge.from, edge.to, edge.layer))];
    total = total == kUnknownWeight ? values[i] : total + values[i];
  }
  return totals;
}

ObservedGraph::Input ObservedGraph::copy_input() const {
  Input input;
  input.vertex_count = get_vertex_count();
  input.is_directed = is_directed();
  input.layer_count = get_layer_count();
  input.edges = get_edges();
  input.unobserved = unobserved_.get_entries();
  input.edge_weights = edge_weights_;
  input.visit_counts = visit_counts_;
  input.types = types_;
  input.sides = sides_;
  for (Vertex vertex = 0; vertex < sides_.size(); ++vertex) input.types[vertex] /= 2;
  return input;
}

double ObservedGraph::count_observed_pairs() const {
  double count = 0;
  for (Layer layer = 0; layer < get_layer_count(); ++layer) {
    const UnobservedPairs& unobserved = get_layer(layer).unobserved_;
    ObservedSize size;
    for (Vertex vertex = 0; vertex < get_vertex_count(); ++vertex)
      size = size.add_size(ObservedSize(unobserved.get_whole_lines(vertex)));
    count += static_cast<double>(size.count_inner_pairs()) / (is_directed() ? 1 : 2) -
             static_cast<double>(unobserved.get_listed_pairs().get_edges().size());
  }
  return count;
}

std::size_t ObservedGraph::find_edge_index(Pair edge) const {
  SCHENO_ASSERT(has_edge(edge));
  const std::vector<Pair>& edges = get_edges();
  return static_cast<std::size_t>(std::lower_bound(edges.begin(), edges.end(), edge) -
                                  edges.begin());
}

}  // namespace scheno
