#pragma once

#include "core/graph/graph.h"

namespace scheno {

// Whether the edges, without their directions, form a tree, a grid of any dimension, or a similar
// connected graph whose cycles are all made of squares. It tests conditions that hold in every
// median graph, from two distant roots. `graph` must have an edge.
bool is_tree_or_grid(const Graph& graph);

}  // namespace scheno
