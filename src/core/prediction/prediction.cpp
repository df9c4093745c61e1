#include "core/prediction/prediction.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "core/inference/mutual_problem.h"
#include "core/prediction/trait_model.h"

namespace scheno {
namespace {

// Some of the requested pairs, for one model.
struct PairBatch {
  std::vector<Pair> pairs;
  std::vector<std::size_t> rows;

  void store_log_odds(const std::vector<float>& values, std::vector<float>& log_odds) const {
    for (std::size_t i = 0; i < rows.size(); ++i) log_odds[rows[i]] = values[i];
  }
};

// Indexes the batches after those of the TraitModel at each end.
constexpr std::size_t kKnownVertices = 2;

// Whether `vertex` is new, or has no observed pair.
bool is_unknown_vertex(const LinkMatrix& matrix, Vertex vertex) {
  return vertex >= matrix.get_vertex_count() ||
         !(matrix.is_line_observed(0, vertex) || matrix.is_line_observed(1, vertex));
}

std::array<PairBatch, 3> assign_batches(const LinkMatrix& matrix, Layer layer, Span<Pair> pairs) {
  std::array<PairBatch, 3> batches;
  for (std::size_t row = 0; row < pairs.size(); ++row) {
    if (pairs[row].layer != layer) continue;
    Pair pair = matrix.orient_pair(pairs[row].move_to_layer(0));
    if (!matrix.is_admissible(pair)) continue;
    std::size_t index = kKnownVertices;
    if (is_unknown_vertex(matrix, pair.from) || is_unknown_vertex(matrix, pair.to)) {
      const bool is_to_new = pair.to >= matrix.get_vertex_count();
      index = is_to_new || !is_unknown_vertex(matrix, pair.from) ? 1 : 0;
      if (matrix.is_symmetric() && std::exchange(index, 0) == 1) pair = pair.reverse_direction();
    }
    batches[index].pairs.push_back(pair);
    batches[index].rows.push_back(row);
  }
  return batches;
}

void predict_layer(const ObservedGraph& graph, Layer layer, const PredictionInput& input,
                   const RoleOdds& roles, Span<Pair> pairs, Runtime& runtime,
                   PredictionResults& results) {
  std::optional<ObservedGraph> undirected_graph;
  if (is_mutual(graph.get_layer(layer)))
    undirected_graph.emplace(make_undirected_input(graph.get_layer(layer)));
  const LinkMatrix matrix(undirected_graph ? *undirected_graph : graph.get_layer(layer));
  const std::array<PairBatch, 3> batches = assign_batches(matrix, layer, pairs);
  const std::size_t first_trait = layer * input.traits.size();

  const End end_count = matrix.is_symmetric() ? 1 : 2;
  for (End end = 0; end < end_count; ++end) {
    if (batches[end].pairs.empty() && input.traits.empty()) continue;
    const TraitModel model(matrix, input.traits, end, runtime);
    batches[end].store_log_odds(model.predict_log_odds(batches[end].pairs, runtime),
                                results.log_odds);
    for (std::size_t i = 0; i < input.traits.size(); ++i)
      results.new_vertex_bits[first_trait + i] +=
          model.get_saved_bits()[i] / static_cast<double>(end_count);
  }
  const PairBatch& batch = batches[kKnownVertices];
  if (batch.pairs.empty() && input.traits.empty()) return;
  const LinkStack stack(graph, layer, matrix, input, roles, runtime);
  batch.store_log_odds(stack.predict_log_odds(batch.pairs, runtime), results.log_odds);
  for (std::size_t i = 0; i < input.traits.size(); ++i)
    results.known_vertex_bits[first_trait + i] = stack.get_saved_bits()[i];
}

}  // namespace

PredictionResults predict_links(const ObservedGraph& graph, const PredictionInput& input,
                                Span<Pair> pairs, Runtime& runtime) {
  PredictionResults results;
  results.log_odds.assign(pairs.size(), -std::numeric_limits<float>::infinity());
  results.known_vertex_bits.assign(graph.get_layer_count() * input.traits.size(), 0);
  results.new_vertex_bits = results.known_vertex_bits;
  const RoleOdds roles(graph, input.samples);
  for (Layer layer = 0; layer < graph.get_layer_count(); ++layer) {
    if (!graph.get_layer(layer).get_edges().empty())
      predict_layer(graph, layer, input, roles, pairs, runtime, results);
  }
  return results;
}

}  // namespace scheno
