#include "core/inference/role_sampler.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "core/graph/degrees.h"
#include "core/inference/consensus.h"

namespace scheno {
namespace {

// One chain's output in one round.
struct RoundResults {
  std::vector<RoleSample> samples;
  std::vector<ClassId> consensus;
  // Of the log-joint.
  double mean = 0;
  double variance = 0;
  // For each layer.
  std::vector<double> mean_missing_rates;
};

double compute_rate_difference(const RoundResults& a, const RoundResults& b) {
  double difference = 0;
  for (std::size_t i = 0; i < a.mean_missing_rates.size(); ++i)
    difference = std::max(difference, std::abs(a.mean_missing_rates[i] - b.mean_missing_rates[i]));
  return difference;
}

// Equal for vertices whose out-degrees, and whose in-degrees, are within the same power of 2.
std::vector<Vertex> label_by_degree(const Graph& graph) {
  const std::vector<std::array<Vertex, 2>> degrees = count_degrees(graph);
  std::vector<Vertex> labels(degrees.size());
  std::transform(degrees.begin(), degrees.end(), labels.begin(), [](std::array<Vertex, 2> degree) {
    return static_cast<Vertex>(64 * std::ilogb(2.0 * degree[0] + 1) +
                               std::ilogb(2.0 * degree[1] + 1));
  });
  return labels;
}

class RoleSampler {
 public:
  RoleSampler(const RoleModel& model, const TwinIndex& twins, Runtime& runtime,
              const RoleSamplerOptions& options)
      : model_(model),
        twins_(twins),
        runtime_(runtime),
        options_(options),
        partners_(model, runtime),
        size_(model.get_graph().get_size(model.get_linked_vertices().size())),
        chains_(size_ > options.large_graph_size ? options.large_graph_chain_count
                                                 : options.chain_count),
        rounds_(chains_.size()) {
    const double exponent = size_ < options.reference_size ? options.small_graph_exponent
                                                           : options.large_graph_exponent;
    work_limit_ = options.effort * std::max(options.min_work_limit,
                                            options.reference_work *
                                                std::pow(size_ / options.reference_size, exponent));
  }

  RolePosterior run_rounds() {
    double round_work = std::min(
        work_limit_ / 4,
        options_.effort * (options_.first_round_work + options_.first_round_work_per_size * size_));
    runtime_.parallel_for(chains_.size(),
                          [&](std::size_t i, int) { start_chain(i, round_work / 2); });
    double work = 0;
    for (const auto& chain : chains_) work = std::max(work, chain ? chain->get_work() : 0);

    RolePosterior posterior;
    double previous_log_joint = std::numeric_limits<double>::lowest();
    while (!runtime_.is_stop_requested()) {
      const bool is_last = work + options_.last_round_ratio * round_work > work_limit_;
      if (is_last) round_work = std::max(round_work, work_limit_ - work);
      runtime_.parallel_for(chains_.size(), [&](std::size_t i, int) { run_round(i, round_work); });
      if (runtime_.is_stop_requested()) break;
      work += round_work;
      round_work *= 2;
      const auto best = std::max_element(
          rounds_.begin(), rounds_.end(),
          [](const RoundResults& a, const RoundResults& b) { return a.mean < b.mean; });
      const bool had_agreed = posterior.agreement >= options_.min_agreement;
      posterior = summarise_round(*best);
      const double projected_log_joint = 2 * best->mean - previous_log_joint +
                                         options_.trap_deviations * std::sqrt(best->variance);
      const bool has_agreed = posterior.agreement >= options_.min_agreement;
      if (is_last || (has_agreed && (restart_count_ == 0 || had_agreed)) ||
          projected_log_joint < options_.min_useful_log_joint)
        break;
      previous_log_joint = best->mean;
      for (std::size_t i = 0; i < chains_.size(); ++i) {
        if (is_trapped(rounds_[i], *best)) restart_chain(i, best->samples.back());
      }
    }
    return posterior.samples.empty() ? get_current_state() : posterior;
  }

