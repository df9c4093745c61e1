#include "core/symmetry/engine.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>

namespace scheno {

// Edges of the most frequent symmetric relation stay edges. Any other edge is subdivided by one
// vertex, or by two if its relation is asymmetric, coloured by the relation.
SimpleColouredGraph encode_as_simple_graph(const ColouredGraph& graph, std::size_t search_depth) {
  std::map<Relation, std::size_t> entry_counts = {{0, 0}};
  for (const AdjacencyEntry entry : graph.get_all_entries()) {
    if (entry.get_relation() == reverse_relation(entry.get_relation()))
      ++entry_counts[entry.get_relation()];
  }
  const Relation undivided_relation =
      std::max_element(entry_counts.begin(), entry_counts.end(), [](const auto& a, const auto& b) {
        return a.second < b.second;
      })->first;

  std::vector<Colour> colours = graph.colours;
  const Colour first_unused_colour = *std::max_element(colours.begin(), colours.end()) + 1;
  std::vector<Pair> edges;
  const auto add_subdivision_vertex = [&](Vertex from, Relation relation) {
    if (colours.size() == AdjacencyEntry::kMaxVertexCount) {
      throw std::length_error(
          "`graph` is too large: its encoding for the automorphism engine exceeds " +
          std::to_string(AdjacencyEntry::kMaxVertexCount) + " vertices.");
    }
    edges.push_back({from, static_cast<Vertex>(colours.size())});
    colours.push_back(first_unused_colour + relation);
    return edges.back().to;
  };
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex)) {
      if (entry.get_vertex() < vertex) continue;
      const Relation relation = entry.get_relation();
      Vertex path_end =
          relation == undivided_relation ? vertex : add_subdivision_vertex(vertex, relation);
      if (relation != reverse_relation(relation))
        path_end = add_subdivision_vertex(path_end, reverse_relation(relation));
      edges.push_back({path_end, entry.get_vertex()});
    }
  }

  std::vector<Colour> distinct_colours = colours;
  std::sort(distinct_colours.begin(), distinct_colours.end());
  distinct_colours.erase(std::unique(distinct_colours.begin(), distinct_colours.end()),
                         distinct_colours.end());
  SimpleColouredGraph result(Graph(static_cast<Vertex>(colours.size()), false, edges), {},
                             search_depth);
  for (const Colour colour : colours) {
    result.colours.push_back(static_cast<Vertex>(
        std::lower_bound(distinct_colours.begin(), distinct_colours.end(), colour) -
        distinct_colours.begin()));
  }
  return result;
}

}  // namespace scheno
