#include "core/inference/count_model.h"

#include <algorithm>
#include <cmath>

namespace scheno {
namespace {

constexpr int kAbundanceIterationCount = 20;
// The prior of an abundance has the weight of so many links of abundance 1.
constexpr double kAbundancePriorWeight = 1;
// The mean number of repeats of a spurious record, so that each repeat halves its probability.
constexpr double kSpuriousMean = 1;
// Structure alone cannot tell noise from a real exception with more certainty.
constexpr double kMaxStructuralOdds = 100;

double compute_geometric_log_probability(double count, double mean) {
  return count * std::log(mean / (1 + mean)) - std::log1p(mean);
}

}  // namespace

CountModel::CountModel(const ObservedGraph& graph)
    : graph_(graph), to_index_(graph.is_directed() ? 1 : 0) {
  if (!graph.has_visit_counts()) return;
  const std::vector<Pair>& edges = graph.get_edges();
  const auto edge_count = static_cast<double>(edges.size());
  for (const Pair edge : edges) overall_mean_ += (graph.get_visit_count(edge) - 1) / edge_count;
  if (overall_mean_ <= 0) return;
  abundances_.fill(std::vector<double>(graph.get_vertex_count(), 1));
  for (int i = 0; i < kAbundanceIterationCount; ++i) update_abundances();
  for (const Pair edge : edges) mean_miss_probability_ += 1 / (1 + compute_mean(edge)) / edge_count;
}

// Both endpoints move at once, so each takes half of its step.
void CountModel::update_abundances() {
  std::array<std::vector<double>, 2> ratio_sums;
  ratio_sums.fill(std::vector<double>(graph_.get_vertex_count(), 0));
  std::array<std::vector<double>, 2> link_counts = ratio_sums;
  for (const Pair edge : graph_.get_edges()) {
    const double ratio = (graph_.get_visit_count(edge) - 1) / compute_mean(edge);
    ratio_sums[0][edge.from] += ratio;
    ratio_sums[to_index_][edge.to] += ratio;
    ++link_counts[0][edge.from];
    ++link_counts[to_index_][edge.to];
  }
  for (std::size_t i = 0; i < 2; ++i) {
    for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
      double& abundance = abundances_[i][vertex];
      abundance *= std::sqrt((ratio_sums[i][vertex] + kAbundancePriorWeight / abundance) /
                             (link_counts[i][vertex] + kAbundancePriorWeight));
    }
  }
}

double CountModel::compute_log_bayes_factor(Pair pair) const {
  if (overall_mean_ <= 0 || graph_.get_unobserved().contains(pair)) return 0;
  const double mean = compute_mean(pair);
  if (!graph_.has_edge(pair)) return -std::log((1 + mean) * mean_miss_probability_);
  const double repeat_count = graph_.get_visit_count(pair) - 1;
  // A real link can be more frequent than its endpoints' abundances predict.
  const double real_mean = std::max({kSpuriousMean, mean, repeat_count});
  return compute_geometric_log_probability(repeat_count, kSpuriousMean) -
         compute_geometric_log_probability(repeat_count, real_mean);
}

double CountModel::update_probability(Pair pair, double probability) const {
  const double factor = std::exp(compute_log_bayes_factor(pair));
  if (factor == 1) return probability;
  const double odds =
      factor * std::min(kMaxStructuralOdds, probability / std::max(0.0, 1 - probability));
  return odds / (1 + odds);
}

}  // namespace scheno
