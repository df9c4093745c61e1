#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/graph/graph.h"
#include "core/runtime/runtime.h"

namespace scheno {

struct NearestNeighbourOptions {
  // The k of the k-nearest-neighbour search.
  std::size_t max_list_size = 20;
  // The number of a hub's adjacency entries that each of its neighbours scans for candidates.
  // Scanning all of them would take time quadratic in the hub's degree.
  std::size_t hub_window_size = 1024;
};

// A vertex whose neighbourhood is similar to that of a query vertex. They need not be adjacent.
struct NearestNeighbour {
  Vertex vertex;
  // The Jaccard indices of the neighbourhoods in the query's direction, and in both directions.
  float directional_similarity;
  float overall_similarity;
  // The number of vertices that are a neighbour of only one of the two in the query's direction.
  Vertex hamming_distance;

  // With the fourth power, one near-twin outweighs many vertices of low `similarity`.
  static float compute_weight(float similarity) {
    return similarity * similarity * similarity * similarity;
  }
  float compute_total_weight() const {
    return compute_weight(directional_similarity) + compute_weight(overall_similarity);
  }
};

// For each vertex and direction, the nearest neighbours of the same type. Similarities are exact,
// but the search for candidates is approximate next to a hub. Memory is linear in the graph's size.
class NearestNeighbourIndex {
 public:
  NearestNeighbourIndex(const Graph& graph, Span<Vertex> types, Runtime& runtime,
                        const NearestNeighbourOptions& options = {});

  // In descending order of total weight. `direction` is kOut or kIn.
  Span<NearestNeighbour> get_nearest_neighbours(Vertex vertex, Relation direction) const {
    return lists_[is_directed_ && direction == kIn ? 1 : 0][vertex];
  }

  Vertex get_degree(Vertex vertex, Relation direction) const {
    return degrees_[vertex][direction == kIn ? 1 : 0];
  }

 private:
  // Indexed by `direction_index`: 0 for outgoing and 1 for incoming.
  using DirectionCounts = std::array<Vertex, 2>;
  struct Workspace;

  void find_nearest_neighbours(const Graph& graph, Span<Vertex> types, Vertex vertex,
                               Workspace& workspace);
  // `relation` is that of `vertex` to `candidate`, and `shared_counts` their shared neighbours.
  NearestNeighbour compare_vertices(Vertex vertex, Vertex candidate, Relation relation,
                                    DirectionCounts shared_counts,
                                    std::size_t direction_index) const;

  NearestNeighbourOptions options_;
  bool is_directed_;
  std::vector<DirectionCounts> degrees_;
  // Indexed by direction and vertex. An undirected graph uses only direction 0.
  std::array<std::vector<std::vector<NearestNeighbour>>, 2> lists_;
};

// Calls visit(relation of `a`, relation of `b`) for each neighbour that `a` and `b` share.
template <typename Visit>
void for_each_shared_neighbour(const Graph& graph, Vertex a, Vertex b, const Visit& visit) {
  const bool is_swapped = graph.get_degree(a) > graph.get_degree(b);
  for (const AdjacencyEntry entry : graph.get_neighbours(is_swapped ? b : a)) {
    const Relation other_relation = graph.get_relation(is_swapped ? a : b, entry.get_vertex());
    if (other_relation == 0) continue;
    visit(is_swapped ? other_relation : entry.get_relation(),
          is_swapped ? entry.get_relation() : other_relation);
  }
}

}  // namespace scheno
