#include "core/models/edge_swaps.h"

#include <unordered_set>
#include <utility>

namespace scheno {

std::vector<Pair> swap_edges(std::vector<Pair> edges, bool is_directed,
                             const UnobservedPairs& unobserved, std::uint64_t attempt_count,
                             RandomStream random, const Runtime& runtime) {
  const auto get_key = [&](Pair pair) {
    return (is_directed || pair.from < pair.to ? pair : pair.reverse_direction()).get_key();
  };
  std::unordered_set<std::uint64_t> keys(2 * edges.size());
  for (const Pair edge : edges) keys.insert(get_key(edge));
  const auto is_free = [&](Pair pair) {
    return pair.from != pair.to && keys.count(get_key(pair)) == 0 && !unobserved.contains(pair);
  };
  const auto replace_edge = [&](Pair& edge, Pair pair) {
    auto node = keys.extract(get_key(edge));
    node.value() = get_key(pair);
    keys.insert(std::move(node));
    edge = pair;
  };
  for (std::uint64_t attempt = 0; attempt < attempt_count && edges.size() > 1; ++attempt) {
    runtime.throw_if_aborted();
    Pair& first = edges[random.sample_index(edges.size())];
    Pair& second = edges[random.sample_index(edges.size())];
    if (!is_directed && random.sample_uniform() < 0.5) second = second.reverse_direction();
    const Pair new_first(first.from, second.to);
    const Pair new_second(second.from, first.to);
    if (!is_free(new_first) || !is_free(new_second)) continue;
    replace_edge(first, new_first);
    replace_edge(second, new_second);
  }
  return edges;
}

}  // namespace scheno
