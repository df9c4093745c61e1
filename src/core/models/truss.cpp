#include "core/models/truss.h"

#include <algorithm>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// Removes the edges whose support, the number of triangles that contain them, is below
// `min_support`. The state of an edge is stored once, at the adjacency entry of its endpoint of
// higher degree. Counting and peeling each take half of the progress bar.
class TrussPeeler {
 public:
  TrussPeeler(const Graph& graph, std::uint32_t min_support, Runtime& runtime)
      : graph_(graph),
        min_support_(min_support),
        runtime_(runtime),
        offsets_(graph.get_vertex_count() + 1, 0) {
    for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
      offsets_[vertex + 1] = offsets_[vertex] + graph.get_degree(vertex);
    }
    supports_.resize(offsets_.back());
    is_removed_.resize(offsets_.back());
    count_triangles();
    peel_edges();
  }

  bool is_removed(Pair edge) const { return is_removed_[find_entry_index(edge)]; }

 private:
  // The vertex index breaks ties.
  bool has_higher_degree(Vertex a, Vertex b) const {
    return std::pair(graph_.get_degree(a), a) > std::pair(graph_.get_degree(b), b);
  }

  std::size_t find_entry_index(Pair edge) const {
    if (has_higher_degree(edge.to, edge.from)) edge = edge.reverse_direction();
    const Span<AdjacencyEntry> entries = graph_.get_neighbours(edge.from);
    const AdjacencyEntry* entry =
        std::lower_bound(entries.begin(), entries.end(), AdjacencyEntry(edge.to, 0));
    SCHENO_ASSERT(entry != entries.end() && entry->get_vertex() == edge.to);
    return offsets_[edge.from] + static_cast<std::size_t>(entry - entries.begin());
  }

  void count_triangles() {
    std::vector<Vertex> marked_by(graph_.get_vertex_count(), kNoVertex);
    for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
      runtime_.throw_if_aborted();
      runtime_.report_progress(0.5 * vertex / graph_.get_vertex_count());
      const Span<AdjacencyEntry> entries = graph_.get_neighbours(vertex);
      for (const AdjacencyEntry entry : entries) marked_by[entry.get_vertex()] = vertex;
      for (std::size_t i = 0; i < entries.size(); ++i) {
        const Vertex neighbour = entries[i].get_vertex();
        if (has_higher_degree(neighbour, vertex)) continue;
        std::uint32_t support = 0;
        for (const AdjacencyEntry entry : graph_.get_neighbours(neighbour)) {
          support += marked_by[entry.get_vertex()] == vertex;
        }
        supports_[offsets_[vertex] + i] = support;
        if (support < min_support_) removal_queue_.push_back({vertex, neighbour});
      }
    }
  }

  void peel_edges() {
    for (std::size_t head = 0; head < removal_queue_.size(); ++head) {
      runtime_.throw_if_aborted();
      runtime_.report_progress(0.5 +
                               static_cast<double>(head) / static_cast<double>(offsets_.back()));
      remove_edge(removal_queue_[head]);
    }
  }

  // `edge.from` is the endpoint of higher degree.
  void remove_edge(Pair edge) {
    const std::size_t index = find_entry_index(edge);
    SCHENO_ASSERT(!is_removed_[index]);
    is_removed_[index] = true;
    for (const AdjacencyEntry entry : graph_.get_neighbours(edge.to)) {
      if (supports_[index] == 0) return;
      const Pair first{edge.from, entry.get_vertex()};
      const Pair second{edge.to, entry.get_vertex()};
      if (graph_.get_relation(first.from, first.to) == 0 || is_removed(first) ||
          is_removed(second)) {
        continue;
      }
      --supports_[index];
      decrement_support(first);
      decrement_support(second);
    }
    SCHENO_ASSERT(supports_[index] == 0);
  }

  void decrement_support(Pair edge) {
    if (supports_[find_entry_index(edge)]-- != min_support_) return;
    removal_queue_.push_back(has_higher_degree(edge.from, edge.to) ? edge
                                                                   : Pair{edge.to, edge.from});
  }

  const Graph& graph_;
  std::uint32_t min_support_;
  Runtime& runtime_;
  std::vector<std::size_t> offsets_;
  std::vector<std::uint32_t> supports_;
  std::vector<bool> is_removed_;
  std::vector<Pair> removal_queue_;
};

}  // namespace

std::vector<Pair> find_edges_outside_truss(const Graph& graph, std::uint32_t k, Runtime& runtime) {
  const TrussPeeler peeler(graph, k - 2, runtime);
  std::vector<Pair> removed_edges;
  for (const Pair edge : graph.get_edges()) {
    runtime.throw_if_aborted();
    if (peeler.is_removed(edge)) removed_edges.push_back(edge);
  }
  return removed_edges;
}

}  // namespace scheno
