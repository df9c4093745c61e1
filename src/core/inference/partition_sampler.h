#pragma once

#include <cstdint>
#include <vector>

#include "core/inference/partner_index.h"
#include "core/inference/role_state.h"
#include "core/search/twins/twin_index.h"

namespace scheno {

// The rates are attempts for each vertex in a sweep.
struct PartitionSamplerOptions {
  double vertex_move_rate = 1;
  double twin_move_rate = 0.5;
  double merge_split_rate = 0.3;
  // Only a chain with a fixed number of roles gains from this move.
  double resplit_rate = 0;

  // The probability that a vertex move proposes a new role.
  double new_role_probability = 0.05;
  // A move on two roles with more members than this is attempted with a probability in inverse
  // proportion to their number, which bounds its expected cost.
  double max_union_size = 3;
  // The restricted Gibbs scans before the one that makes the proposal.
  int launch_scan_count = 1;
  // The partners that a role tries in a greedy merge.
  int merge_partner_count = 4;
  std::uint64_t work_per_attempt = 6;
};

// Metropolis-Hastings moves on the partition of a RoleState. Each leaves the posterior invariant.
class PartitionSampler {
 public:
  PartitionSampler(RoleState& state, const PartnerIndex& partners, const TwinIndex& twins,
                   RandomStream& random, const PartitionSamplerOptions& options = {});

  // Lowers the log-posterior by `penalty` for each role more or less than `role_count`.
  void set_role_count_penalty(std::size_t role_count, double penalty);

  // Attempts each kind of move at `vertex`, at its rate.
  void attempt_moves(Vertex vertex);

  // For the burn-in only, as it is not reversible: merges each role with the best of a few
  // partners' roles if that raises the posterior. Returns the number of merges.
  std::size_t merge_roles_greedily(double work_limit, const Runtime& runtime);

 private:
  double compute_merge_gain(std::array<ClassId, 2> classes);
  void merge_roles(std::array<ClassId, 2> classes);
  bool is_accepted(double log_ratio) { return log_ratio > get_log_threshold(); }
  double get_log_threshold();
  double compute_penalty_gain(int role_count_change) const;
  bool should_attempt(std::size_t union_size);
  void attempt_group_move(Span<Vertex> vertices);
  void attempt_split(Vertex anchor);
  void attempt_merge(Vertex anchor);
  void attempt_resplit(Vertex anchor);
  double compute_log_selection_ratio(Vertex anchor, Vertex partner) const;
  void collect_members(Vertex anchor, Vertex partner);
  double launch_split(Vertex anchor, Vertex partner, std::array<ClassId, 2> classes);
  double assign_members(const std::vector<std::uint8_t>& sides, std::array<ClassId, 2> classes);
  struct ScanResults;
  ScanResults scan_members(std::array<ClassId, 2> classes,
                           const std::vector<std::uint8_t>* forced_sides);

  RoleState& state_;
  const BlockState& partition_;
  const Graph& graph_;
  const PartnerIndex& partners_;
  const TwinIndex& twins_;
  RandomStream& random_;
  PartitionSamplerOptions options_;
  std::size_t target_role_count_ = 0;
  double role_count_penalty_ = 0;
  // The members of the two roles of a move, without its two anchors, in random order, and for each
  // whether it is with the partner: before the move, and in the launch state.
  std::vector<Vertex> members_;
  std::vector<std::uint8_t> old_sides_;
  std::vector<std::uint8_t> launch_sides_;
  std::vector<Vertex> moved_vertices_;
  // The relations of the two anchors to each vertex. Zero between calls.
  std::vector<std::array<Relation, 2>> anchor_relations_;
};

}  // namespace scheno
