#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/graph/observed_graph.h"

namespace scheno {

// The pairs of one layer that can be edges, with a bijection to the ranks 0..get_pair_count()-1. In
// a bipartite graph they cross the sides and, if directed, leave a side that some observed arc
// leaves.
class PairSpace {
 public:
  // `sides` is as in ObservedGraph::Input. `edges` is read only if `sides` is not empty.
  PairSpace(Vertex vertex_count, bool is_directed, std::vector<std::uint8_t> sides,
            Span<Pair> edges);
  explicit PairSpace(const ObservedGraph& graph)
      : PairSpace(graph.get_vertex_count(), graph.is_directed(), graph.get_sides(),
                  graph.get_edges()) {}

  // `pair` has distinct endpoints.
  bool contains(Pair pair) const {
    return sides_.empty() ||
           (sides_[pair.from] != sides_[pair.to] && is_source_side_[sides_[pair.from]]);
  }

  std::uint64_t get_pair_count() const;
  std::uint64_t rank_pair(Pair pair) const;
  // In an undirected bipartite graph, `from` is on side 0.
  Pair unrank_pair(std::uint64_t rank) const;

 private:
  std::uint64_t count_crossing_pairs() const {
    return std::uint64_t{side_members_[0].size()} * side_members_[1].size();
  }

  Vertex vertex_count_;
  bool is_directed_;
  std::vector<std::uint8_t> sides_;
  std::array<bool, 2> is_source_side_{};
  std::array<std::vector<Vertex>, 2> side_members_;
  // The index of each vertex in `side_members_`.
  std::vector<Vertex> member_indices_;
};

}  // namespace scheno
