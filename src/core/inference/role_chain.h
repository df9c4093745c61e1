#pragma once

#include <vector>

#include "core/inference/partition_sampler.h"
#include "core/inference/role_sample.h"

namespace scheno {

struct RoleChainOptions {
  // The partition gets this many times the work of the parameters.
  double partition_work_ratio = 6;
  // They are updated at least once in this many steps, or in a sweep if that is longer.
  std::size_t max_steps_per_update = 500;
  // Agglomeration holds the parameters for this many passes, as a partition into singletons would
  // drive the rates to 0. It ends when less than this share of the roles merges in a pass.
  int fixed_parameter_pass_count = 3;
  double min_merged_share = 0.02;
  // The penalty for each role more or less than an imposed number, in nats. It grows by this factor
  // whenever a whole sweep, and at least `min_steps_per_growth` steps, pass at another number.
  // Shorter excursions are so frequent that the penalty would grow until none occurs.
  double initial_role_count_penalty = 0.5;
  double role_count_penalty_growth = 1.15;
  double max_role_count_penalty = 1e12;
  std::size_t min_steps_per_growth = 150;

  PartitionSamplerOptions partition_sampler;
};

// A step attempts the moves at one vertex. Sampling counts steps and not work, which depends on the
// state and would favour the costly ones.
struct ChainSchedule {
  std::size_t steps_per_sample = 1;
  // Between updates of the parameters, or 0 to hold them.
  std::size_t steps_per_update = 0;
};

// A Markov chain on the partition and the parameters. Its methods return early on a stop request.
class RoleChain {
 public:
  RoleChain(const RoleModel& model, const PartnerIndex& partners, const TwinIndex& twins,
            const RoleSample& start, RandomStream random, const Runtime& runtime,
            const RoleChainOptions& options);
  RoleChain(const RoleChain&) = delete;
  RoleChain& operator=(const RoleChain&) = delete;

  // Alternates greedy merges with sweeps until few roles merge, or the work has risen by
  // `max_work`.
  void agglomerate_roles(double max_work);

  // Afterwards the partition has `role_count` roles whenever a method returns. In between it may
  // have other numbers at a penalty, which lets a merge in one place be traded for a split in
  // another. A `role_count` of 0 imposes nothing.
  void impose_role_count(std::size_t role_count, double penalty);
  double get_role_count_penalty() const { return role_count_penalty_; }

  // Runs for `work`, and returns the schedule that takes `work_per_sample` at the costs that it
  // met.
  ChainSchedule run_burn_in(double work, double work_per_sample);
  void advance_to_sample(const ChainSchedule& schedule);

  RoleSample get_sample();
  double get_work() const { return static_cast<double>(state_.get_work()); }
  double get_sweep_count() const {
    return static_cast<double>(step_count_) / static_cast<double>(vertices_.size());
  }

 private:
  bool should_stop(double work_limit) const {
    return get_work() >= work_limit || runtime_.is_stop_requested();
  }
  void attempt_next_moves();
  void advance_by_step();
  void return_to_role_count();
  void update_parameters();
  void update_parameters_by_work();

  const std::vector<Vertex>& vertices_;
  const Runtime& runtime_;
  RoleChainOptions options_;
  RandomStream random_;
  RoleState state_;
  PartitionSampler sampler_;
  // 0 unless a number of roles is imposed.
  std::size_t role_count_ = 0;
  double role_count_penalty_ = 0;
  std::size_t step_count_ = 0;
  std::size_t vertex_index_ = 0;
  std::size_t steps_since_update_ = 0;
  double last_update_end_ = 0;
  double last_update_work_ = 0;
  double total_update_work_ = 0;
};

}  // namespace scheno
