#pragma once

#include <cstdint>
#include <vector>

#include "core/graph/graph.h"
#include "core/runtime/runtime.h"

namespace scheno {

// The k-truss (Cohen 2008) is the largest subgraph whose edges each lie in at least k - 2 of its
// triangles. Triangles ignore direction.
std::vector<Pair> find_edges_outside_truss(const Graph& graph, std::uint32_t k, Runtime& runtime);

}  // namespace scheno