 private:
  std::unique_ptr<RoleChain> make_chain(const RoleSample& start, std::size_t stream_index) const {
    RoleChainOptions options = options_.chain;
    if (options_.role_count > 0)
      options.partition_sampler.resplit_rate = options_.fixed_count_resplit_rate;
    return std::make_unique<RoleChain>(model_, partners_, twins_, start,
                                       RandomStream(options_.seed, stream_index), runtime_,
                                       options);
  }

  RoleSample make_initial_sample(std::size_t index) const {
    RoleSample sample;
    const bool uses_start = index % 2 == 0 && !options_.start_labels.empty();
    const bool is_coarse = index % chains_.size() == chains_.size() - 1;
    sample.assignment = model_.make_assignment(uses_start  ? options_.start_labels
                                               : is_coarse ? label_by_degree(model_.get_graph())
                                                           : twins_.get_representatives());
    for (const LayerModel& layer : model_.get_layers()) {
      LayerParameters& parameters = sample.parameters.layers.emplace_back();
      NoiseRates rates;
      rates.missing = options_.initial_missing_rates[index % options_.initial_missing_rates.size()];
      rates.spurious = options_.initial_spurious_share * layer.get_density();
      parameters.rates = model_.get_options().fixed_rates.value_or(rates);
      const double full_weight = std::min(0.5, layer.get_density() / (1 - rates.missing));
      StateValues& weights = parameters.state_weights[0];
      weights[kFullBlock] = full_weight;
      weights[kIrregularBlock] = options_.initial_irregular_ratio * full_weight;
      weights[kEmptyBlock] = 1 - weights[kFullBlock] - weights[kIrregularBlock];
      parameters.state_weights[1].fill(1.0 / 3);
      if (is_coarse) weights = parameters.state_weights[1];
    }
    return sample;
  }

  // After a stop request, only chain 0 starts.
  void start_chain(std::size_t index, double burn_in_work) {
    const double max_work = std::min(
        options_.agglomeration_share * work_limit_,
        options_.effort * (options_.min_work_limit + options_.agglomeration_work_per_size * size_));
    const int start_count = options_.role_count > 0 ? options_.fixed_count_start_count : 1;
    double work = 0;
    double best_log_joint = std::numeric_limits<double>::lowest();
    for (int start = 0; start < start_count && work < max_work; ++start) {
      if (runtime_.is_stop_requested() && (index > 0 || start > 0)) return;
      const std::size_t start_index = index + chains_.size() * static_cast<std::size_t>(start);
      std::unique_ptr<RoleChain> chain = make_chain(make_initial_sample(start_index), start_index);
      chain->agglomerate_roles(max_work);
      if (options_.role_count > 0)
        chain->impose_role_count(options_.role_count, options_.chain.initial_role_count_penalty);
      if (start_count > 1) chain->run_burn_in(burn_in_work, 0);
      work += chain->get_work();
      const double log_joint = start_count == 1 ? 0 : chain->get_sample().log_joint;
      if (log_joint <= best_log_joint) continue;
      best_log_joint = log_joint;
      chains_[index] = std::move(chain);
    }
    report_work(work);
  }

  void restart_chain(std::size_t index, const RoleSample& start) {
    finished_sweep_count_ += chains_[index]->get_sweep_count();
    chains_[index] = make_chain(start, mix_hash(++restart_count_, index));
    chains_[index]->impose_role_count(options_.role_count,
                                      chains_[start.chain_index]->get_role_count_penalty());
  }

