#include "core/score/noise_model.h"

#include <cmath>

namespace scheno {

FlipCount count_flips(const ObservedGraph& graph, Span<Pair> noise) {
  FlipCount flips;
  for (const Pair pair : noise) ++(graph.has_edge(pair) ? flips.removed : flips.added);
  flips.added -= static_cast<std::int64_t>(graph.get_unobserved().count_contained(noise));
  return flips;
}

NoiseModel::NoiseModel(NoiseRates rates)
    : rates_(rates),
      addition_cost_(std::log2((1 - rates.spurious) / rates.missing)),
      removal_cost_(std::log2((1 - rates.missing) / rates.spurious)) {}

double NoiseModel::compute_log2_no_noise_probability(const ObservedGraph& graph) const {
  const auto edge_count = static_cast<double>(graph.get_edges().size());
  const double pair_count = graph.count_observed_pairs();
  const long double edge_term = edge_count * std::log2(1 - rates_.missing);
  return static_cast<double>(edge_term +
                             (pair_count - edge_count) * std::log2(1 - rates_.spurious));
}

}  // namespace scheno
