#pragma once

#include <vector>

#include "core/graph/graph.h"
#include "core/models/vog_options.h"
#include "core/models/vog_structure.h"
#include "core/runtime/runtime.h"

namespace scheno {

struct VogSummary {
  std::vector<VogStructure> structures;
  // The description length of the graph with no structure, then after each one.
  std::vector<double> description_bits;
  // The edges that no structure describes.
  std::vector<Pair> removed_edges;
  // The non-adjacent pairs that a full structure implies, each once and in either direction.
  std::vector<Pair> added_edges;
};

// Vocabulary-based summary of a graph (Koutra, Kang, Vreeken and Faloutsos 2014), ignoring
// direction.
VogSummary summarise_vog(const Graph& graph, Runtime& runtime, const VogOptions& options = {});

}  // namespace scheno
