#include "core/search/twins/greedy_isolation.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <queue>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {

Noise isolate_low_degree_vertices(const SearchProblem& problem) {
  const Graph& graph = problem.get_graph();
  std::vector<std::uint32_t> degrees(graph.get_vertex_count(), 0);
  std::vector<bool> is_excluded(graph.get_vertex_count(), false);
  std::vector<bool> is_isolated(graph.get_vertex_count(), false);
  for (const Pair edge : graph.get_edges()) {
    ++degrees[edge.from];
    ++degrees[edge.to];
    if (!problem.constraints.can_remove(edge)) is_excluded[edge.from] = is_excluded[edge.to] = true;
  }
  using HeapEntry = std::pair<std::uint32_t, Vertex>;
  std::priority_queue<HeapEntry, std::vector<HeapEntry>, std::greater<>> min_heap;
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex)
    min_heap.emplace(degrees[vertex], vertex);

  for (std::size_t flip_count = 0; !min_heap.empty();) {
    const Vertex vertex = min_heap.top().second;
    min_heap.pop();
    if (is_excluded[vertex]) continue;
    flip_count += degrees[vertex];
    if (flip_count > problem.budget) break;
    is_excluded[vertex] = is_isolated[vertex] = true;
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex)) {
      const Vertex neighbour = entry.get_vertex();
      graph.for_each_edge(vertex, entry, [&](Pair) { --degrees[neighbour]; });
      if (!is_excluded[neighbour]) min_heap.emplace(degrees[neighbour], neighbour);
    }
  }
  Noise noise;
  std::copy_if(graph.get_edges().begin(), graph.get_edges().end(), std::back_inserter(noise),
               [&](Pair edge) { return is_isolated[edge.from] || is_isolated[edge.to]; });
  SCHENO_ASSERT(problem.is_feasible(noise));
  return noise;
}

}  // namespace scheno
