#pragma once

#include <vector>

#include "core/graph/graph.h"
#include "core/models/vog_options.h"
#include "core/runtime/runtime.h"

namespace scheno {

// Vertex sets that may hold a structure. SlashBurn repeatedly removes the vertex of highest degree,
// the hub. The sets are the neighbourhood of each hub and the components that its removal separates
// from the largest. Direction is ignored.
std::vector<std::vector<Vertex>> find_slashburn_candidates(const Graph& graph, Runtime& runtime,
                                                           const VogOptions& options = {});

}  // namespace scheno
