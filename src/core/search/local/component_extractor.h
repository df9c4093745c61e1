#pragma once

#include <cstddef>

#include "core/search/problem.h"

namespace scheno {

// In vertices.
constexpr std::size_t kMaxExtractedComponentSize = 3;

struct ComponentExtractorOptions {
  // The limit on a subgraph's adjacency entries, excluding those of a spanning tree. It bounds the
  // cut, and the work for each subgraph. The default is empirical.
  std::size_t max_cut_size = 10;
};

// Removes edges so that connected subgraphs of 2 or 3 vertices with small cuts become isomorphic
// components, where that gains more than `min_gain_per_flip` bits for each flip. Extracting a
// vertex loses its twin symmetry under `incumbent`, the best noise so far.
Noise extract_isomorphic_components(const SearchProblem& problem, const Noise& incumbent,
                                    double min_gain_per_flip,
                                    const ComponentExtractorOptions& options = {});

}  // namespace scheno
