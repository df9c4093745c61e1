#pragma once

#include <array>
#include <vector>

#include "core/graph/graph.h"

namespace scheno {

// For each vertex, its out-degree and in-degree or, in an undirected graph, its degree and 0.
inline std::vector<std::array<Vertex, 2>> count_degrees(const Graph& graph) {
  std::vector<std::array<Vertex, 2>> degrees(graph.get_vertex_count());
  for (const Pair edge : graph.get_edges()) {
    ++degrees[edge.from][0];
    ++degrees[edge.to][graph.is_directed() ? 1 : 0];
  }
  return degrees;
}

}  // namespace scheno
