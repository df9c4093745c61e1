#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "core/graph/adjacency.h"

namespace scheno {

using Colour = std::uint64_t;

// Packs two values into one colour, ordered by `high` and then by `low`.
constexpr Colour pack_colour(std::uint32_t high, std::uint32_t low) {
  return Colour{high} << 32U | low;
}

// A graph whose automorphisms preserve the vertex colours and the relations.
struct ColouredGraph : Adjacency {
  ColouredGraph() = default;
  ColouredGraph(const Adjacency& graph, Span<Vertex> vertex_colours)
      : Adjacency(graph), colours(vertex_colours.begin(), vertex_colours.end()) {
    reset_original_vertices();
  }

  void reset_original_vertices() {
    original_vertices.resize(get_vertex_count());
    std::iota(original_vertices.begin(), original_vertices.end(), Vertex{0});
  }

  // Assigns the subgraph of `source` on the ascending `vertices`, with the entries for which
  // is_retained(vertex, entry) is true. It must be false for a neighbour outside `vertices`.
  // Sets subgraph_indices[vertices[i]] to i.
  template <typename Predicate>
  void assign_subgraph(const ColouredGraph& source, Span<Vertex> vertices,
                       std::vector<Vertex>& subgraph_indices, const Predicate& is_retained) {
    clear();
    colours.clear();
    original_vertices.clear();
    if (subgraph_indices.size() < source.get_vertex_count())
      subgraph_indices.resize(source.get_vertex_count());
    for (Vertex i = 0; i < vertices.size(); ++i) subgraph_indices[vertices[i]] = i;
    for (const Vertex vertex : vertices) {
      for (const AdjacencyEntry entry : source.get_neighbours(vertex)) {
        if (is_retained(vertex, entry))
          append_entry(AdjacencyEntry(subgraph_indices[entry.get_vertex()], entry.get_relation()));
      }
      finish_vertex();
      colours.push_back(source.colours[vertex]);
      original_vertices.push_back(source.original_vertices[vertex]);
    }
  }

  std::vector<Colour> colours;
  // Each vertex's index at the last reset_original_vertices(). Subgraphs inherit it.
  std::vector<Vertex> original_vertices;
};

}  // namespace scheno
