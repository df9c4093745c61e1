#pragma once

#include <vector>

#include "core/symmetry/automorphism_counter.h"

namespace scheno {

// A graph's automorphism group as a direct product. Two orbits belong to one factor if their
// connection is not homogeneous.
struct GroupFactorisation {
  struct Factor {
    std::vector<Vertex> vertices;
    // Without the homogeneous connections, so empty for a twin class. Endpoints index the graph.
    std::vector<LabelledEdge> edges;
    double log2_order = 0;
  };

  // `orbits` holds each vertex's orbit representative, and is not copied.
  GroupFactorisation(const Graph& graph, Span<Vertex> orbits, AutomorphismCounter& counter);

  std::vector<Factor> factors;
  // For each vertex, its index in `factors`, or kNoVertex if every automorphism fixes it.
  std::vector<Vertex> factor_indices;
  Span<Vertex> orbit_representatives;
  double log2_order = 0;
};

}  // namespace scheno
