#pragma once

#include <cstddef>

#include "core/graph/adjacency.h"

namespace scheno {

struct VogOptions {
  // The least number of vertices in a candidate set or a structure. At least 3.
  Vertex min_vertex_count = 5;

  // Once SlashBurn's hubs have at most this degree, the remaining components are candidates too,
  // because they may be chains.
  Vertex max_chain_degree = 4;
  // A hub yields a candidate for a bipartite core only if it has this many spokes.
  std::size_t min_core_spoke_count = 3;
  // The least number of vertices on each side of a bipartite core. One would make it a star.
  std::size_t min_core_side_size = 2;
  // The passes of the local search that assigns vertices to the sides of a bipartite core.
  int max_bipartition_rounds = 4;

  // Shares of the progress bar. The selection of structures takes the rest.
  double slashburn_progress_share = 0.2;
  double labelling_progress_share = 0.5;
};

}  // namespace scheno
