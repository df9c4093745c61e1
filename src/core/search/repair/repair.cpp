#include "core/search/repair/repair.h"

#include <algorithm>

#include "core/search/repair/degree_histogram.h"
#include "core/search/repair/layer_repair.h"

namespace scheno {
namespace {

// `graph` has one layer.
bool has_concentrated_degrees(const Graph& graph, const RepairOptions& options) {
  return !graph.get_edges().empty() &&
         std::min(compute_degree_concentration(graph, kOut),
                  compute_degree_concentration(graph, kIn)) > options.min_degree_concentration;
}

// For a graph of one layer. Returns whether the repair is complete.
bool repair_degrees(const SearchProblem& problem, ParetoFrontier& frontier,
                    const RepairOptions& options) {
  if (!has_concentrated_degrees(problem.get_graph(), options)) return false;
  if (run_multi_start_descent(problem, frontier, options.multi_start_descent)) return true;
  run_degree_beam_search(problem, frontier, options.beam_search);
  return false;
}

}  // namespace

void repair_global_symmetry(const SearchProblem& problem, ParetoFrontier& frontier,
                            const RepairOptions& options) {
  const ObservedGraph& graph = problem.get_graph();
  if (!problem.can_change_graph() || graph.get_edges().empty()) return;
  const auto repair_automorphisms = [&](VertexSimilarity::FeatureSet feature_set) {
    const VertexSimilarity similarity(problem.model, feature_set, options.similarity);
    repair_approximate_automorphisms(problem, similarity, frontier, options.automorphism_repair);
  };
  bool is_nearly_regular = false;
  for (Layer layer = 0; layer < graph.get_layer_count(); ++layer)
    is_nearly_regular =
        is_nearly_regular || has_concentrated_degrees(graph.get_layer(layer), options);
  if (is_nearly_regular) {
    if (graph.get_layer_count() > 1) {
      repair_each_layer(problem, frontier,
                        [&](const SearchProblem& layer_problem, ParetoFrontier& layer_frontier) {
                          repair_degrees(layer_problem, layer_frontier, options);
                        });
    } else if (repair_degrees(problem, frontier, options)) {
      return;
    }
    if (VertexSimilarity::can_count_cycles(graph, options.similarity)) {
      repair_automorphisms(VertexSimilarity::FeatureSet::kCycles);
    }
  }
  repair_automorphisms(VertexSimilarity::FeatureSet::kDegrees);
}

}  // namespace scheno
