#include "core/search/repair/orbital_majority.h"

#include <algorithm>
#include <unordered_set>

#include "core/runtime/assertion.h"
#include "core/search/repair/mutable_flip_set.h"

namespace scheno {
namespace {

struct Orbital {
  Noise edges;
  Noise non_edges;
  // False if the enumeration stopped early.
  bool is_complete = true;
};

Orbital enumerate_orbital(const ObservedGraph& graph,
                          Span<const ApproximateAutomorphism*> generators, Pair edge,
                          const OrbitalMajorityOptions& options) {
  Orbital orbital;
  Noise queue{edge};
  std::unordered_set<std::uint64_t> visited_keys{edge.get_key()};
  for (std::size_t i = 0; i < queue.size() && orbital.is_complete; ++i) {
    const Pair pair = queue[i];
    (graph.has_edge(pair) ? orbital.edges : orbital.non_edges).push_back(pair);
    orbital.is_complete = orbital.non_edges.size() <
                          options.non_edge_ratio * orbital.edges.size() + options.non_edge_slack;
    for (const ApproximateAutomorphism* generator : generators) {
      const Pair image = graph.normalise_pair(generator->images[pair.from],
                                              generator->images[pair.to], pair.layer);
      if (visited_keys.insert(image.get_key()).second) queue.push_back(image);
    }
  }
  return orbital;
}

// Inserts all of `pairs` into `flips` or, if one is present or forbidden, none.
bool try_insert_pairs(MutableFlipSet& flips, const Noise& pairs) {
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (!flips.contains(pairs[i]) && flips.can_flip(pairs[i])) {
      flips.flip_pair(pairs[i]);
      continue;
    }
    while (i > 0) flips.flip_pair(pairs[--i]);
    return false;
  }
  return true;
}

}  // namespace

std::optional<OrbitalMajorityResults> compute_orbital_majority(
    const SearchProblem& problem, Span<const ApproximateAutomorphism*> generators,
    const OrbitalMajorityOptions& options) {
  OrbitalMajorityResults results;
  MutableFlipSet flips(problem);
  std::unordered_set<std::uint64_t> decided_keys;
  // Returns whether `pair` was marked before.
  const auto mark_decided = [&](Pair pair) { return !decided_keys.insert(pair.get_key()).second; };
  for (const ApproximateAutomorphism* generator : generators) {
    for (const Pair edge : generator->violated_edges) {
      if (decided_keys.count(edge.get_key()) != 0) continue;
      auto [edges, non_edges, is_complete] =
          enumerate_orbital(problem.get_graph(), generators, edge, options);
      edges.erase(std::remove_if(edges.begin(), edges.end(), mark_decided), edges.end());
      const std::size_t addition_count = problem.get_graph().count_observed(non_edges);
      const bool has_edge_majority = is_complete && addition_count < edges.size();
      const bool is_flipped =
          try_insert_pairs(flips, has_edge_majority ? non_edges : edges) ||
          (is_complete && try_insert_pairs(flips, has_edge_majority ? edges : non_edges));
      if (!is_flipped || flips.get_flip_count() > problem.budget ||
          problem.runtime.is_stop_requested()) {
        return std::nullopt;
      }
      if (addition_count == edges.size()) {
        edges.insert(edges.end(), non_edges.begin(), non_edges.end());
        std::sort(edges.begin(), edges.end());
        results.tied_orbitals.push_back(std::move(edges));
      }
    }
  }
  results.noise = flips.get_noise();
  SCHENO_ASSERT(problem.is_feasible(results.noise));
  return results;
}

}  // namespace scheno
