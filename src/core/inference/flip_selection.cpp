#include "core/inference/flip_selection.h"

#include <algorithm>

#include "core/constraints/protected_edge_counter.h"

namespace scheno {

std::vector<ProbableFlip> select_feasible_flips(const SearchProblem& problem,
                                                std::vector<ProbableFlip> candidates,
                                                Span<LayerFlipRules> rules) {
  const ObservedGraph& graph = problem.get_graph();
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](ProbableFlip a, ProbableFlip b) { return a.probability > b.probability; });
  ProtectedEdgeCounter protected_edges(problem.constraints);
  const auto is_allowed = [&](Pair pair) {
    if (!problem.constraints.can_flip(pair)) return false;
    if (graph.has_edge(pair))
      return rules[pair.layer].allows_removals && !protected_edges.is_last_protected_edge(pair);
    return graph.get_unobserved().contains(pair) ? rules[pair.layer].allows_fills
                                                 : rules[pair.layer].allows_additions;
  };
  std::vector<ProbableFlip> flips;
  const auto add_flip = [&](Pair pair, double probability) {
    if (graph.has_edge(pair)) protected_edges.update_counts(pair, /*is_removed=*/true);
    flips.push_back({pair, probability});
  };
  for (const auto [pair, probability] : candidates) {
    const bool is_mutual = rules[pair.layer].is_mutual;
    if (!is_allowed(pair) || (is_mutual && !is_allowed(pair.reverse_direction()))) continue;
    add_flip(pair, probability);
    if (is_mutual) add_flip(pair.reverse_direction(), probability);
  }
  std::sort(flips.begin(), flips.end(),
            [](ProbableFlip a, ProbableFlip b) { return a.pair < b.pair; });
  return flips;
}

}  // namespace scheno