  void run_round(std::size_t index, double work) {
    const double max_count =
        std::min(work / size_ / options_.work_per_sample,
                 options_.max_sample_vertices / model_.get_graph().get_vertex_count());
    const double count =
        std::floor(std::clamp(max_count, static_cast<double>(options_.min_sample_count),
                              static_cast<double>(options_.max_sample_count)));
    const double burn_in_work = options_.burn_in_share * work;
    const ChainSchedule schedule =
        chains_[index]->run_burn_in(burn_in_work, (work - burn_in_work) / count);
    RoundResults results;
    results.mean_missing_rates.assign(model_.get_layers().size(), 0);
    while (static_cast<double>(results.samples.size()) < count) {
      chains_[index]->advance_to_sample(schedule);
      if (runtime_.is_stop_requested()) return;
      results.samples.push_back(chains_[index]->get_sample());
      results.samples.back().chain_index = index;
      results.mean += results.samples.back().log_joint / count;
      const std::vector<LayerParameters>& layers = results.samples.back().parameters.layers;
      for (std::size_t i = 0; i < layers.size(); ++i)
        results.mean_missing_rates[i] += layers[i].rates.missing / count;
      report_work(work / count);
    }
    for (const RoleSample& sample : results.samples)
      results.variance += std::pow(sample.log_joint - results.mean, 2) / (count - 1);
    ConsensusOptions consensus_options;
    consensus_options.start_count = 1;
    consensus_options.keeps_role_count = options_.role_count > 0;
    results.consensus = find_consensus(model_, results.samples, runtime_, consensus_options);
    rounds_[index] = std::move(results);
  }

  void report_work(double work) const {
    runtime_.advance_progress(options_.progress_share * work / work_limit_ /
                              static_cast<double>(chains_.size()));
  }

  bool is_trapped(const RoundResults& results, const RoundResults& best) const {
    return results.mean <
           best.mean - options_.trap_margin - options_.trap_deviations * std::sqrt(best.variance);
  }

  RolePosterior summarise_round(const RoundResults& best) const {
    const auto chain_count = static_cast<double>(chains_.size());
    const double pair_count = chain_count * (chain_count - 1) / 2;
    RolePosterior posterior;
    posterior.chain_count = chains_.size();
    posterior.sweep_count = finished_sweep_count_ / chain_count;
    posterior.agreement = 0;
    double within_variance = 0;
    double between_variance = 0;
    double missing_rate_range = 0;
    for (std::size_t i = 0; i < rounds_.size(); ++i) {
      posterior.sweep_count += chains_[i]->get_sweep_count() / chain_count;
      within_variance += rounds_[i].variance / chain_count;
      for (std::size_t j = 0; j < i; ++j) {
        posterior.agreement +=
            compute_adjusted_rand_index(model_, rounds_[i].consensus, rounds_[j].consensus) /
            pair_count;
        if (!is_trapped(rounds_[i], best) && !is_trapped(rounds_[j], best))
          missing_rate_range =
              std::max(missing_rate_range, compute_rate_difference(rounds_[i], rounds_[j]));
        between_variance += std::pow(rounds_[i].mean - rounds_[j].mean, 2) / 2 / pair_count;
      }
      if (!is_trapped(rounds_[i], best))
        posterior.samples.insert(posterior.samples.end(), rounds_[i].samples.begin(),
                                 rounds_[i].samples.end());
    }
    const auto sample_count = static_cast<double>(best.samples.size());
    posterior.r_hat =
        std::sqrt((sample_count - 1) / sample_count + between_variance / within_variance);
    posterior.is_converged = posterior.agreement >= options_.min_agreement &&
                             missing_rate_range <= options_.max_missing_rate_range;
    return posterior;
  }

  // The state with the highest log-joint.
  RolePosterior get_current_state() {
    RolePosterior posterior;
    posterior.chain_count = 1;
    for (const auto& chain : chains_) {
      if (!chain) continue;
      RoleSample sample = chain->get_sample();
      if (!posterior.samples.empty() && sample.log_joint <= posterior.samples[0].log_joint)
        continue;
      posterior.samples.assign(1, sample);
      posterior.sweep_count = chain->get_sweep_count();
    }
    return posterior;
  }

  const RoleModel& model_;
  const TwinIndex& twins_;
  Runtime& runtime_;
  const RoleSamplerOptions& options_;
  PartnerIndex partners_;
  double size_;
  double work_limit_;
  std::vector<std::unique_ptr<RoleChain>> chains_;
  std::vector<RoundResults> rounds_;
  std::size_t restart_count_ = 0;
  double finished_sweep_count_ = 0;
};

}  // namespace

RolePosterior sample_role_posterior(const RoleModel& model, const TwinIndex& twins,
                                    Runtime& runtime, const RoleSamplerOptions& options) {
  return RoleSampler(model, twins, runtime, options).run_rounds();
}

}  // namespace scheno
