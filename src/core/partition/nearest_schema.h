#pragma once

#include <vector>

#include "core/graph/flipped_graph.h"
#include "core/graph/observed_graph.h"
#include "core/partition/block_state.h"

namespace scheno {

// The fewest flips that make each class of `assignment` twins: every block of each layer becomes
// full if more than half of its observed pairs are edges, and otherwise empty. Class ids are below
// the vertex count.
Noise find_nearest_schema_noise(const ObservedGraph& graph, const std::vector<ClassId>& assignment);

}  // namespace scheno
