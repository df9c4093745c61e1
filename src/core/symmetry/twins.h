#pragma once

#include <cstdint>
#include <vector>

#include "core/graph/graph.h"
#include "core/symmetry/coloured_graph.h"

namespace scheno {

// Finds the twin classes: vertices of one colour with the same neighbours, adjacent or not.
class TwinFinder {
 public:
  // For each vertex, the smallest vertex of its class. Valid until the next call.
  const std::vector<Vertex>& find_representatives(const ColouredGraph& graph);

 private:
  std::vector<std::uint64_t> hashes_;
  std::vector<Vertex> vertices_by_hash_;
  std::vector<Vertex> representatives_;
};

// For each vertex, the smallest of itself and its twins of the same type.
std::vector<Vertex> find_twin_representatives(const Graph& graph, Span<Vertex> types);

}  // namespace scheno
