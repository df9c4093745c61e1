#include "core/graph/trophic_levels.h"

#include <algorithm>

namespace scheno {

std::vector<double> compute_trophic_levels(Vertex vertex_count, Span<Pair> arcs,
                                           const TrophicLevelOptions& options) {
  std::vector<Vertex> in_degrees(vertex_count, 0);
  for (const Pair arc : arcs) ++in_degrees[arc.to];
  std::vector<double> levels(vertex_count, 1);
  std::vector<double> sums;
  for (std::size_t iteration = 0; iteration < options.max_iteration_count; ++iteration) {
    sums.assign(vertex_count, 0);
    for (const Pair arc : arcs) sums[arc.to] += levels[arc.from];
    double max_increase = 0;
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      const double level = 1 + sums[vertex] / std::max(in_degrees[vertex], Vertex{1});
      max_increase = std::max(max_increase, level - levels[vertex]);
      levels[vertex] = level;
    }
    if (max_increase < options.tolerance) break;
  }
  return levels;
}

}  // namespace scheno
