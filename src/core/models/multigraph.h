#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/graph/graph.h"

namespace scheno {

// A vertex-labelled multigraph as an edge list, which may hold self-loops and parallel edges. It
// represents SUBDUE's substructures and its compressed graphs.
struct Pattern {
  std::vector<Label> labels;
  std::vector<Pair> edges;

  Vertex get_vertex_count() const { return static_cast<Vertex>(labels.size()); }
};

// The edges between a vertex and `neighbour`. Undirected edges and self-loops count as outgoing.
struct MultiEdge {
  explicit MultiEdge(Vertex vertex = 0) : neighbour(vertex) {}

  Vertex neighbour;
  std::uint32_t out_count = 0;
  std::uint32_t in_count = 0;
};

// A Pattern as adjacency lists in compressed sparse row form.
class Multigraph {
 public:
  Multigraph(const Pattern& pattern, bool is_directed);

  Vertex get_vertex_count() const { return static_cast<Vertex>(labels_.size()); }
  std::size_t get_edge_count() const { return edge_count_; }
  bool is_directed() const { return is_directed_; }
  Label get_label(Vertex vertex) const { return labels_[vertex]; }

  // Sorted by neighbour.
  Span<MultiEdge> get_multi_edges(Vertex vertex) const {
    return {multi_edges_.data() + offsets_[vertex], multi_edges_.data() + offsets_[vertex + 1]};
  }

  // The counts are zero if `from` and `to` are not adjacent.
  MultiEdge find_multi_edge(Vertex from, Vertex to) const;

 private:
  bool is_directed_;
  std::size_t edge_count_;
  std::vector<Label> labels_;
  std::vector<std::size_t> offsets_;
  std::vector<MultiEdge> multi_edges_;
};

// An isomorphism invariant. Collisions between non-isomorphic patterns are rare.
std::uint64_t hash_pattern(const Pattern& pattern, bool is_directed);

// A pattern renumbered by individualisation-refinement without backtracking. Equal forms prove two
// patterns isomorphic. Isomorphic patterns have equal forms unless a colour class spans several
// orbits, which is rare and only puts a duplicate into SUBDUE's beam.
struct HeuristicCanonicalForm {
  HeuristicCanonicalForm(const Pattern& pattern, bool is_directed);

  bool operator==(const HeuristicCanonicalForm& other) const {
    return renumbered.labels == other.renumbered.labels &&
           renumbered.edges == other.renumbered.edges;
  }

  // For each vertex of `renumbered`, its index in `pattern`.
  std::vector<Vertex> order;
  Pattern renumbered;
};

}  // namespace scheno
