#include "core/inference/random_code.h"

#include <cmath>
#include <utility>

#include "core/graph/flipped_graph.h"
#include "core/inference/code_lengths.h"
#include "core/inference/dependence.h"
#include "core/inference/matrix_count.h"

namespace scheno {
namespace {

// A sequence of degrees with the sum `end_count`. Its histogram is an integer partition, whose
// number Hardy and Ramanujan bound.
double compute_sequence_code_length(const std::map<Pair, std::size_t>& histogram,
                                    double end_count) {
  constexpr double kPi = 3.141592653589793;
  return compute_arrangement_code_length(histogram) +
         (kPi * std::sqrt(2 * end_count / 3) - std::log(4 * std::sqrt(3) * end_count)) /
             kNatsPerBit;
}

// The count of `edges`, their degrees, and then one of the simple graphs with those.
double compute_degree_code_length(const LayerModel& model, Span<Pair> edges, bool is_directed) {
  const ObservedGraph& graph = model.get_graph();
  const Vertex vertex_count = graph.get_vertex_count();
  double length = std::log2(model.get_total_pair_count() + 1);
  if (edges.empty()) return length;
  // An undirected bipartite graph is coded as arcs from side 0.
  const bool has_arcs = is_directed || model.is_bipartite();
  // The edges from each side are a matrix, and these are its row and column sums.
  std::array<std::array<std::vector<Vertex>, 2>, 2> margins;
  for (auto& sums : margins) sums.fill(std::vector<Vertex>(vertex_count, 0));
  for (Pair edge : edges) {
    if (!is_directed && graph.get_side(edge.from) == 1) edge = edge.reverse_direction();
    ++margins[graph.get_side(edge.from)][0][edge.from];
    ++margins[graph.get_side(edge.from)][has_arcs ? 1 : 0][edge.to];
  }
  for (const auto& sums : margins) {
    length += estimate_log_matrix_count(sums[0], sums[has_arcs ? 1 : 0], !model.is_bipartite(),
                                        !has_arcs) /
              kNatsPerBit;
  }
  // For each direction, and then for their sum.
  std::array<std::map<Pair, std::size_t>, 3> histograms;
  double split_length = 0;
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    const auto side = static_cast<Vertex>(graph.get_side(vertex));
    const Relation lines = graph.get_unobserved().get_whole_lines(vertex);
    std::array<Vertex, 2> degrees{};
    for (std::size_t direction = 0; direction < 2; ++direction) {
      degrees[direction] = margins[0][direction][vertex] + margins[1][direction][vertex];
      if (degrees[direction] > 0 || (lines & (is_directed ? kOut << direction : kMutual)) == 0)
        ++histograms[direction][{side, degrees[direction]}];
    }
    const Vertex total = degrees[0] + degrees[1];
    ++histograms[2][{2 * lines + side, total}];
    if (lines == 0)
      split_length += total - compute_log2_factorial(total) + compute_log2_factorial(degrees[0]) +
                      compute_log2_factorial(degrees[1]);
  }
  const auto edge_count = static_cast<double>(edges.size());
  if (!has_arcs) return length + compute_sequence_code_length(histograms[0], 2 * edge_count);
  const double separate_length = compute_sequence_code_length(histograms[0], edge_count) +
                                 compute_sequence_code_length(histograms[1], edge_count);
  if (!is_directed) return length + separate_length;
  // Where active vertices both send and receive, each total degree splits binomially.
  return length +
         std::min(separate_length,
                  compute_sequence_code_length(histograms[2], 2 * edge_count) + split_length);
}

// By the degrees of the linked pairs and then their directions, or by the degrees of the mutual
// pairs and of the other arcs.
double compute_dyad_degree_code_length(const LayerModel& model) {
  const ObservedGraph& graph = model.get_graph();
  Noise mutual_pairs;
  Noise single_arcs;
  // The single arcs whose reverse is observed.
  double single_count = 0;
  for (const Pair arc : graph.get_edges()) {
    if (!graph.has_edge(arc.reverse_direction())) {
      single_arcs.push_back(arc);
      if (!graph.get_unobserved().contains(arc.reverse_direction())) ++single_count;
    } else if (arc.from < arc.to) {
      mutual_pairs.push_back(arc);
    }
  }
  Noise linked_pairs = mutual_pairs;
  linked_pairs.insert(linked_pairs.end(), single_arcs.begin(), single_arcs.end());
  return std::min(compute_degree_code_length(model, linked_pairs, /*is_directed=*/false) +
                      single_count +
                      compute_subset_code_length(
                          single_count, single_count + static_cast<double>(mutual_pairs.size())),
                  compute_degree_code_length(model, mutual_pairs, /*is_directed=*/false) +
                      compute_degree_code_length(model, single_arcs, /*is_directed=*/true));
}

// `model` has one layer.
double compute_layer_code_length(const RoleModel& model, double saving) {
  const LayerModel& layer = model.get_layers()[0];
  const double edge_count = layer.get_edge_count();
  double degree_length = compute_degree_code_length(layer, layer.get_graph().get_edges(),
                                                    layer.get_graph().is_directed());
  if (layer.get_direction_count() == 2)
    degree_length = std::min(degree_length, compute_dyad_degree_code_length(layer));
  const double linked_length = compute_subset_code_length(edge_count, layer.get_pair_count());
  // The degree codes allow edges in the listed pairs. This is about what they save without those.
  const double listed_saving =
      compute_subset_code_length(edge_count,
                                 layer.get_pair_count() + layer.get_listed_pair_count()) -
      linked_length;
  return std::min({compute_subset_code_length(edge_count, layer.get_total_pair_count()) - saving,
                   compute_isolation_code_length(model) + linked_length - saving,
                   degree_length - listed_saving});
}

// One layer that has the edges of all, and in which a pair is unobserved if it is in all.
ObservedGraph::Input merge_layers(const ObservedGraph& graph, bool is_directed) {
  ObservedGraph::Input input = graph.copy_input();
  input.is_directed = is_directed;
  input.layer_count = 1;
  input.edge_weights.clear();
  input.visit_counts.clear();
  for (Pair& edge : input.edges) edge = edge.move_to_layer(0);
  input.unobserved.clear();
  for (const Pair entry : graph.get_unobserved().get_entries()) {
    bool is_unobserved = true;
    for (Layer layer = 0; layer < graph.get_layer_count(); ++layer) {
      const Pair pair = entry.move_to_layer(layer);
      is_unobserved = is_unobserved && graph.get_unobserved().contains(pair) &&
                      (is_directed || graph.get_unobserved().contains(pair.reverse_direction()));
    }
    if (is_unobserved) input.unobserved.push_back(entry.move_to_layer(0));
  }
  return input;
}

// The union of the layers, and then the relation of each of its edges.
double compute_union_code_length(const RoleModel& model, bool is_directed) {
  const ObservedGraph& graph = model.get_graph();
  const ObservedGraph union_graph(merge_layers(graph, is_directed));
  const RoleModel union_model(union_graph, model.get_options());
  const LayerModel& layer = union_model.get_layers()[0];
  double length =
      compute_layer_code_length(union_model, compute_unstructured_saving(union_model, layer));
  std::map<Relation, std::size_t> counts;
  for (const Pair edge : layer.get_graph().get_edges()) {
    Relation relation = graph.get_relation(edge.from, edge.to);
    if (layer.get_graph().is_directed()) {
      relation &= kOutInEveryLayer;
    } else if (relation != reverse_relation(relation)) {
      relation = std::min(relation, reverse_relation(relation));
      ++length;
    }
    ++counts[relation];
  }
  length += compute_log2_factorial(layer.get_graph().get_edges().size());
  for (const auto& [relation, count] : counts)
    length += graph.get_layer_count() + std::log2(static_cast<double>(count)) -
              compute_log2_factorial(count);
  return length;
}

}  // namespace

RandomCode compute_random_code(const RoleModel& model) {
  const ObservedGraph& graph = model.get_graph();
  RandomCode code;
  for (const LayerModel& layer : model.get_layers()) {
    code.savings.push_back(compute_unstructured_saving(model, layer));
    code.layer_lengths.push_back(
        graph.get_layer_count() == 1
            ? compute_layer_code_length(model, code.savings.back())
            : compute_layer_code_length(RoleModel(layer.get_graph(), model.get_options()),
                                        code.savings.back()));
    code.length += code.layer_lengths.back();
  }
  if (model.get_layers().size() < 2) return code;
  code.length = std::min(code.length, compute_union_code_length(model, /*is_directed=*/false));
  if (graph.is_directed())
    code.length = std::min(code.length, compute_union_code_length(model, /*is_directed=*/true));
  return code;
}

}  // namespace scheno
