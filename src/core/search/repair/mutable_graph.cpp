#include "core/search/repair/mutable_graph.h"

#include <algorithm>

#include "core/runtime/assertion.h"

namespace scheno {

MutableGraph::MutableGraph(const Graph& graph)
    : is_directed_(graph.is_directed()), adjacency_lists_(graph.get_vertex_count()) {
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    const Span<AdjacencyEntry> entries = graph.get_neighbours(vertex);
    adjacency_lists_[vertex].assign(entries.begin(), entries.end());
  }
}

void MutableGraph::flip_pair(Pair pair) {
  toggle_relation(pair.from, pair.to, is_directed_ ? kOut : kMutual);
  toggle_relation(pair.to, pair.from, is_directed_ ? kIn : kMutual);
  SCHENO_ASSERT(get_relation(pair.from, pair.to) ==
                reverse_relation(get_relation(pair.to, pair.from)));
}

Relation MutableGraph::get_relation(Vertex from, Vertex to) const {
  for (const AdjacencyEntry entry : adjacency_lists_[from]) {
    if (entry.get_vertex() == to) return entry.get_relation();
  }
  return 0;
}

void MutableGraph::toggle_relation(Vertex from, Vertex to, Relation mask) {
  std::vector<AdjacencyEntry>& entries = adjacency_lists_[from];
  const Relation relation = get_relation(from, to);
  if (relation != 0) {
    entries.erase(std::find(entries.begin(), entries.end(), AdjacencyEntry(to, relation)));
  }
  if (relation != mask) entries.emplace_back(to, relation ^ mask);
}

}  // namespace scheno
