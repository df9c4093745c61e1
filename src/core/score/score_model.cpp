#include "core/score/score_model.h"

#include <map>
#include <utility>

#include "core/graph/log2_factorial.h"

namespace scheno {

ScoreModel::ScoreModel(const ObservedGraph& graph, NoiseModel noise_model,
                       AutomorphismEngine engine, const Runtime& runtime)
    : graph_(graph), noise_model_(noise_model), engine_(std::move(engine)), runtime_(runtime) {
  ColouredGraph coloured_graph(graph, graph.get_types());
  group_ = make_counter().compute_group(coloured_graph);
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    if (graph.get_degree(vertex) == 0) ++isolated_vertex_count_;
  }
}

ScoreTerms ScoreModel::compute_empty_schema_terms() const {
  ScoreTerms terms;
  std::map<Vertex, std::size_t> type_sizes;
  for (const Vertex type : graph_.get_types()) ++type_sizes[type];
  for (const auto& [type, size] : type_sizes) terms.log2_aut += compute_log2_factorial(size);
  terms.log2_stabiliser = group_.log2_order;
  terms.flips.removed = static_cast<std::int64_t>(graph_.get_edges().size());
  terms.noise_cost = noise_model_.compute_cost(terms.flips);
  terms.isolated_vertex_count = graph_.get_vertex_count();
  return terms;
}

const GroupFactorisation& ScoreModel::get_factorisation() const {
  const std::lock_guard<std::mutex> lock(factorisation_mutex_);
  if (!factorisation_) {
    AutomorphismCounter counter = make_counter();
    factorisation_.emplace(graph_, group_.orbits, counter);
  }
  return *factorisation_;
}

}  // namespace scheno
