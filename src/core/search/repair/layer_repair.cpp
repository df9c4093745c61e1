#include "core/search/repair/layer_repair.h"

#include <algorithm>
#include <vector>

#include "core/search/repair/frontier_update.h"
#include "core/search/subproblem.h"

namespace scheno {
namespace {

ConstraintOptions extract_layer_options(ConstraintOptions options, Layer layer) {
  for (PairRule* rule : {&options.can_add, &options.can_remove}) {
    if (!rule->allowed_pairs) continue;
    const Graph& pairs = *rule->allowed_pairs;
    rule->allowed_pairs = Graph(pairs.get_vertex_count(), pairs.is_directed(),
                                extract_layer(pairs.get_edges(), layer));
  }
  return options;
}

// The noise of each candidate in `layer`, from the largest rise in score over the one before it.
std::vector<Noise> rank_layer_candidates(const ParetoFrontier& frontier, Layer layer) {
  const std::vector<Candidate>& candidates = frontier.get_candidates();
  std::vector<Noise> results;
  for (const std::size_t index : frontier.rank_by_score_rise()) {
    Noise& noise = results.emplace_back(candidates[index].noise);
    for (Pair& pair : noise) pair = pair.move_to_layer(layer);
  }
  results.emplace_back();
  return results;
}

}  // namespace

// Each candidate is tried with the first candidate of every other layer.
void repair_each_layer(
    const SearchProblem& problem, ParetoFrontier& frontier,
    const std::function<void(const SearchProblem&, ParetoFrontier&)>& repair_layer) {
  const ObservedGraph& graph = problem.get_graph();
  std::vector<std::vector<Noise>> layer_candidates;
  Noise combination;
  for (Layer layer = 0; layer < graph.get_layer_count(); ++layer) {
    const Subproblem subproblem(problem, graph.get_layer(layer).copy_input(),
                                extract_layer_options(problem.constraints.get_options(), layer));
    ParetoFrontier layer_frontier(subproblem.get_problem().model.get_group().log2_order);
    repair_layer(subproblem.get_problem(), layer_frontier);
    layer_candidates.push_back(rank_layer_candidates(layer_frontier, layer));
    combination = compute_symmetric_difference(combination, layer_candidates.back()[0]);
  }
  for (const std::vector<Noise>& candidates : layer_candidates) {
    const Noise others = compute_symmetric_difference(combination, candidates[0]);
    for (const Noise& noise : candidates) {
      if (problem.runtime.is_stop_requested()) return;
      score_and_insert_noise(problem, problem.scorers[0], noise, kNoScore, frontier);
      score_and_insert_noise(problem, problem.scorers[0],
                             compute_symmetric_difference(others, noise), kNoScore, frontier);
    }
  }
}

}  // namespace scheno
