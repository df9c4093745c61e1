#include "core/inference/role_chain.h"

#include <algorithm>
#include <cmath>

#include "core/inference/parameter_sampler.h"

namespace scheno {

RoleChain::RoleChain(const RoleModel& model, const PartnerIndex& partners, const TwinIndex& twins,
                     const RoleSample& start, RandomStream random, const Runtime& runtime,
                     const RoleChainOptions& options)
    : vertices_(model.get_linked_vertices()),
      runtime_(runtime),
      options_(options),
      random_(random),
      state_(model, start.assignment, start.parameters),
      sampler_(state_, partners, twins, random_, options.partition_sampler) {}

void RoleChain::attempt_next_moves() {
  sampler_.attempt_moves(vertices_[vertex_index_]);
  if (++vertex_index_ == vertices_.size()) vertex_index_ = 0;
  ++step_count_;
}

void RoleChain::advance_by_step() {
  attempt_next_moves();
  return_to_role_count();
  ++steps_since_update_;
}

// The penalty does not change the posterior among the partitions with `role_count_` roles.
void RoleChain::return_to_role_count() {
  const std::size_t growth_interval = std::max(vertices_.size(), options_.min_steps_per_growth);
  for (std::size_t step = 1; role_count_ > 0 && state_.get_role_count() != role_count_; ++step) {
    runtime_.throw_if_aborted();
    if (step % growth_interval == 0 || runtime_.is_stop_requested()) {
      role_count_penalty_ = std::min(options_.max_role_count_penalty,
                                     role_count_penalty_ * options_.role_count_penalty_growth);
      sampler_.set_role_count_penalty(role_count_, role_count_penalty_);
    }
    attempt_next_moves();
  }
}

void RoleChain::impose_role_count(std::size_t role_count, double penalty) {
  if (role_count == 0) return;
  role_count_ = role_count;
  role_count_penalty_ = penalty;
  sampler_.set_role_count_penalty(role_count, penalty);
  return_to_role_count();
}

void RoleChain::update_parameters() {
  const double work = get_work();
  resample_parameters(state_, random_);
  steps_since_update_ = 0;
  last_update_end_ = get_work();
  last_update_work_ = last_update_end_ - work;
  total_update_work_ += last_update_work_;
}

void RoleChain::update_parameters_by_work() {
  const bool is_overdue =
      steps_since_update_ >= std::max(vertices_.size(), options_.max_steps_per_update);
  if (is_overdue ||
      get_work() >= last_update_end_ + options_.partition_work_ratio * last_update_work_)
    update_parameters();
}

void RoleChain::agglomerate_roles(double max_work) {
  const double work_limit = get_work() + max_work;
  for (int pass = 0; !should_stop(work_limit); ++pass) {
    const auto merge_count =
        static_cast<double>(sampler_.merge_roles_greedily(work_limit, runtime_));
    const bool holds_parameters = pass < options_.fixed_parameter_pass_count;
    for (std::size_t i = 0; pass > 0 && i < vertices_.size() && !should_stop(work_limit); ++i) {
      advance_by_step();
      if (!holds_parameters) update_parameters_by_work();
    }
    if (!holds_parameters &&
        merge_count <= options_.min_merged_share * static_cast<double>(state_.get_role_count()))
      break;
  }
}

ChainSchedule RoleChain::run_burn_in(double work, double work_per_sample) {
  const double work_limit = get_work() + work;
  const double initial_partition_work = get_work() - total_update_work_;
  double step_count = 0;
  do {
    advance_by_step();
    update_parameters_by_work();
    ++step_count;
  } while (!should_stop(work_limit));

  const double work_per_step =
      (get_work() - total_update_work_ - initial_partition_work) / step_count;
  const double steps_per_update =
      std::min(std::ceil(options_.partition_work_ratio * last_update_work_ / work_per_step),
               static_cast<double>(std::max(vertices_.size(), options_.max_steps_per_update)));
  ChainSchedule schedule;
  schedule.steps_per_update = static_cast<std::size_t>(steps_per_update);
  schedule.steps_per_sample = static_cast<std::size_t>(
      std::ceil(work_per_sample / (work_per_step + last_update_work_ / steps_per_update)));
  return schedule;
}

void RoleChain::advance_to_sample(const ChainSchedule& schedule) {
  for (std::size_t step = 0; step < schedule.steps_per_sample && !runtime_.is_stop_requested();
       ++step) {
    advance_by_step();
    if (schedule.steps_per_update > 0 && steps_since_update_ >= schedule.steps_per_update)
      update_parameters();
  }
}

RoleSample RoleChain::get_sample() {
  RoleSample sample;
  sample.assignment = state_.get_partition().get_assignment();
  sample.parameters = state_.get_parameters();
  sample.role_count = state_.get_role_count();
  sample.log_joint = state_.compute_log_prior();
  for (LayerState& layer : state_.get_layers())
    sample.log_joint += sample.log_likelihoods.emplace_back(layer.compute_log_likelihood());
  return sample;
}

}  // namespace scheno
