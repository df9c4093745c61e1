#include "core/inference/grid_recognition.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <vector>

namespace scheno {
namespace {

// Searches breadth-first. A vertex's parents are its neighbours nearer to `root`. Returns the last
// vertex if the search reaches every edge, no edge joins two vertices of one depth, and any two
// parents of a vertex have one common parent and no other common child.
std::optional<Vertex> check_quadrangles(const Graph& graph, Vertex root) {
  // A vertex of a median graph and its parents span a hypercube.
  const auto max_parent_count = static_cast<std::size_t>(std::log2(graph.get_vertex_count()));
  std::vector<Vertex> depths(graph.get_vertex_count(), kNoVertex);
  std::vector<std::vector<Vertex>> parents(graph.get_vertex_count());
  std::set<Pair> parent_pairs;
  std::vector<Vertex> queue = {root};
  depths[root] = 0;
  std::size_t entry_count = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const Vertex vertex = queue[i];
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex)) {
      const Vertex other = entry.get_vertex();
      ++entry_count;
      if (depths[other] == kNoVertex) {
        depths[other] = depths[vertex] + 1;
        queue.push_back(other);
      }
      if (depths[other] == depths[vertex]) return std::nullopt;
      if (depths[other] > depths[vertex]) continue;
      for (const Vertex parent : parents[vertex]) {
        const auto common_count =
            std::count_if(parents[parent].begin(), parents[parent].end(), [&](Vertex candidate) {
              return std::binary_search(parents[other].begin(), parents[other].end(), candidate);
            });
        if (common_count != 1 || !parent_pairs.insert({parent, other}).second) return std::nullopt;
      }
      parents[vertex].push_back(other);
      if (parents[vertex].size() > max_parent_count) return std::nullopt;
    }
  }
  if (entry_count < graph.get_all_entries().size()) return std::nullopt;
  return queue.back();
}

}  // namespace

bool is_tree_or_grid(const Graph& graph) {
  Vertex root = 0;
  while (graph.get_degree(root) == 0) ++root;
  const std::optional<Vertex> farthest_vertex = check_quadrangles(graph, root);
  return farthest_vertex && check_quadrangles(graph, *farthest_vertex);
}

}  // namespace scheno
