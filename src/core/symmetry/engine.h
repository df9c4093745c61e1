#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "core/graph/graph.h"
#include "core/symmetry/coloured_graph.h"

namespace scheno {

struct AutomorphismGroup {
  double log2_order = 0;
  // Each vertex's orbit representative.
  std::vector<Vertex> orbits;
};

// The input of every engine: an undirected graph without edge labels, with colours from 0.
struct SimpleColouredGraph {
  SimpleColouredGraph(Graph simple_graph, std::vector<Vertex> vertex_colours, std::size_t depth)
      : graph(std::move(simple_graph)), colours(std::move(vertex_colours)), search_depth(depth) {}

  Graph graph;
  std::vector<Vertex> colours;
  // An estimate of the search tree's depth for one component.
  std::size_t search_depth;
};

struct EngineResult {
  AutomorphismGroup group;
  // The vertex at each position of a canonical labelling.
  std::vector<Vertex> canonical_labelling;
};

// The outputs that an engine must compute in addition to the group order.
struct EngineOutputOptions {
  bool needs_orbits = false;
  bool needs_canonical_labelling = false;
};

// A complete automorphism solver. It is called from any thread, on connected graphs with an edge.
using AutomorphismEngine =
    std::function<EngineResult(const SimpleColouredGraph& input, EngineOutputOptions outputs)>;

// A simple graph with the same automorphism group, whose first vertices are those of `graph`.
SimpleColouredGraph encode_as_simple_graph(const ColouredGraph& graph, std::size_t search_depth);

}  // namespace scheno
