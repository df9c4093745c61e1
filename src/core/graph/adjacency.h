#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/graph/span.h"

namespace scheno {

using Vertex = std::uint32_t;
constexpr Vertex kNoVertex = ~Vertex{0};

// A link type, from 0.
using Layer = std::uint32_t;
constexpr Layer kMaxLayerCount = 16;

// The label of an adjacency entry: the directions of the arcs between a vertex and its neighbour,
// with two bits for each layer. An undirected edge is kMutual.
using Relation = std::uint32_t;
constexpr Relation kOut = 1;
constexpr Relation kIn = 2;
constexpr Relation kMutual = kOut | kIn;
constexpr Relation kOutInEveryLayer = 0x55555555;

// `relation`, which is in layer 0, moved to `layer`.
constexpr Relation shift_to_layer(Relation relation, Layer layer) { return relation << 2 * layer; }

// The relation as seen from the other endpoint.
constexpr Relation reverse_relation(Relation relation) {
  return (relation & kOutInEveryLayer) << 1U | (relation >> 1U & kOutInEveryLayer);
}

// The number of layers in which `relation` has `direction`, kOut or kIn.
constexpr std::uint32_t count_layers(Relation relation, Relation direction) {
  std::uint32_t count = relation >> (direction - 1) & 1U;
  while ((relation >>= 2U) != 0) count += relation >> (direction - 1) & 1U;
  return count;
}

// The counts for kOut and kIn, in the low and the high half of one word.
constexpr std::uint64_t pack_degrees(Relation relation) {
  if (relation <= kMutual) return (relation & kOut) | std::uint64_t{relation & kIn} << 31U;
  return count_layers(relation, kOut) | std::uint64_t{count_layers(relation, kIn)} << 32U;
}

// A neighbour and the relation to it, ordered by neighbour.
class AdjacencyEntry {
 public:
  static constexpr std::size_t kMaxVertexCount = std::size_t{1} << 28U;

  AdjacencyEntry() = default;
  AdjacencyEntry(Vertex vertex, Relation relation) : relation_(relation), vertex_(vertex) {}

  Vertex get_vertex() const { return vertex_; }
  Relation get_relation() const { return relation_; }
  bool operator==(AdjacencyEntry other) const { return get_key() == other.get_key(); }
  bool operator<(AdjacencyEntry other) const { return get_key() < other.get_key(); }

 private:
  std::uint64_t get_key() const { return std::uint64_t{vertex_} << 32U | relation_; }

  Relation relation_ = 0;
  Vertex vertex_ = 0;
};

// An edge whose `relation` is as seen from `from`.
struct LabelledEdge {
  Vertex from;
  Vertex to;
  Relation relation;
};

// Sorted adjacency lists in compressed sparse row form. Rebuilding reuses the memory.
class Adjacency {
 public:
  // Merges the relations of parallel edges, and drops self-loops.
  void assign(Vertex vertex_count, Span<LabelledEdge> edges);

  // Construction list by list. The caller keeps the lists sorted and symmetric.
  void clear() {
    offsets_.resize(1);
    entries_.clear();
  }
  void append_entry(AdjacencyEntry entry) { entries_.push_back(entry); }
  void finish_vertex() { offsets_.push_back(static_cast<std::uint32_t>(entries_.size())); }

  Vertex get_vertex_count() const { return static_cast<Vertex>(offsets_.size() - 1); }
  Span<AdjacencyEntry> get_all_entries() const { return entries_; }

  Span<AdjacencyEntry> get_neighbours(Vertex vertex) const {
    return {entries_.data() + offsets_[vertex], entries_.data() + offsets_[vertex + 1]};
  }

  // Starts to load the list of `vertex`, if the graph exceeds the fastest caches.
  void prefetch_neighbours(Vertex vertex) const {
    constexpr std::size_t kMinEntryCount = 1U << 15U;
    constexpr std::size_t kEntriesPerLine = 64 / sizeof(AdjacencyEntry);
    if (entries_.size() < kMinEntryCount) return;
    for (std::size_t i = offsets_[vertex]; i < offsets_[vertex + 1]; i += kEntriesPerLine)
      __builtin_prefetch(&entries_[i]);
  }

  // The number of neighbours in either direction.
  Vertex get_degree(Vertex vertex) const { return offsets_[vertex + 1] - offsets_[vertex]; }

  // Zero if `from` and `to` are not adjacent.
  Relation get_relation(Vertex from, Vertex to) const {
    const AdjacencyEntry* first = get_neighbours(from).begin();
    std::size_t count = get_degree(from);
    if (count == 0) return 0;
    // Branchless binary search: lookups are frequent and their branches unpredictable.
    while (count > 1) {
      const std::size_t half = count / 2;
      first += first[half].get_vertex() <= to ? half : 0;
      count -= half;
    }
    return first->get_vertex() == to ? first->get_relation() : 0;
  }

 protected:
  void release_workspace() {
    unsorted_entries_ = std::vector<AdjacencyEntry>();
    write_offsets_ = std::vector<std::uint32_t>();
  }

 private:
  std::vector<std::uint32_t> offsets_{0};
  std::vector<AdjacencyEntry> entries_;
  std::vector<AdjacencyEntry> unsorted_entries_;
  std::vector<std::uint32_t> write_offsets_;
};

// Whether the transposition of `u` and `v` is an automorphism. Twins may be adjacent.
bool are_twins(Vertex u, Span<AdjacencyEntry> u_neighbours, Vertex v,
               Span<AdjacencyEntry> v_neighbours);

}  // namespace scheno
