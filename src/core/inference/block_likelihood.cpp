#include "core/inference/block_likelihood.h"

#include <algorithm>
#include <cmath>

#include "core/graph/log2_factorial.h"
#include "core/runtime/distributions.h"

namespace scheno {
namespace {

// A state with a lower relative weight does not change a sum in double precision.
constexpr double kMinLogWeight = -40;

}  // namespace

IrregularLikelihood::IrregularLikelihood(double density_shape)
    : density_shape_(density_shape),
      log_normaliser_(get_log_gamma(0) + compute_log_factorial(kSecondDensityShape - 1) -
                      get_log_gamma(kSecondDensityShape)) {}

double IrregularLikelihood::get_log_gamma(std::int64_t count) const {
  const auto index = static_cast<std::size_t>(count);
  if (index < log_gammas_.size() && log_gammas_[index] != 0) return log_gammas_[index];
  const double value = compute_log_gamma(static_cast<double>(count) + density_shape_);
  if (index < log_gammas_.size()) log_gammas_[index] = value;
  return value;
}

double IrregularLikelihood::compute_log_likelihood(BlockCounts block) const {
  return get_log_gamma(block.edge_count) +
         compute_log_factorial(static_cast<std::size_t>(block.pair_count - block.edge_count +
                                                        kSecondDensityShape - 1)) -
         get_log_gamma(block.pair_count + kSecondDensityShape) - log_normaliser_;
}

BlockLikelihood::BlockLikelihood(const LayerParameters& parameters)
    : irregular_likelihood_(parameters.density_shape),
      empty_edge_term_(std::log(parameters.rates.spurious) -
                       std::log1p(-parameters.rates.spurious)),
      empty_pair_term_(std::log1p(-parameters.rates.spurious)),
      full_edge_term_(std::log1p(-parameters.rates.missing) - std::log(parameters.rates.missing)),
      full_pair_term_(std::log(parameters.rates.missing)) {
  for (std::size_t kind = 0; kind < 2; ++kind) {
    for (std::size_t state = 0; state < 3; ++state)
      log_weights_[kind][state] = std::log(parameters.state_weights[kind][state]);
  }
}

StateValues BlockLikelihood::compute_log_terms(BlockCounts block) const {
  const auto edges = static_cast<double>(block.edge_count);
  const auto pairs = static_cast<double>(block.pair_count);
  const double baseline = compute_empty_log_likelihood(edges, pairs);
  StateValues terms = log_weights_[block.is_inner ? 1 : 0];
  terms[kFullBlock] += edges * full_edge_term_ + pairs * full_pair_term_ - baseline;
  terms[kIrregularBlock] += irregular_likelihood_.compute_log_likelihood(block) - baseline;
  return terms;
}

double BlockLikelihood::compute_log_ratio(BlockCounts block) const {
  if (block.pair_count == 0) return 0;
  const auto [a, b, c] = compute_log_terms(block);
  // Sorts without branches, which would be unpredictable.
  const double max_term = std::max(std::max(a, b), c);
  const double middle_term = std::max(std::min(a, b), std::min(std::max(a, b), c));
  const double min_term = std::min(std::min(a, b), c);
  if (middle_term < max_term + kMinLogWeight) return max_term;
  return max_term + std::log(1 + std::exp(middle_term - max_term) +
                             std::exp(std::max(kMinLogWeight, min_term - max_term)));
}

StateValues BlockLikelihood::compute_state_probabilities(BlockCounts block) const {
  StateValues terms = compute_log_terms(block);
  const double max_term = std::max(std::max(terms[0], terms[1]), terms[2]);
  for (double& term : terms) term = std::exp(std::max(kMinLogWeight, term - max_term));
  const double total = terms[0] + terms[1] + terms[2];
  for (double& term : terms) term /= total;
  return terms;
}

}  // namespace scheno
