#pragma once

#include <vector>

#include "core/graph/graph.h"
#include "core/symmetry/coloured_graph.h"

namespace scheno {

// Assigns to `output` the graph of `edges`, marked so that its automorphisms preserve `flips`,
// which are pairs of `graph`. get_index(vertex) maps an endpoint to a vertex of `output`, and may
// add to `output.colours`, which has a colour for each vertex. Appends to `edges`.
template <typename GetIndex>
void assign_with_flips(const Graph& graph, Span<Pair> flips, const GetIndex& get_index,
                       std::vector<LabelledEdge>& edges, ColouredGraph& output) {
  // A flip is an edge in a layer above the graph's or, beyond the last layer, a subdivided edge.
  const Layer layer_count = graph.get_layer_count();
  for (const Pair flip : flips) {
    const Vertex from = get_index(flip.from);
    const Vertex to = get_index(flip.to);
    if (layer_count + flip.layer < kMaxLayerCount)
      edges.push_back({from, to, graph.get_edge_relation(layer_count + flip.layer)});
  }
  for (std::size_t i = 0; 2 * layer_count > kMaxLayerCount && i < flips.size(); ++i) {
    const Pair flip = flips[i];
    if (layer_count + flip.layer < kMaxLayerCount) continue;
    const auto middle = static_cast<Vertex>(output.colours.size());
    output.colours.push_back(pack_colour(kNoVertex, flip.layer));
    edges.push_back({get_index(flip.from), middle, graph.get_edge_relation()});
    edges.push_back({middle, get_index(flip.to), graph.get_edge_relation()});
  }
  output.assign(static_cast<Vertex>(output.colours.size()), edges);
}

}  // namespace scheno
