#include "core/kernels/collection.h"

#include <algorithm>
#include <limits>

#include "core/runtime/assertion.h"

namespace scheno {

std::vector<Label> compute_degree_labels(const Graph& graph) {
  std::vector<Label> degrees(graph.get_vertex_count(), 0);
  for (const Pair edge : graph.get_edges()) {
    ++degrees[edge.from];
    ++degrees[edge.to];
  }
  return degrees;
}

std::vector<double> compute_edge_lengths(const Graph& graph, Span<Pair> pairs,
                                         Span<double> pair_lengths) {
  const std::vector<Pair>& edges = graph.get_edges();
  std::vector<double> edge_lengths(edges.size(), std::numeric_limits<double>::infinity());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (pairs[i].from == pairs[i].to) continue;
    const Pair pair = graph.normalise_pair(pairs[i].from, pairs[i].to);
    const auto edge = std::lower_bound(edges.begin(), edges.end(), pair);
    SCHENO_ASSERT(edge != edges.end() && *edge == pair);
    double& length = edge_lengths[static_cast<std::size_t>(edge - edges.begin())];
    length = std::min(length, pair_lengths[i]);
  }
  return edge_lengths;
}

}  // namespace scheno
