#include "core/symmetry/twins.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/runtime/random.h"

namespace scheno {
namespace {

std::uint64_t hash_entry(AdjacencyEntry entry) {
  return mix_hash(pack_colour(entry.get_vertex(), entry.get_relation()));
}

}  // namespace

// Equal neighbourhood hashes select the candidate pairs, and are_twins() verifies them.
const std::vector<Vertex>& TwinFinder::find_representatives(const ColouredGraph& graph) {
  hashes_.resize(graph.get_vertex_count());
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    hashes_[vertex] = mix_hash(graph.colours[vertex], 0);
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex))
      hashes_[vertex] += hash_entry(entry);
  }
  representatives_.resize(graph.get_vertex_count());
  std::iota(representatives_.begin(), representatives_.end(), Vertex{0});
  const auto merge_if_twins = [&](Vertex representative, Vertex vertex) {
    if (graph.colours[representative] == graph.colours[vertex] &&
        are_twins(representative, graph.get_neighbours(representative), vertex,
                  graph.get_neighbours(vertex))) {
      representatives_[vertex] = representative;
    }
  };

  // Non-adjacent twins have equal hashes.
  vertices_by_hash_ = representatives_;
  std::sort(vertices_by_hash_.begin(), vertices_by_hash_.end(),
            [&](Vertex a, Vertex b) { return std::tie(hashes_[a], a) < std::tie(hashes_[b], b); });
  for (std::size_t i = 1; i < vertices_by_hash_.size(); ++i) {
    if (hashes_[vertices_by_hash_[i - 1]] == hashes_[vertices_by_hash_[i]]) {
      merge_if_twins(representatives_[vertices_by_hash_[i - 1]], vertices_by_hash_[i]);
    }
  }
  // Adjacent twins have equal hashes without their entries for each other.
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    if (representatives_[vertex] != vertex) continue;
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex)) {
      const Vertex neighbour = entry.get_vertex();
      if (vertex < neighbour &&
          hashes_[vertex] - hash_entry(entry) ==
              hashes_[neighbour] - hash_entry(AdjacencyEntry(vertex, entry.get_relation()))) {
        merge_if_twins(vertex, neighbour);
      }
    }
  }
  return representatives_;
}

std::vector<Vertex> find_twin_representatives(const Graph& graph, Span<Vertex> types) {
  return TwinFinder().find_representatives(ColouredGraph(graph, types));
}

}  // namespace scheno
