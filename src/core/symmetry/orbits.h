#pragma once

#include <vector>

#include "core/symmetry/automorphism_counter.h"

namespace scheno {

// For each vertex, the smallest vertex of its orbit under the automorphisms that preserve `types`.
inline std::vector<Vertex> find_orbit_representatives(const Graph& graph, Span<Vertex> types,
                                                      const AutomorphismEngine& engine,
                                                      const Runtime& runtime) {
  ColouredGraph coloured_graph(graph, types);
  return AutomorphismCounter(runtime, engine).compute_group(coloured_graph).orbits;
}

}  // namespace scheno
