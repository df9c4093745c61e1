#include "core/graph/nearest_neighbour_index.h"

#include <algorithm>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// At most `window_size` consecutive adjacency entries of `hub`, centred on the one for `vertex`.
Span<AdjacencyEntry> get_adjacency_window(const Graph& graph, Vertex hub, Vertex vertex,
                                          std::size_t window_size) {
  const Span<AdjacencyEntry> entries = graph.get_neighbours(hub);
  if (entries.size() <= window_size) return entries;
  const std::size_t radius = window_size / 2;
  const AdjacencyEntry* centre =
      std::lower_bound(entries.begin(), entries.end(), AdjacencyEntry(vertex, 0));
  centre = std::clamp(centre, entries.begin() + radius, entries.end() - radius);
  return {centre - radius, centre + radius};
}

std::array<Vertex, 2> unpack_degrees(std::uint64_t degrees) {
  return {static_cast<Vertex>(degrees), static_cast<Vertex>(degrees >> 32U)};
}

std::array<Vertex, 2> count_shared_neighbours(const Graph& graph, Vertex a, Vertex b) {
  std::uint64_t counts = 0;
  for_each_shared_neighbour(graph, a, b, [&](Relation a_relation, Relation b_relation) {
    counts += pack_degrees(a_relation & b_relation);
  });
  return unpack_degrees(counts);
}

float compute_jaccard_index(Vertex intersection_size, Vertex union_size) {
  return static_cast<float>(intersection_size) /
         static_cast<float>(std::max(union_size, Vertex{1}));
}

bool is_nearer(const NearestNeighbour& a, const NearestNeighbour& b) {
  const float a_weight = a.compute_total_weight();
  const float b_weight = b.compute_total_weight();
  return a_weight != b_weight ? a_weight > b_weight : a.vertex < b.vertex;
}

}  // namespace

// One thread's buffers.
struct NearestNeighbourIndex::Workspace {
  // For each vertex, the neighbours that it shares with the query vertex as in pack_degrees(), and
  // the query vertex's relation to it. Both are zero between queries.
  std::vector<std::uint64_t> shared_counts;
  std::vector<Relation> relations;
  // Starts with the vertices whose `shared_counts` are not zero, and has a spare element.
  std::vector<Vertex> touched_vertices;
  std::vector<NearestNeighbour> candidates;
};

NearestNeighbourIndex::NearestNeighbourIndex(const Graph& graph, Span<Vertex> types,
                                             Runtime& runtime,
                                             const NearestNeighbourOptions& options)
    : options_(options), is_directed_(graph.is_directed()), degrees_(graph.get_vertex_count()) {
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    std::uint64_t degrees = 0;
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex))
      degrees += pack_degrees(entry.get_relation());
    degrees_[vertex] = unpack_degrees(degrees);
  }
  lists_[0].resize(graph.get_vertex_count());
  if (is_directed_) lists_[1].resize(graph.get_vertex_count());
  std::vector<Workspace> workspaces(static_cast<std::size_t>(runtime.get_thread_count()));
  runtime.parallel_for(graph.get_vertex_count(), [&](std::size_t vertex, int worker_index) {
    runtime.throw_if_aborted();
    Workspace& workspace = workspaces[static_cast<std::size_t>(worker_index)];
    workspace.shared_counts.resize(graph.get_vertex_count());
    workspace.relations.resize(graph.get_vertex_count());
    workspace.touched_vertices.resize(std::size_t{graph.get_vertex_count()} + 1);
    find_nearest_neighbours(graph, types, static_cast<Vertex>(vertex), workspace);
  });
}

