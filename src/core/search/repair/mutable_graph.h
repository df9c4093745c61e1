#pragma once

#include <vector>

#include "core/graph/graph.h"

namespace scheno {

// A copy of a graph whose pairs can be flipped in place. Its adjacency lists are unsorted.
class MutableGraph {
 public:
  explicit MutableGraph(const Graph& graph);

  void flip_pair(Pair pair);

  bool is_directed() const { return is_directed_; }
  Vertex get_vertex_count() const { return static_cast<Vertex>(adjacency_lists_.size()); }
  Span<AdjacencyEntry> get_neighbours(Vertex vertex) const { return adjacency_lists_[vertex]; }
  // Takes time linear in the degree of `from`.
  Relation get_relation(Vertex from, Vertex to) const;

 private:
  void toggle_relation(Vertex from, Vertex to, Relation mask);

  bool is_directed_;
  std::vector<std::vector<AdjacencyEntry>> adjacency_lists_;
};

}  // namespace scheno
