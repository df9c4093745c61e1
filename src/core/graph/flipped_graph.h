#pragma once

#include <cstdint>
#include <vector>

#include "core/graph/graph.h"

namespace scheno {

// The pairs in which a schema differs from a graph, with the unobserved ones that it fills: sorted,
// without duplicates, each from Graph::normalise_pair().
using Noise = std::vector<Pair>;

// Converts `pairs` to that form, dropping self-loops.
void normalise_pairs(const Graph& graph, Noise& pairs);

// `a` and `b` must be sorted. For a graph's edges and its noise, this gives the schema's edges.
Noise compute_symmetric_difference(Span<Pair> a, Span<Pair> b);

// `graph` with the pairs of `noise` flipped.
Graph build_schema(const Graph& graph, Span<Pair> noise);

// A view of a graph with some pairs flipped. set_noise() takes time linear in the flip count.
class FlippedGraph {
 public:
  explicit FlippedGraph(const Graph& base);

  // `noise` is not copied.
  void set_noise(Span<Pair> noise);

  const Graph& get_base_graph() const { return base_; }
  Span<Pair> get_noise() const { return noise_; }
  bool is_removal(std::size_t flip_index) const { return is_removal_[flip_index] != 0; }
  std::size_t get_removed_count() const { return removed_count_; }

  // The distinct endpoints of the flips.
  Span<Vertex> get_touched_vertices() const {
    return {touched_.data(), touched_.data() + touched_count_};
  }

  // Out-degree and in-degree in one word, which is zero for an isolated vertex.
  std::uint64_t get_packed_degrees(Vertex vertex) const { return vertices_[vertex].degrees; }

  // Valid until the next set_noise().
  Span<AdjacencyEntry> get_neighbours(Vertex vertex) {
    const VertexState& state = vertices_[vertex];
    if (state.last_endpoint == kNone) return base_.get_neighbours(vertex);
    if (state.merged_begin == kNone) merge_neighbours(vertex);
    return {merged_entries_.data() + state.merged_begin, merged_entries_.data() + state.merged_end};
  }

 private:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  // Flip i has the endpoints 2i (from) and 2i + 1 (to). Those at one vertex form a linked list.
  struct VertexState {
    std::uint64_t degrees = 0;
    std::uint64_t base_degrees = 0;
    std::uint32_t last_endpoint = kNone;
    std::uint32_t merged_begin = kNone;
    std::uint32_t merged_end = 0;
  };

  void merge_neighbours(Vertex vertex);

  const Graph& base_;
  Span<Pair> noise_;
  std::size_t removed_count_ = 0;
  std::vector<std::uint32_t> is_removal_;
  std::vector<VertexState> vertices_;
  std::vector<Vertex> touched_;
  std::size_t touched_count_ = 0;
  std::vector<std::uint32_t> previous_endpoints_;
  std::vector<AdjacencyEntry> merged_entries_;
  std::vector<AdjacencyEntry> flipped_entries_;
};

}  // namespace scheno
