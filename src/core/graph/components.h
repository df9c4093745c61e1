#pragma once

#include <vector>

#include "core/graph/disjoint_sets.h"
#include "core/graph/graph.h"

namespace scheno {

// For each vertex, the size of its weakly connected component.
inline std::vector<Vertex> compute_component_sizes(const Graph& graph) {
  DisjointSets components(graph.get_vertex_count());
  for (const Pair edge : graph.get_edges()) components.unite_sets(edge.from, edge.to);
  const std::vector<Vertex>& representatives = components.compute_representatives();
  std::vector<Vertex> sizes(graph.get_vertex_count(), 0);
  for (const Vertex representative : representatives) ++sizes[representative];
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex)
    sizes[vertex] = sizes[representatives[vertex]];
  return sizes;
}

}  // namespace scheno
