#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "core/graph/adjacency.h"

namespace scheno {

// A discrete vertex label, which the kernels and SUBDUE match exactly.
using Label = std::uint32_t;

// An arc, or an undirected edge with from < to, in one layer. Pairs are ordered by `from`, `layer`
// and `to`.
struct Pair {
  static constexpr Vertex kMaxVertex = AdjacencyEntry::kMaxVertexCount - 1;

  Pair() = default;
  Pair(Vertex tail, Vertex head, Layer pair_layer = 0) {
    const std::uint64_t key = std::uint64_t{tail} << 32U | pair_layer << 28U | head;
    std::memcpy(static_cast<void*>(this), &key, sizeof key);
  }

  // The members are the bits of the key, which makes it one load.
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
  Vertex from;
  Layer layer : 4;
  Vertex to : 28;
#else
  Vertex to : 28;
  Layer layer : 4;
  Vertex from;
#endif

  Pair reverse_direction() const { return {to, from, layer}; }
  Pair move_to_layer(Layer new_layer) const { return {from, to, new_layer}; }
  std::uint64_t get_key() const {
    std::uint64_t key = 0;
    std::memcpy(&key, this, sizeof key);
    return key;
  }
  bool operator==(Pair other) const { return get_key() == other.get_key(); }
  bool operator!=(Pair other) const { return get_key() != other.get_key(); }
  bool operator<(Pair other) const { return get_key() < other.get_key(); }
};

// The number of pairs of distinct vertices, which are ordered if `is_directed`.
constexpr std::uint64_t count_pairs(std::uint64_t vertex_count, bool is_directed) {
  return vertex_count * (vertex_count - 1) / (is_directed ? 1 : 2);
}

// A graph or digraph that is simple in each layer. Each vertex has one sorted list of its
// neighbours in both directions and all layers.
class Graph : public Adjacency {
 public:
  // Drops self-loops and duplicates.
  Graph(Vertex vertex_count, bool is_directed, Span<Pair> pairs, Layer layer_count = 1);

  bool is_directed() const { return is_directed_; }
  Layer get_layer_count() const { return layer_count_; }

  // In ascending order of Pair::get_key().
  const std::vector<Pair>& get_edges() const { return edges_; }

  bool has_edge(Pair pair) const {
    return (get_relation(pair.from, pair.to) >> 2 * pair.layer & kOut) != 0;
  }

  // The pair in the form that get_edges() uses.
  Pair normalise_pair(Vertex from, Vertex to, Layer layer = 0) const {
    return is_directed_ || from < to ? Pair{from, to, layer} : Pair{to, from, layer};
  }

  // The relation of an edge as seen from its `from` endpoint.
  Relation get_edge_relation(Layer layer = 0) const {
    return shift_to_layer(is_directed_ ? kOut : kMutual, layer);
  }

  // Calls visit(edge) for each edge that `entry`, a neighbour of `vertex`, stands for.
  template <typename Visit>
  void for_each_edge(Vertex vertex, AdjacencyEntry entry, const Visit& visit) const {
    for (Layer layer = 0; layer < layer_count_; ++layer) {
      const Relation relation = entry.get_relation() >> 2 * layer;
      if ((relation & kOut) != 0) visit(normalise_pair(vertex, entry.get_vertex(), layer));
      if ((relation & kIn) != 0 && is_directed_) visit(Pair{entry.get_vertex(), vertex, layer});
    }
  }

 private:
  bool is_directed_;
  Layer layer_count_;
  std::vector<Pair> edges_;
};

// The pairs of `layer`, moved to layer 0.
std::vector<Pair> extract_layer(Span<Pair> pairs, Layer layer);

}  // namespace scheno
