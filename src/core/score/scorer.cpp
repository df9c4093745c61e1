#include "core/score/scorer.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/runtime/assertion.h"
#include "core/symmetry/flip_marks.h"

namespace scheno {
namespace {

// Test builds recompute the group orders if the vertices, adjacency entries and flips number at
// most this in total. That costs about 1% of the test suite's CPU time.
constexpr std::size_t kMaxRecomputedGraphSize = 20'000;

// A group order is 1 or at least 2, so a logarithm below 0.5 is rounding error.
double round_log2_order(double log2_order) { return log2_order < 0.5 ? 0 : log2_order; }

}  // namespace

Scorer::Scorer(const ScoreModel& model)
    : model_(model),
      schema_(model.get_graph()),
      hash_refiner_(schema_, model.get_graph().get_types()),
      counter_(model.make_counter()) {}

ScoreTerms Scorer::compute_terms(Span<Pair> noise) {
  ScoreTerms terms = *evaluate_noise(noise, kNoScore);
  terms.isolated_vertex_count = model_.get_isolated_vertex_count();
  for (const Vertex vertex : schema_.get_touched_vertices()) {
    if (schema_.get_packed_degrees(vertex) == 0) ++terms.isolated_vertex_count;
    if (model_.get_graph().get_degree(vertex) == 0) --terms.isolated_vertex_count;
  }
  SCHENO_ASSERT(matches_recomputed_orders(terms));
  return terms;
}

double Scorer::compute_score(Span<Pair> noise, double min_score) {
  const std::optional<ScoreTerms> terms = evaluate_noise(noise, min_score - kScoreTolerance);
  return terms ? terms->get_score() : kNoScore;
}

std::optional<ScoreTerms> Scorer::evaluate_noise(Span<Pair> noise, double min_score) {
  model_.get_runtime().throw_if_aborted();
  schema_.set_noise(noise);
  ScoreTerms terms;
  if (noise.empty()) {
    terms.log2_aut = terms.log2_stabiliser = model_.get_group().log2_order;
    return terms;
  }
  terms.flips.removed = static_cast<std::int64_t>(schema_.get_removed_count());
  terms.fill_count = noise.size() - select_flips(noise).size();
  terms.flips.added =
      static_cast<std::int64_t>(noise.size() - terms.fill_count) - terms.flips.removed;
  terms.noise_cost = model_.get_noise_model().compute_cost(terms.flips);

  // The log2_aut at which the score equals `min_score`, given the terms computed so far.
  const auto compute_min_log2_aut = [&] {
    return (min_score + terms.noise_cost + terms.log2_stabiliser) / 2;
  };
  const double log2_bound = hash_refiner_.initialise_cells();
  if (log2_bound < compute_min_log2_aut()) return std::nullopt;
  // If the stabiliser can decide the comparison with `min_score`, it is computed first, which
  // raises the minimum. Otherwise it is computed last, and not at all for a rigid schema.
  const bool is_stabiliser_first =
      min_score > kNoScore && terms.fill_count == 0 &&
      log2_bound - model_.get_group().log2_order / 2 < compute_min_log2_aut();
  if (is_stabiliser_first && log2_bound > 0) terms.log2_stabiliser = compute_log2_stabiliser();
  if (hash_refiner_.refine_cells(compute_min_log2_aut()) < compute_min_log2_aut())
    return std::nullopt;

  terms.log2_aut = hash_refiner_.get_log2_twin_order();
  if (hash_refiner_.has_residual_graph()) {
    hash_refiner_.write_residual_graph(residual_graph_);
    terms.log2_aut += counter_.compute_log2_order(residual_graph_);
  }
  if (terms.log2_aut < compute_min_log2_aut()) return std::nullopt;
  if (!is_stabiliser_first && terms.log2_aut > 0) {
    terms.log2_stabiliser = terms.fill_count == 0 ? compute_log2_stabiliser()
                                                  : compute_log2_filled_stabiliser(terms.log2_aut);
  }
  terms.log2_stabiliser = std::min(terms.log2_stabiliser, terms.log2_aut);
  return terms;
}

Span<Pair> Scorer::select_flips(Span<Pair> noise) {
  const UnobservedPairs& unobserved = model_.get_graph().get_unobserved();
  if (unobserved.is_empty()) return noise;
  flips_.clear();
  std::copy_if(noise.begin(), noise.end(), std::back_inserter(flips_),
               [&](Pair pair) { return !unobserved.contains(pair); });
  return flips_;
}

// Fills change the graph's own group, so this counts within the schema's.
double Scorer::compute_log2_filled_stabiliser(double log2_aut) {
  if (flips_.empty()) return log2_aut;
  const double log2_twin_order = hash_refiner_.write_residual_graph(residual_graph_, flips_);
  return round_log2_order(log2_twin_order + counter_.compute_log2_order(residual_graph_));
}

double Scorer::compute_log2_stabiliser() {
  if (model_.get_group().log2_order == 0) return 0;
  if (!stabiliser_counter_)
    stabiliser_counter_.emplace(model_.get_graph(), model_.get_factorisation(), counter_);
  return round_log2_order(stabiliser_counter_->compute_log2_order(schema_.get_noise()));
}

// Recomputes both orders on whole graphs, without the hash refiner, the factorisation or its cache.
bool Scorer::matches_recomputed_orders(const ScoreTerms& terms) {
  const ObservedGraph& graph = model_.get_graph();
  const Span<Pair> noise = schema_.get_noise();
  const std::size_t graph_size =
      graph.get_vertex_count() + graph.get_all_entries().size() + noise.size();
  if (!model_.is_exact() || graph_size > kMaxRecomputedGraphSize) return true;
  const Graph schema = build_schema(graph, noise);
  const auto has_log2_order = [&](Span<Pair> flips, double log2_order) {
    std::vector<LabelledEdge> edges;
    for (const Pair edge : schema.get_edges())
      edges.push_back({edge.from, edge.to, schema.get_edge_relation(edge.layer)});
    ColouredGraph coloured_graph;
    coloured_graph.colours.assign(graph.get_types().begin(), graph.get_types().end());
    assign_with_flips(
        graph, flips, [](Vertex vertex) { return vertex; }, edges, coloured_graph);
    return std::abs(counter_.compute_log2_order(coloured_graph) - log2_order) <=
           kScoreTolerance * (1 + log2_order);
  };
  return has_log2_order({}, terms.log2_aut) &&
         has_log2_order(select_flips(noise), terms.log2_stabiliser);
}

}  // namespace scheno
