#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/graph/graph.h"
#include "core/graph/unobserved_pairs.h"

namespace scheno {

// The user's graph with the attributes that constrain every model of it. A call builds it once, and
// shares it by reference.
class ObservedGraph : public Graph {
 public:
  // The weight of an edge that has none. It is less than every other weight.
  static constexpr double kUnknownWeight = -std::numeric_limits<double>::infinity();

  struct Input {
    Vertex vertex_count = 0;
    bool is_directed = false;
    Layer layer_count = 1;
    // May hold self-loops and parallel edges, but no unobserved pair.
    std::vector<Pair> edges;
    // The entries of UnobservedPairs. None lists a pair within a side.
    std::vector<Pair> unobserved;
    // One for each of `edges`, with NaN where unknown. Empty for an unweighted graph.
    std::vector<double> edge_weights;
    // How often each of `edges` was seen. Empty for a graph without counts.
    std::vector<double> visit_counts;
    // One for each vertex, from 0.
    std::vector<Vertex> types;
    // 0 or 1 for each vertex of a bipartite graph. Empty for any other graph.
    std::vector<std::uint8_t> sides;
  };

  explicit ObservedGraph(Input input);

  // From which an equal graph can be built, or after changes a derived one.
  Input copy_input() const;

  // As a graph of one layer.
  const ObservedGraph& get_layer(Layer layer) const {
    return layers_.empty() ? *this : layers_[layer];
  }

  const UnobservedPairs& get_unobserved() const { return unobserved_; }
  // The measure by which work limits grow: the edges, the listed unobserved pairs, and twice
  // `vertex_count` in each layer.
  double get_size(std::size_t vertex_count) const {
    return static_cast<double>(get_edges().size() +
                               unobserved_.get_listed_pairs().get_edges().size() +
                               2 * vertex_count * get_layer_count());
  }
  // In all layers, with the pairs within a side of a bipartite graph.
  double count_observed_pairs() const;
  // A schema's pairs that differ from the graph are flips if they are observed, and otherwise
  // fills.
  std::size_t count_observed(Span<Pair> pairs) const {
    return pairs.size() - unobserved_.count_contained(pairs);
  }

  // An automorphism preserves these. They refine the sides of a bipartite graph.
  const std::vector<Vertex>& get_types() const { return types_; }
  const std::vector<std::uint8_t>& get_sides() const { return sides_; }
  // 0 unless the graph is bipartite.
  std::size_t get_side(Vertex vertex) const { return sides_.empty() ? 0 : sides_[vertex]; }

  bool is_weighted() const { return !edge_weights_.empty(); }
  // The sum over the parallel copies of `edge`. Requires is_weighted().
  double get_edge_weight(Pair edge) const { return edge_weights_[find_edge_index(edge)]; }
  bool has_visit_counts() const { return !visit_counts_.empty(); }
  // The same sum. Requires has_visit_counts().
  double get_visit_count(Pair edge) const { return visit_counts_[find_edge_index(edge)]; }

 private:
  // One for each of get_edges(), from one for each of `edges`. Empty if `values` is.
  std::vector<double> sum_parallel_values(Span<Pair> edges, Span<double> values) const;
  std::size_t find_edge_index(Pair edge) const;

  std::vector<Vertex> types_;
  std::vector<std::uint8_t> sides_;
  std::vector<double> edge_weights_;
  std::vector<double> visit_counts_;
  UnobservedPairs unobserved_;
  // Empty for a graph of one layer.
  std::vector<ObservedGraph> layers_;
};

}  // namespace scheno
