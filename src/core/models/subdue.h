#pragma once

#include <cstddef>
#include <vector>

#include "core/graph/graph.h"
#include "core/models/multigraph.h"
#include "core/runtime/runtime.h"

namespace scheno {

struct SubdueOptions {
  // Substructures kept at each step of a beam search.
  std::size_t beam_width = 4;
  // Substructures extended in one search.
  std::size_t max_parent_count = 200;
  // Searches, each on the graph that the previous one compressed.
  std::size_t iteration_count = 3;
  // The backtracking steps of add_disjoint_instances() from one root, per edge of the pattern.
  std::size_t match_steps_per_edge = 30;
};

// The best substructure of one search, in the vertex indices of the original graph.
struct DiscoveredSubstructure {
  // As in Substructure.
  double compression = 0;
  // The vertices of each instance.
  std::vector<std::vector<Vertex>> instances;
  // Includes the edges of the earlier substructures inside the instance.
  std::vector<Pair> first_instance_edges;
};

struct SubdueResults {
  std::vector<DiscoveredSubstructure> substructures;
  // The edges that lie in no instance.
  std::vector<Pair> removed_edges;
};

// SUBDUE (Cook and Holder 1994) with exact matches. `labels` has one for each vertex. Stops early
// when no substructure has two instances.
SubdueResults discover_substructures(const Graph& graph, const std::vector<Label>& labels,
                                     Runtime& runtime, const SubdueOptions& options = {});

}  // namespace scheno