void NearestNeighbourIndex::find_nearest_neighbours(const Graph& graph, Span<Vertex> types,
                                                    Vertex vertex, Workspace& workspace) {
  bool are_counts_exact = true;
  Vertex* touched_end = workspace.touched_vertices.data();
  for (const AdjacencyEntry entry : graph.get_neighbours(vertex)) {
    const Vertex neighbour = entry.get_vertex();
    workspace.relations[neighbour] = entry.get_relation();
    are_counts_exact = are_counts_exact && graph.get_degree(neighbour) <= options_.hub_window_size;
    for (const AdjacencyEntry second_hop :
         get_adjacency_window(graph, neighbour, vertex, options_.hub_window_size)) {
      const std::uint64_t shared_count =
          pack_degrees(entry.get_relation() & reverse_relation(second_hop.get_relation()));
      std::uint64_t& counts = workspace.shared_counts[second_hop.get_vertex()];
      // Branchless, as the test is unpredictable.
      *touched_end = second_hop.get_vertex();
      touched_end += static_cast<int>(counts == 0) & static_cast<int>(shared_count != 0);
      counts += shared_count;
    }
  }
  const Span<Vertex> touched_vertices(workspace.touched_vertices.data(), touched_end);
  for (std::size_t direction_index = 0; direction_index < (is_directed_ ? 2U : 1U);
       ++direction_index) {
    std::vector<NearestNeighbour>& candidates = workspace.candidates;
    candidates.clear();
    for (const Vertex candidate : touched_vertices) {
      if (candidate == vertex || types[candidate] != types[vertex]) continue;
      candidates.push_back(compare_vertices(vertex, candidate, workspace.relations[candidate],
                                            unpack_degrees(workspace.shared_counts[candidate]),
                                            direction_index));
    }
    const std::size_t list_size = std::min(options_.max_list_size, candidates.size());
    const auto list_end = candidates.begin() + static_cast<std::ptrdiff_t>(list_size);
    std::partial_sort(candidates.begin(), list_end, candidates.end(), is_nearer);
    std::vector<NearestNeighbour>& list = lists_[direction_index][vertex];
    list.assign(candidates.begin(), list_end);
    if (are_counts_exact) {
      SCHENO_ASSERT(list.empty() || unpack_degrees(workspace.shared_counts[list[0].vertex]) ==
                                        count_shared_neighbours(graph, vertex, list[0].vertex));
      continue;
    }
    // A window may have omitted shared neighbours, so the selected candidates are recounted.
    for (NearestNeighbour& nearest : list) {
      nearest =
          compare_vertices(vertex, nearest.vertex, workspace.relations[nearest.vertex],
                           count_shared_neighbours(graph, vertex, nearest.vertex), direction_index);
    }
    std::sort(list.begin(), list.end(), is_nearer);
  }
  for (const Vertex touched : touched_vertices) workspace.shared_counts[touched] = 0;
  for (const AdjacencyEntry entry : graph.get_neighbours(vertex))
    workspace.relations[entry.get_vertex()] = 0;
}

NearestNeighbour NearestNeighbourIndex::compare_vertices(Vertex vertex, Vertex candidate,
                                                         Relation relation,
                                                         DirectionCounts shared_counts,
                                                         std::size_t direction_index) const {
  DirectionCounts union_sizes{};
  // Twins may be mutually adjacent, so a mutual `relation` counts as a shared neighbour.
  const Vertex mutual_count = count_layers(relation & reverse_relation(relation), kOut);
  for (std::size_t i = 0; i < 2; ++i) {
    shared_counts[i] += mutual_count;
    SCHENO_ASSERT(shared_counts[i] <= std::min(degrees_[vertex][i], degrees_[candidate][i]));
    union_sizes[i] = degrees_[vertex][i] + degrees_[candidate][i] - shared_counts[i];
  }
  NearestNeighbour result{};
  result.vertex = candidate;
  result.directional_similarity =
      compute_jaccard_index(shared_counts[direction_index], union_sizes[direction_index]);
  result.overall_similarity =
      compute_jaccard_index(shared_counts[0] + shared_counts[1], union_sizes[0] + union_sizes[1]);
  result.hamming_distance = union_sizes[direction_index] - shared_counts[direction_index];
  return result;
}

}  // namespace scheno
