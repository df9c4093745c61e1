#include "core/inference/dependence.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "core/graph/flipped_graph.h"
#include "core/graph/log2_factorial.h"
#include "core/partition/observed_pair_counter.h"

namespace scheno {
namespace {

// The odds ratios are 2^k for k from -kMaxExponent to kMaxExponent.
constexpr int kMaxExponent = 16;
using RatioValues = std::array<double, 2 * kMaxExponent + 1>;

// The pairs of one block, each with two possible arcs: its two directions, or two layers.
struct DyadCounts {
  std::array<double, 2> arc_counts{};
  double mutual_count = 0;
};

// log2 of the number of digraphs on `dyad_count` pairs with `mutual_count` mutual ones, up to a
// constant. Within a class, only the sum of `arc_counts` is fixed.
double count_digraphs(double dyad_count, std::array<double, 2> arc_counts, double mutual_count,
                      bool is_inner) {
  const auto log2_factorial = [](double x) {
    return compute_log2_factorial(static_cast<std::size_t>(x));
  };
  const double single_count = arc_counts[0] + arc_counts[1] - 2 * mutual_count;
  return -log2_factorial(mutual_count) - log2_factorial(dyad_count - single_count - mutual_count) +
         (is_inner ? single_count - log2_factorial(single_count)
                   : -log2_factorial(arc_counts[0] - mutual_count) -
                         log2_factorial(arc_counts[1] - mutual_count));
}

// log2 of the sum over i of 2^(terms[i] + slope * i).
double sum_tilted_terms(const std::vector<double>& terms, double slope) {
  const auto tilt_term = [&](std::size_t i) { return terms[i] + slope * static_cast<double>(i); };
  double max_term = terms[0];
  for (std::size_t i = 1; i < terms.size(); ++i) max_term = std::max(max_term, tilt_term(i));
  double sum = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (tilt_term(i) > max_term - 50) sum += std::exp2(tilt_term(i) - max_term);
  }
  return max_term + std::log2(sum);
}

void add_savings(double dyad_count, const DyadCounts& counts, bool is_inner, RatioValues& savings) {
  const auto [forward_count, backward_count] = counts.arc_counts;
  const double arc_count = forward_count + backward_count;
  const double min_count = std::max(0.0, arc_count - dyad_count);
  const double max_count =
      is_inner ? std::floor(arc_count / 2) : std::min(forward_count, backward_count);
  if (min_count >= max_count) return;
  std::vector<double> terms(static_cast<std::size_t>(max_count - min_count) + 1);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    terms[i] =
        count_digraphs(dyad_count, counts.arc_counts, min_count + static_cast<double>(i), is_inner);
  }
  const double total = sum_tilted_terms(terms, 0);
  for (std::size_t i = 0; i < savings.size(); ++i) {
    const double exponent = static_cast<double>(i) - kMaxExponent;
    savings[i] +=
        exponent * (counts.mutual_count - min_count) + total - sum_tilted_terms(terms, exponent);
  }
}

// `blocks` are unordered pairs of classes unless `is_ordered`. If `pools_inner_arcs`, the two arcs
// of a pair within a class are alike.
double compute_best_saving(const std::map<Pair, DyadCounts>& blocks, ObservedPairCounter& pairs,
                           bool is_ordered, bool pools_inner_arcs) {
  RatioValues savings{};
  for (const auto& [classes, counts] : blocks) {
    const bool is_inner = classes.from == classes.to;
    const auto pair_count =
        static_cast<double>(pairs.count_observed_pairs(classes.from, classes.to));
    add_savings(is_inner && !is_ordered ? pair_count / 2 : pair_count, counts,
                is_inner && pools_inner_arcs, savings);
  }
  return *std::max_element(savings.begin(), savings.end()) -
         std::log2(static_cast<double>(savings.size()));
}

// Among the pairs that are observed in both directions.
double compute_reciprocity_saving(const ObservedGraph& graph,
                                  const std::vector<ClassId>& assignment) {
  const UnobservedPairs unobserved(graph.get_vertex_count(), /*is_directed=*/false,
                                   graph.get_unobserved().get_entries());
  std::map<Pair, DyadCounts> blocks;
  for (const Pair arc : graph.get_edges()) {
    if (unobserved.contains(arc)) continue;
    const ClassId from = assignment[arc.from];
    const ClassId to = assignment[arc.to];
    DyadCounts& counts = blocks[{std::min(from, to), std::max(from, to)}];
    ++counts.arc_counts[from <= to ? 0 : 1];
    if (arc.from < arc.to && graph.has_edge(arc.reverse_direction())) ++counts.mutual_count;
  }
  ObservedPairCounter pairs(unobserved, assignment);
  return compute_best_saving(blocks, pairs, /*is_ordered=*/false, /*pools_inner_arcs=*/true);
}

// With the union of the layers of `whole_graph` from `first_layer` to `last_layer`.
double compute_overlap_saving(const ObservedGraph& graph, const Graph& whole_graph,
                              Layer first_layer, Layer last_layer,
                              const std::vector<ClassId>& assignment) {
  const auto get_block = [&](Pair pair) {
    return graph.normalise_pair(assignment[pair.from], assignment[pair.to]);
  };
  std::map<Pair, DyadCounts> blocks;
  for (const Pair edge : graph.get_edges()) ++blocks[get_block(edge)].arc_counts[0];
  Noise other_edges;
  for (const Pair edge : whole_graph.get_edges()) {
    if (edge.layer >= first_layer && edge.layer <= last_layer)
      other_edges.push_back(edge.move_to_layer(0));
  }
  normalise_pairs(graph, other_edges);
  for (const Pair edge : other_edges) {
    const auto block = blocks.find(get_block(edge));
    if (block == blocks.end() || graph.get_unobserved().contains(edge)) continue;
    ++block->second.arc_counts[1];
    if (graph.has_edge(edge)) ++block->second.mutual_count;
  }
  ObservedPairCounter pairs(graph.get_unobserved(), assignment);
  return compute_best_saving(blocks, pairs, graph.is_directed(), /*pools_inner_arcs=*/false);
}

}  // namespace

double compute_dependence_saving(const RoleModel& model, const LayerModel& layer,
                                 const std::vector<ClassId>& assignment) {
  const ObservedGraph& graph = layer.get_graph();
  double saving =
      layer.get_direction_count() == 2 ? compute_reciprocity_saving(graph, assignment) : 0;
  const Layer earlier_count = layer.get_layer();
  for (Layer other = 0; other < earlier_count; ++other)
    saving = std::max(saving,
                      compute_overlap_saving(graph, model.get_graph(), other, other, assignment));
  if (earlier_count > 1)
    saving = std::max(
        saving, compute_overlap_saving(graph, model.get_graph(), 0, earlier_count - 1, assignment));
  return std::max(0.0, saving - std::log2(earlier_count + 1));
}

double compute_unstructured_saving(const RoleModel& model, const LayerModel& layer) {
  std::vector<ClassId> assignment(model.get_graph().get_vertex_count(), model.get_isolated_class());
  std::map<Pair, ClassId> class_ids;
  for (const Vertex vertex : model.get_linked_vertices()) {
    const Pair key(static_cast<Vertex>(model.get_side(vertex)),
                   layer.get_graph().get_degree(vertex) == 0 ? 1 : 0);
    assignment[vertex] = class_ids.emplace(key, vertex).first->second;
  }
  return compute_dependence_saving(model, layer, assignment);
}

}  // namespace scheno
