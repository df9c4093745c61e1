#include "core/inference/parameter_sampler.h"

#include <cmath>
#include <vector>

#include "core/runtime/distributions.h"

namespace scheno {
namespace {

// The sufficient statistics of sampled block states.
struct StateStatistics {
  // Indexed by whether a block is inner.
  std::array<StateValues, 2> block_counts{};
  StateValues edge_counts{};
  StateValues pair_counts{};
  std::vector<std::pair<BlockCounts, double>> irregular_blocks;
};

StateStatistics sample_block_states(LayerState& state, RandomStream& random) {
  StateStatistics statistics;
  state.visit_blocks([&](BlockCounts block, std::int64_t block_count) {
    const StateValues probabilities = state.get_likelihood().compute_state_probabilities(block);
    std::array<std::int64_t, 3> counts{};
    counts[kEmptyBlock] = sample_binomial(random, block_count, probabilities[kEmptyBlock]);
    block_count -= counts[kEmptyBlock];
    counts[kFullBlock] = sample_binomial(
        random, block_count,
        probabilities[kFullBlock] / (probabilities[kFullBlock] + probabilities[kIrregularBlock]));
    counts[kIrregularBlock] = block_count - counts[kFullBlock];
    for (std::size_t i = 0; i < counts.size(); ++i) {
      statistics.block_counts[block.is_inner ? 1 : 0][i] += static_cast<double>(counts[i]);
      statistics.edge_counts[i] += static_cast<double>(counts[i] * block.edge_count);
      statistics.pair_counts[i] += static_cast<double>(counts[i] * block.pair_count);
    }
    if (counts[kIrregularBlock] > 0)
      statistics.irregular_blocks.emplace_back(block, static_cast<double>(counts[kIrregularBlock]));
  });
  return statistics;
}

// Random-walk Metropolis steps on the logarithm of `value`. `compute_log_density` is the density of
// that logarithm as a function of `value`, and `observation_count` is about its precision.
template <typename LogDensity>
void run_metropolis_steps(double& value, double observation_count,
                          const LogDensity& compute_log_density, RandomStream& random,
                          const ParameterSamplerOptions& options) {
  const double step = options.metropolis_step_scale / std::sqrt(observation_count + 1);
  double log_density = compute_log_density(value);
  for (int i = 0; i < options.metropolis_step_count; ++i) {
    const double proposal = value * std::exp(step * sample_normal(random));
    const double proposal_log_density = compute_log_density(proposal);
    if (random.sample_uniform() < std::exp(proposal_log_density - log_density)) {
      value = proposal;
      log_density = proposal_log_density;
    }
  }
}

// Proposes from the likelihood, which suits a flat prior, and then makes local steps.
template <typename Prior>
void resample_rate(double& rate, double flip_count, double pair_count, const Prior& compute_prior,
                   RandomStream& random, const ParameterSamplerOptions& options) {
  const double proposal = sample_beta(random, 1 + flip_count, 1 + pair_count - flip_count);
  if (random.sample_uniform() * compute_prior(rate) < compute_prior(proposal)) rate = proposal;
  const auto compute_log_density = [&](double value) {
    return value >= 1 ? -HUGE_VAL
                      : (1 + flip_count) * std::log(value) +
                            (pair_count - flip_count) * std::log1p(-value) +
                            std::log(compute_prior(value));
  };
  run_metropolis_steps(rate, flip_count, compute_log_density, random, options);
}

// A proposal for the missing rate. It is uniform or, as often, follows the likelihood that the
// irregular blocks would have if they were full.
class MissingRateProposal {
 public:
  explicit MissingRateProposal(double max_rate) : max_rate_(max_rate) {}

  void add_blocks(const BlockLikelihood& likelihood, BlockCounts block, double block_count) {
    if (block.edge_count == 0) return;
    const double weight =
        block_count * likelihood.compute_state_probabilities(block)[kIrregularBlock];
    shapes_[0] += weight * static_cast<double>(block.pair_count - block.edge_count);
    shapes_[1] += weight * static_cast<double>(block.edge_count);
  }

  double sample_rate(RandomStream& random) const {
    return random.sample_uniform() < 0.5 ? max_rate_ * (1 - random.sample_uniform())
                                         : sample_beta(random, shapes_[0], shapes_[1]);
  }

  double compute_density(double rate) const {
    const auto [a, b] = shapes_;
    const double log_beta = compute_log_gamma(a) + compute_log_gamma(b) - compute_log_gamma(a + b);
    return (1 / max_rate_ +
            std::exp((a - 1) * std::log(rate) + (b - 1) * std::log1p(-rate) - log_beta)) /
           2;
  }

