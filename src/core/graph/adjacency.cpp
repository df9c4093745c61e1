#include "core/graph/adjacency.h"

#include <algorithm>
#include <numeric>

namespace scheno {

void Adjacency::assign(Vertex vertex_count, Span<LabelledEdge> edges) {
  offsets_.assign(std::size_t{vertex_count} + 1, 0);
  for (const LabelledEdge edge : edges) {
    ++offsets_[edge.from + 1];
    ++offsets_[edge.to + 1];
  }
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());

  unsorted_entries_.resize(offsets_.back());
  write_offsets_ = offsets_;
  for (const LabelledEdge edge : edges) {
    unsorted_entries_[write_offsets_[edge.from]++] = AdjacencyEntry(edge.to, edge.relation);
    unsorted_entries_[write_offsets_[edge.to]++] =
        AdjacencyEntry(edge.from, reverse_relation(edge.relation));
  }

  // Transposing in vertex order sorts every list, and makes duplicates consecutive.
  entries_.resize(unsorted_entries_.size());
  write_offsets_ = offsets_;
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    for (std::uint32_t i = offsets_[vertex]; i < offsets_[vertex + 1]; ++i) {
      entries_[write_offsets_[unsorted_entries_[i].get_vertex()]++] =
          AdjacencyEntry(vertex, reverse_relation(unsorted_entries_[i].get_relation()));
    }
  }

  std::uint32_t entry_count = 0;
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    Vertex previous = kNoVertex;
    const std::uint32_t first = offsets_[vertex];
    offsets_[vertex] = entry_count;
    for (std::uint32_t i = first; i < write_offsets_[vertex]; ++i) {
      const AdjacencyEntry entry = entries_[i];
      if (entry.get_vertex() == previous) {
        entries_[entry_count - 1] = AdjacencyEntry(
            previous, entries_[entry_count - 1].get_relation() | entry.get_relation());
      } else if (entry.get_vertex() != vertex) {
        entries_[entry_count++] = entry;
        previous = entry.get_vertex();
      }
    }
  }
  offsets_[vertex_count] = entry_count;
  entries_.resize(entry_count);
}

bool are_twins(Vertex u, Span<AdjacencyEntry> u_neighbours, Vertex v,
               Span<AdjacencyEntry> v_neighbours) {
  if (u_neighbours.size() != v_neighbours.size()) return false;
  auto [a, b] = std::mismatch(u_neighbours.begin(), u_neighbours.end(), v_neighbours.begin());
  while (a != u_neighbours.end() || b != v_neighbours.end()) {
    if (a != u_neighbours.end() && a->get_vertex() == v) {
      if (a->get_relation() != reverse_relation(a->get_relation())) return false;
      ++a;
    } else if (b != v_neighbours.end() && b->get_vertex() == u) {
      ++b;
    } else if (a == u_neighbours.end() || b == v_neighbours.end() || !(*a++ == *b++)) {
      return false;
    }
  }
  return true;
}

}  // namespace scheno
