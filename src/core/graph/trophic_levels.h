#pragma once

#include <cstddef>
#include <vector>

#include "core/graph/graph.h"

namespace scheno {

struct TrophicLevelOptions {
  std::size_t max_iteration_count = 1000;
  // Iteration stops once no level increases by `tolerance`.
  double tolerance = 1e-8;
};

// Solves level = 1 + the mean level of a vertex's in-neighbours by Jacobi iteration from 1. The
// levels are finite if a path leads to every vertex from one of in-degree 0.
std::vector<double> compute_trophic_levels(Vertex vertex_count, Span<Pair> arcs,
                                           const TrophicLevelOptions& options);

}  // namespace scheno