 private:
  double max_rate_;
  std::array<double, 2> shapes_ = {1, 1};
};

// Blocks of one density can be full at a high missing rate, or irregular. The Gibbs update cannot
// pass from one explanation to the other, so this proposes to exchange the weights of the two
// states, with a new rate and density shape.
void attempt_state_exchange(LayerState& state, RandomStream& random) {
  const LayerModel& model = state.get_model();
  const RoleModelOptions& priors = model.get_options();
  const LayerParameters current = state.get_parameters();
  MissingRateProposal forward(priors.max_missing_rate);
  state.visit_blocks([&](BlockCounts block, std::int64_t block_count) {
    forward.add_blocks(state.get_likelihood(), block, static_cast<double>(block_count));
  });
  LayerParameters proposal = current;
  std::swap(proposal.state_weights[0][kFullBlock], proposal.state_weights[0][kIrregularBlock]);
  proposal.rates.missing = forward.sample_rate(random);
  if (proposal.rates.missing > priors.max_missing_rate) return;
  proposal.density_shape =
      std::exp(priors.log_density_shape_mean + priors.log_density_shape_sd * sample_normal(random));
  const BlockLikelihood likelihood(proposal);
  MissingRateProposal backward(priors.max_missing_rate);
  double log_ratio = 0;
  state.visit_blocks([&](BlockCounts block, std::int64_t block_count) {
    const auto count = static_cast<double>(block_count);
    log_ratio += count * (likelihood.compute_log_ratio(block) - state.get_log_ratio(block));
    backward.add_blocks(likelihood, block, count);
  });
  log_ratio += std::log(model.compute_missing_prior(proposal.rates.missing) /
                        model.compute_missing_prior(current.rates.missing) *
                        backward.compute_density(current.rates.missing) /
                        forward.compute_density(proposal.rates.missing));
  if (random.sample_uniform() < std::exp(log_ratio)) state.set_parameters(proposal);
}

double compute_normal_term(double value, double mean, double sd) {
  return -(value - mean) * (value - mean) / (2 * sd * sd);
}

void resample_rates_and_weights(const LayerModel& model, const StateStatistics& statistics,
                                LayerParameters& parameters, RandomStream& random,
                                const ParameterSamplerOptions& options) {
  if (!model.get_options().fixed_rates) {
    const StateValues& edges = statistics.edge_counts;
    const StateValues& pairs = statistics.pair_counts;
    resample_rate(
        parameters.rates.missing, pairs[kFullBlock] - edges[kFullBlock], pairs[kFullBlock],
        [&](double rate) { return model.compute_missing_prior(rate); }, random, options);
    resample_rate(
        parameters.rates.spurious, edges[kEmptyBlock], pairs[kEmptyBlock],
        [&](double rate) { return model.compute_spurious_prior(rate); }, random, options);
  }
  for (std::size_t kind = 0; kind < 2; ++kind) {
    StateValues& weights = parameters.state_weights[kind];
    for (std::size_t i = 0; i < weights.size(); ++i)
      weights[i] = sample_gamma(random, 1 + statistics.block_counts[kind][i]);
    const double total = weights[0] + weights[1] + weights[2];
    for (double& weight : weights) weight /= total;
  }
}

void resample_density_shape(LayerState& state, const StateStatistics& statistics,
                            double& density_shape, RandomStream& random,
                            const ParameterSamplerOptions& options) {
  const RoleModelOptions& priors = state.get_model().get_options();
  const auto compute_shape_density = [&](double shape) {
    const IrregularLikelihood likelihood(shape);
    double log_density = compute_normal_term(std::log(shape), priors.log_density_shape_mean,
                                             priors.log_density_shape_sd);
    for (const auto& [block, count] : statistics.irregular_blocks)
      log_density += count * likelihood.compute_log_likelihood(block);
    state.add_work(options.work_per_irregular_block * statistics.irregular_blocks.size());
    return log_density;
  };
  run_metropolis_steps(density_shape, statistics.block_counts[0][kIrregularBlock],
                       compute_shape_density, random, options);
}

void resample_concentration(RoleState& state, RandomStream& random,
                            const ParameterSamplerOptions& options) {
  const RoleModel& model = state.get_model();
  const RoleModelOptions& priors = model.get_options();
  const auto compute_density = [&](double value) {
    return model.compute_concentration_term(value, state.get_role_count()) +
           compute_normal_term(std::log(value), priors.log_concentration_mean,
                               priors.log_concentration_sd);
  };
  double concentration = state.get_concentration();
  run_metropolis_steps(concentration, static_cast<double>(state.get_role_count()), compute_density,
                       random, options);
  state.set_concentration(concentration);
}

}  // namespace

void resample_parameters(RoleState& state, RandomStream& random,
                         const ParameterSamplerOptions& options) {
  for (LayerState& layer : state.get_layers()) {
    if (!layer.get_model().get_options().fixed_rates &&
        random.sample_uniform() < options.exchange_probability)
      attempt_state_exchange(layer, random);
    const StateStatistics statistics = sample_block_states(layer, random);
    LayerParameters parameters = layer.get_parameters();
    resample_rates_and_weights(layer.get_model(), statistics, parameters, random, options);
    resample_concentration(state, random, options);
    resample_density_shape(layer, statistics, parameters.density_shape, random, options);
    layer.set_parameters(parameters);
    layer.add_work(options.work_per_update);
  }
}

}  // namespace scheno
