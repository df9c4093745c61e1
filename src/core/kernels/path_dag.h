#pragma once

#include <cstddef>
#include <vector>

#include "core/kernels/collection.h"
#include "core/runtime/runtime.h"

namespace scheno {

// The shortest-path DAG of one root. Its nodes are the reachable vertices, numbered in order of
// distance, so the root is node 0 and every arc leads to a higher number.
class PathDag {
 public:
  // The neighbours of each node or vertex, in compressed sparse row form.
  struct AdjacencyLists {
    std::vector<std::size_t> offsets;
    std::vector<Vertex> targets;

    Span<Vertex> operator[](std::size_t index) const {
      return {targets.data() + offsets[index], targets.data() + offsets[index + 1]};
    }
  };

  explicit PathDag(const LabelledGraph& graph);

  void find_shortest_paths(Vertex root);

  // Adds an arc for each path that skips up to `gap` nodes. Returns false, and adds none, if it
  // stops early because the arc count exceeds `max_arc_count`.
  bool add_gap_arcs(std::size_t gap, std::size_t max_arc_count, const Runtime& runtime);

  Vertex get_node_count() const { return static_cast<Vertex>(vertices_.size()); }
  Vertex get_vertex(Vertex node) const { return vertices_[node]; }
  const AdjacencyLists& get_children() const { return children_; }
  const AdjacencyLists& find_parents();

  // The number of nodes in the longest path.
  std::size_t compute_height();

 private:
  void run_bfs(Vertex root);
  void run_dijkstra(Vertex root);
  void add_node(Vertex vertex);

  AdjacencyLists arcs_;              // Of the graph, by vertex.
  std::vector<double> arc_lengths_;  // In the order of `arcs_.targets`; empty if all are equal.
  std::vector<Vertex> vertices_;     // By node.
  std::vector<Vertex> nodes_;        // By vertex; kNoVertex if it is unreachable.
  std::vector<double> distances_;    // By vertex; infinite between searches.
  std::vector<Vertex> workspace_;    // By node.
  AdjacencyLists children_;
  AdjacencyLists gap_children_;
  AdjacencyLists parents_;
};

}  // namespace scheno
