#pragma once

#include <cstddef>
#include <vector>

#include "core/graph/graph.h"

namespace scheno {

// A permutation of the vertices that preserves their types and most edges.
struct ApproximateAutomorphism {
  std::vector<Vertex> images;
  // The edges whose images are non-edges, sorted.
  std::vector<Pair> violated_edges;
  // The number of edges whose images are other edges. Fixed edges do not count.
  std::size_t conserved_edge_count = 0;

  // Whether it maps over half of the edges to other edges.
  bool is_global(const Graph& graph) const {
    return 2 * conserved_edge_count > graph.get_edges().size();
  }
};

}  // namespace scheno
