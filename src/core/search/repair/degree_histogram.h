#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/graph/observed_graph.h"

namespace scheno {

// `direction` is kOut or kIn.
inline Vertex count_degree(Span<AdjacencyEntry> entries, Relation direction) {
  return static_cast<Vertex>(
      std::count_if(entries.begin(), entries.end(),
                    [&](AdjacencyEntry entry) { return (entry.get_relation() & direction) != 0; }));
}

// The probability that two random edges have distinct endpoints of equal degree in `direction`,
// divided by that probability in an Erdos-Renyi graph of the same density.
double compute_degree_concentration(const Graph& graph, Relation direction);

struct DegreeHistogramOptions {
  // Each bin adds this share of its count to the adjacent bins, so that the surprisal keeps rising
  // across empty bins.
  double smoothing_share = 0.005;
  // The lower bound of a bin's count, which keeps its logarithm finite.
  double min_count = 1e-9;
  // The least change of surprisal that is significant, in nats.
  double significant_gain = 0.1;
};

// The surprisal of each vertex's degrees among the vertices of its type, in nats. A gain is a
// decrease in surprisal, and `direction` is kOut or kIn.
class DegreeHistogram {
 public:
  explicit DegreeHistogram(const ObservedGraph& graph, const DegreeHistogramOptions& options = {});

  // Updates the degrees of the endpoints. The bins do not change until recount_bins().
  void update_degrees(Pair pair, bool is_addition);
  void recount_bins();

  // The gain if the degree of `vertex` rises by 1 or, if not `is_addition`, falls by 1.
  double compute_gain(Vertex vertex, Relation direction, bool is_addition) const;
  double compute_gain(Pair pair, bool is_addition) const {
    return compute_gain(pair.from, kOut, is_addition) + compute_gain(pair.to, kIn, is_addition);
  }

  // Whether changing a degree of `vertex` by 1 has a significant gain.
  bool is_degree_outlier(Vertex vertex) const;
  std::size_t count_outliers() const;

  // The vertices for which one more edge in `direction` has no significant loss.
  std::vector<Vertex> find_deficient_vertices(Relation direction) const;

  // For assertions: whether the incremental degrees equal a recount on `graph`.
  template <typename AnyGraph>
  bool has_degrees_of(const AnyGraph& graph) const {
    for (Vertex vertex = 0; vertex < types_.size(); ++vertex) {
      for (const Relation direction : {kOut, kIn}) {
        const Vertex degree = count_degree(graph.get_neighbours(vertex), direction);
        if (degrees_[get_index(vertex, direction)] != degree) return false;
      }
    }
    return true;
  }

 private:
  std::size_t get_index(std::size_t vertex_or_type, Relation direction) const {
    return is_directed_ ? 2 * vertex_or_type + (direction == kIn ? 1 : 0) : vertex_or_type;
  }

  DegreeHistogramOptions options_;
  // The increase in surprisal from one empty bin to the next.
  double tail_slope_;
  bool is_directed_;
  Span<Vertex> types_;
  // Indexed by get_index() of a vertex.
  std::vector<std::uint32_t> degrees_;
  // Indexed by get_index() of a type, then by degree.
  std::vector<std::vector<double>> surprisals_;
};

}  // namespace scheno
