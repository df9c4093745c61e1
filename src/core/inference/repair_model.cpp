#include "core/inference/repair_model.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/graph/disjoint_sets.h"
#include "core/inference/description_length.h"
#include "core/search/repair/repair.h"
#include "core/search/search.h"
#include "core/symmetry/twins.h"

namespace scheno {
namespace {

std::vector<Noise> find_repair_candidates(SearchProblem problem,
                                          const RepairModelOptions& options) {
  const auto edge_count = static_cast<double>(problem.get_graph().get_edges().size());
  problem.budget = std::max(options.min_budget,
                            static_cast<std::size_t>(std::ceil(options.budget_share * edge_count)));
  problem.effort = std::min(problem.effort, options.max_effort);
  ParetoFrontier frontier(problem.scorers[0].compute_score({}));
  repair_global_symmetry(problem, frontier);

  std::vector<Noise> results;
  for (const std::size_t index : frontier.rank_by_score_rise()) {
    if (results.size() < options.max_candidate_count)
      results.push_back(frontier.get_candidates()[index].noise);
  }
  return results;
}

// The score prefers several small copies to one large graph, such as two rings to one, but the code
// does not. Exchanges the heads of added edges so that the schema's components join in a cycle.
Noise join_components(const Graph& graph, Noise noise) {
  DisjointSets components(graph.get_vertex_count());
  for (const Pair edge : compute_symmetric_difference(graph.get_edges(), noise))
    components.unite_sets(edge.from, edge.to);
  Pair* first = nullptr;
  for (Pair& pair : noise) {
    if (graph.has_edge(pair)) continue;
    if (first == nullptr) first = &pair;
    if (components.find_representative(pair.from) == components.find_representative(first->from))
      continue;
    components.unite_sets(pair.from, first->from);
    const Pair first_pair = *first;
    *first = {first_pair.from, pair.to, first_pair.layer};
    pair = {pair.from, first_pair.to, pair.layer};
  }
  normalise_pairs(graph, noise);
  return noise;
}

}  // namespace

RepairModel find_repair_model(const SearchProblem& problem, const RoleModel& model,
                              const Noise& start, const RepairModelOptions& options) {
  const ObservedGraph& graph = problem.get_graph();
  std::vector<Noise> candidates = find_repair_candidates(problem, options);
  for (std::size_t i = candidates.size(); i-- > 0;) {
    Noise joined = join_components(graph, candidates[i]);
    if (joined != candidates[i] && problem.constraints.is_feasible(joined))
      candidates.push_back(std::move(joined));
  }
  if (!start.empty()) candidates.push_back(start);
  std::vector<double> code_lengths(candidates.size());
  problem.runtime.parallel_for(candidates.size(), [&](std::size_t i, int) {
    const Graph schema = build_schema(graph, candidates[i]);
    ColouredGraph coloured_schema(schema, graph.get_types());
    code_lengths[i] = compute_symmetry_code_length(
        model, schema, problem.model.make_counter().compute_group(coloured_schema));
    for (const LayerModel& layer : model.get_layers())
      code_lengths[i] += compute_noise_code_length(model, layer, candidates[i]);
  });
  RepairModel result;
  if (candidates.empty()) return result;
  const auto best = static_cast<std::size_t>(
      std::min_element(code_lengths.begin(), code_lengths.end()) - code_lengths.begin());
  result.noise = std::move(candidates[best]);
  result.code_length = code_lengths[best];
  return result;
}

RepairModel find_fill_model(SearchProblem problem, const RoleModel& model,
                            const RepairModelOptions& options) {
  const ObservedGraph& graph = problem.get_graph();
  problem.budget = 0;
  problem.effort = std::min(problem.effort, options.max_effort) * options.fill_effort;
  RepairModel result;
  const std::vector<Vertex>& vertices = model.get_linked_vertices();
  const auto is_linked = [&](Vertex vertex) {
    return std::binary_search(vertices.begin(), vertices.end(), vertex);
  };
  const SearchResults search = run_search(problem, {});
  for (const Pair pair : search.frontier.get_best_within(0).noise) {
    if (is_linked(pair.from) && is_linked(pair.to)) result.noise.push_back(pair);
  }
  if (result.noise.empty()) return result;
  const Graph schema = build_schema(graph, result.noise);
  ColouredGraph coloured_schema(schema, graph.get_types());
  result.code_length = std::min(
      compute_twin_code_length(model, schema, find_twin_representatives(schema, graph.get_types())),
      compute_symmetry_code_length(model, schema,
                                   problem.model.make_counter().compute_group(coloured_schema)));
  return result;
}

// The share is that of `noise` in the flip's orbit. Two flips are taken to be in one orbit if their
// orbits have one size, and their endpoints are in the same orbits.
std::vector<double> compute_repair_shares(const SearchProblem& problem, const Noise& noise) {
  const AutomorphismGroup& group = problem.model.get_group();
  const auto compute_orbit_size = [&](const Noise& pairs) {
    return std::round(
        std::exp2(group.log2_order - problem.scorers[0].compute_terms(pairs).log2_stabiliser));
  };
  std::vector<double> shares(noise.size(), 1);
  if (problem.get_graph().count_observed(noise) < noise.size() || compute_orbit_size(noise) == 1)
    return shares;
  std::vector<std::pair<Pair, double>> orbits;
  std::map<std::pair<Pair, double>, double> flip_counts;
  for (const Pair pair : noise) {
    orbits.emplace_back(problem.get_graph().normalise_pair(group.orbits[pair.from],
                                                           group.orbits[pair.to], pair.layer),
                        compute_orbit_size({pair}));
    ++flip_counts[orbits.back()];
  }
  std::transform(orbits.begin(), orbits.end(), shares.begin(), [&](const auto& orbit) {
    return std::min(1.0, flip_counts[orbit] / orbit.second);
  });
  return shares;
}

}  // namespace scheno
