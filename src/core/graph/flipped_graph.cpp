#include "core/graph/flipped_graph.h"

#include <algorithm>
#include <iterator>

namespace scheno {

void normalise_pairs(const Graph& graph, Noise& pairs) {
  for (Pair& pair : pairs) pair = graph.normalise_pair(pair.from, pair.to, pair.layer);
  const auto end =
      std::remove_if(pairs.begin(), pairs.end(), [](Pair pair) { return pair.from == pair.to; });
  std::sort(pairs.begin(), end);
  pairs.erase(std::unique(pairs.begin(), end), pairs.end());
}

Noise compute_symmetric_difference(Span<Pair> a, Span<Pair> b) {
  Noise result;
  std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(result));
  return result;
}

Graph build_schema(const Graph& graph, Span<Pair> noise) {
  return {graph.get_vertex_count(), graph.is_directed(),
          compute_symmetric_difference(graph.get_edges(), noise), graph.get_layer_count()};
}

FlippedGraph::FlippedGraph(const Graph& base)
    : base_(base),
      vertices_(base.get_vertex_count()),
      touched_(std::size_t{base.get_vertex_count()} + 1) {
  for (Vertex vertex = 0; vertex < base.get_vertex_count(); ++vertex) {
    VertexState& state = vertices_[vertex];
    for (const AdjacencyEntry entry : base.get_neighbours(vertex))
      state.degrees += pack_degrees(entry.get_relation());
    state.base_degrees = state.degrees;
  }
}

void FlippedGraph::set_noise(Span<Pair> noise) {
  for (const Vertex vertex : get_touched_vertices()) {
    VertexState state;
    state.degrees = state.base_degrees = vertices_[vertex].base_degrees;
    vertices_[vertex] = state;
  }
  // The lists of more flips would evict each other.
  constexpr std::size_t kMaxPrefetchedFlipCount = 64;
  for (std::size_t i = 0; noise.size() <= kMaxPrefetchedFlipCount && i < noise.size(); ++i) {
    base_.prefetch_neighbours(noise[i].from);
    base_.prefetch_neighbours(noise[i].to);
  }
  noise_ = noise;
  is_removal_.resize(noise.size());
  previous_endpoints_.resize(2 * noise.size());

  std::size_t touched_count = 0;
  std::size_t removed_count = 0;
  std::uint32_t endpoint = 0;
  const auto update_endpoint = [&](Vertex vertex, std::uint64_t degree_change) {
    VertexState& state = vertices_[vertex];
    touched_[touched_count] = vertex;
    touched_count += state.last_endpoint == kNone ? 1 : 0;
    previous_endpoints_[endpoint] = state.last_endpoint;
    state.last_endpoint = endpoint++;
    state.degrees += degree_change;
  };
  const std::uint64_t from_degrees = pack_degrees(base_.get_edge_relation());
  const std::uint64_t to_degrees = pack_degrees(reverse_relation(base_.get_edge_relation()));
  for (const Pair pair : noise) {
    const std::uint32_t is_removal = base_.has_edge(pair) ? 1 : 0;
    const std::uint64_t sign = 1 - 2 * std::uint64_t{is_removal};
    is_removal_[endpoint / 2] = is_removal;
    removed_count += is_removal;
    update_endpoint(pair.from, sign * from_degrees);
    update_endpoint(pair.to, sign * to_degrees);
  }
  touched_count_ = touched_count;
  removed_count_ = removed_count;

  // Capacity for every merged list, so that no reallocation invalidates a span.
  merged_entries_.clear();
  merged_entries_.reserve(base_.get_all_entries().size() + 2 * noise.size());
}

void FlippedGraph::merge_neighbours(Vertex vertex) {
  VertexState& state = vertices_[vertex];
  flipped_entries_.clear();
  for (std::uint32_t endpoint = state.last_endpoint; endpoint != kNone;
       endpoint = previous_endpoints_[endpoint]) {
    const Pair pair = noise_[endpoint / 2];
    const Relation relation = base_.get_edge_relation(pair.layer);
    flipped_entries_.push_back(endpoint % 2 == 0
                                   ? AdjacencyEntry(pair.to, relation)
                                   : AdjacencyEntry(pair.from, reverse_relation(relation)));
  }
  std::sort(flipped_entries_.begin(), flipped_entries_.end());

  state.merged_begin = static_cast<std::uint32_t>(merged_entries_.size());
  const Span<AdjacencyEntry> neighbours = base_.get_neighbours(vertex);
  const AdjacencyEntry* next = neighbours.begin();
  for (std::size_t i = 0; i < flipped_entries_.size();) {
    const Vertex neighbour = flipped_entries_[i].get_vertex();
    while (next != neighbours.end() && next->get_vertex() < neighbour)
      merged_entries_.push_back(*next++);
    Relation relation =
        next != neighbours.end() && next->get_vertex() == neighbour ? (next++)->get_relation() : 0;
    while (i < flipped_entries_.size() && flipped_entries_[i].get_vertex() == neighbour)
      relation ^= flipped_entries_[i++].get_relation();
    if (relation != 0) merged_entries_.emplace_back(neighbour, relation);
  }
  merged_entries_.insert(merged_entries_.end(), next, neighbours.end());
  state.merged_end = static_cast<std::uint32_t>(merged_entries_.size());
}

}  // namespace scheno
