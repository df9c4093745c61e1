#pragma once

#include <cstddef>

#include "core/models/multigraph.h"
#include "core/models/subdue_compression.h"
#include "core/runtime/runtime.h"

namespace scheno {

// Adds instances of the pattern among the vertices that no instance uses. Extension edge by edge
// loses the instances whose parent was embedded differently in the same subgraph, and this recovers
// them. Backtracking from a root stops after `steps_per_edge` steps for each edge of the pattern,
// so some may be missed.
void add_disjoint_instances(const Multigraph& graph, Substructure& substructure,
                            std::size_t steps_per_edge, const Runtime& runtime);

}  // namespace scheno
