#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "core/inference/role_chain.h"

namespace scheno {

// Work is as in LayerStateOptions, for one chain. Sizes are those of ObservedGraph::get_size(). The
// defaults are empirical; bench/roles-accuracy.R measures their effect.
struct RoleSamplerOptions {
  double effort = 1;
  std::uint64_t seed = 0;
  // The number of roles, or 0 to infer it.
  std::size_t role_count = 0;
  // If not empty, labels for the initial partition of every second chain. Otherwise the last
  // chain starts from classes of similar degree, and the others from the graph's twin classes.
  std::vector<Vertex> start_labels;
  // Sampling ends early once the log-joint is unlikely to reach this.
  double min_useful_log_joint = std::numeric_limits<double>::lowest();
  double progress_share = 1;

  std::size_t chain_count = 4;
  // Beyond this size, fewer and longer chains are better.
  double large_graph_size = 200'000;
  std::size_t large_graph_chain_count = 2;
  // The chains start at these missing rates in turn, and at this spurious rate relative to the
  // density.
  std::array<double, 4> initial_missing_rates = {0.1, 0.3, 0.2, 0.4};
  double initial_spurious_share = 0.1;
  // The initial weight of irregular blocks, relative to that of full ones.
  double initial_irregular_ratio = 0.1;

  // The work limit is reference_work * (size / reference_size)^exponent, with one exponent up to
  // `reference_size` and another beyond. Agglomeration may use `agglomeration_share` of it, and at
  // most `min_work_limit` plus `agglomeration_work_per_size` for each unit of size.
  double reference_work = 6.6e8;
  double reference_size = 13000;
  double small_graph_exponent = 1.2;
  double large_graph_exponent = 0.43;
  double min_work_limit = 1e7;
  double agglomeration_share = 0.5;
  double agglomeration_work_per_size = 1500;
  // The first round has this work, and each later one twice that of the one before.
  double first_round_work = 7e5;
  double first_round_work_per_size = 80;
  // The share of a round that comes before its first sample, and measures the work of a step.
  double burn_in_share = 0.25;
  // A round takes all the remaining work if that is less than this many times its own.
  double last_round_ratio = 6;
  // The rounds end once the chains' consensus partitions have this mean adjusted Rand index.
  // Once a chain has been restarted from another, that must hold in two successive rounds.
  double min_agreement = 0.95;
  // Convergence also needs the mean missing rates of the untrapped chains within this range.
  double max_missing_rate_range = 0.1;

  // A chain takes a sample in a round for this much work per unit of size, within these limits.
  double work_per_sample = 40;
  std::size_t min_sample_count = 5;
  std::size_t max_sample_count = 100;
  // The limit on the vertices of all samples of a chain, except for `min_sample_count`.
  double max_sample_vertices = 2e6;
  // A chain is trapped if its mean log-joint is below the best chain's by this many nats plus this
  // many of that chain's standard deviations. It continues from the best chain's state.
  double trap_margin = 5;
  double trap_deviations = 3;
  // With `role_count`, a chain starts from the best of this many agglomerations, if work remains.
  int fixed_count_start_count = 6;
  double fixed_count_resplit_rate = 0.3;

  RoleChainOptions chain;
};

struct RolePosterior {
  // From the last round, without those of trapped chains.
  std::vector<RoleSample> samples;
  // These two are over all chains of the last round, and NaN with fewer than two. `agreement` is
  // the mean adjusted Rand index between their consensus partitions, and `r_hat` the potential
  // scale reduction of the log-joint.
  double agreement = std::numeric_limits<double>::quiet_NaN();
  double r_hat = std::numeric_limits<double>::quiet_NaN();
  bool is_converged = false;
  std::size_t chain_count = 0;
  // The mean over the chains, including burn-in.
  double sweep_count = 0;
};

// Runs chains in rounds of doubling length until they agree or the work limit is reached. After a
// stop request, it returns the last complete round, or else the chains' current states.
RolePosterior sample_role_posterior(const RoleModel& model, const TwinIndex& twins,
                                    Runtime& runtime, const RoleSamplerOptions& options);

}  // namespace scheno
