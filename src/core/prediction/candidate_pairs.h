#pragma once

#include <cstddef>
#include <vector>

#include "core/graph/nearest_neighbour_index.h"

namespace scheno {

struct CandidatePairOptions {
  // In each direction, a vertex proposes at most `base_pair_count` pairs, plus one for every
  // `edges_per_extra_pair` of its edges in that direction.
  std::size_t base_pair_count = 3;
  Vertex edges_per_extra_pair = 2;
  // A nearest neighbour does not vote if its degree over this, rounded down, exceeds the vertex's
  // degree. Such a hub predicts the vertex's edges poorly, and would take quadratic time.
  Vertex max_degree_ratio = 64;
};

// The sorted absent pairs that have the highest vote totals among an endpoint's nearest neighbours.
std::vector<Pair> propose_absent_pairs(const Graph& graph, const NearestNeighbourIndex& index,
                                       Runtime& runtime, const CandidatePairOptions& options = {});

}  // namespace scheno
