#include "core/graph/graph.h"

#include "core/runtime/assertion.h"

namespace scheno {

Graph::Graph(Vertex vertex_count, bool is_directed, Span<Pair> pairs, Layer layer_count)
    : is_directed_(is_directed), layer_count_(layer_count) {
  std::vector<LabelledEdge> labelled_edges;
  labelled_edges.reserve(pairs.size());
  for (const Pair pair : pairs) {
    SCHENO_ASSERT(pair.layer < layer_count);
    labelled_edges.push_back({pair.from, pair.to, get_edge_relation(pair.layer)});
  }
  assign(vertex_count, labelled_edges);
  release_workspace();

  edges_.reserve(pairs.size());
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    for (Layer layer = 0; layer < layer_count; ++layer) {
      for (const AdjacencyEntry entry : get_neighbours(vertex)) {
        if ((entry.get_relation() & shift_to_layer(kOut, layer)) != 0 &&
            (is_directed || vertex < entry.get_vertex()))
          edges_.emplace_back(vertex, entry.get_vertex(), layer);
      }
    }
  }
}

std::vector<Pair> extract_layer(Span<Pair> pairs, Layer layer) {
  std::vector<Pair> layer_pairs;
  for (const Pair pair : pairs) {
    if (pair.layer == layer) layer_pairs.push_back(pair.move_to_layer(0));
  }
  return layer_pairs;
}

}  // namespace scheno
