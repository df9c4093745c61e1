#include "core/inference/mutual_problem.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace scheno {
namespace {

PairRule make_undirected_rule(PairRule rule, Vertex vertex_count) {
  if (rule.allowed_pairs) {
    const Noise pairs = list_mutual_pairs(rule.allowed_pairs->get_edges());
    rule.allowed_pairs =
        Graph(vertex_count, /*is_directed=*/false, pairs, rule.allowed_pairs->get_layer_count());
  }
  std::vector<std::uint8_t>& bits = rule.bit_matrix;
  for (std::size_t from = 0; !bits.empty() && from < vertex_count; ++from) {
    for (std::size_t to = 0; to < vertex_count; ++to) {
      const std::size_t bit = from * vertex_count + to;
      const std::size_t reverse_bit = to * vertex_count + from;
      if ((bits[reverse_bit / 8] >> reverse_bit % 8 & 1U) == 0)
        bits[bit / 8] &= static_cast<std::uint8_t>(~(1U << bit % 8));
    }
  }
  return rule;
}

ConstraintOptions make_undirected_options(const SearchProblem& directed) {
  const Vertex vertex_count = directed.get_graph().get_vertex_count();
  ConstraintOptions options = directed.constraints.get_options();
  options.can_add = make_undirected_rule(std::move(options.can_add), vertex_count);
  options.can_remove = make_undirected_rule(std::move(options.can_remove), vertex_count);
  return options;
}

}  // namespace

bool is_mutual(const ObservedGraph& graph) {
  const std::vector<Pair>& arcs = graph.get_edges();
  const UnobservedPairs& unobserved = graph.get_unobserved();
  return graph.is_directed() && !arcs.empty() &&
         std::all_of(unobserved.get_entries().begin(), unobserved.get_entries().end(),
                     [&](Pair entry) { return unobserved.contains(entry.reverse_direction()); }) &&
         std::all_of(arcs.begin(), arcs.end(), [&](Pair arc) {
           const Pair reverse = arc.reverse_direction();
           return graph.has_edge(reverse) &&
                  (!graph.is_weighted() ||
                   graph.get_edge_weight(arc) == graph.get_edge_weight(reverse));
         });
}

ObservedGraph::Input make_undirected_input(const ObservedGraph& graph) {
  ObservedGraph::Input input = graph.copy_input();
  input.is_directed = false;
  // An edge gets the mean count of its two arcs.
  for (double& count : input.visit_counts) count /= 2;
  return input;
}

Subproblem make_undirected_problem(const SearchProblem& directed) {
  return {directed, make_undirected_input(directed.get_graph()), make_undirected_options(directed)};
}

Noise list_mutual_pairs(Span<Pair> arcs) {
  Noise pairs;
  std::copy_if(arcs.begin(), arcs.end(), std::back_inserter(pairs), [&](Pair arc) {
    return arc.from < arc.to &&
           std::binary_search(arcs.begin(), arcs.end(), arc.reverse_direction());
  });
  return pairs;
}

void add_reverse_flips(Noise& noise, std::vector<double>& probabilities) {
  std::map<Pair, double> flips;
  for (std::size_t i = 0; i < noise.size(); ++i) {
    const Pair pair = noise[i];
    flips[pair] = flips[pair.reverse_direction()] = probabilities[i];
  }
  noise.clear();
  probabilities.clear();
  for (const auto& [arc, probability] : flips) {
    noise.push_back(arc);
    probabilities.push_back(probability);
  }
}

}  // namespace scheno
