#pragma once

#include <limits>
#include <vector>

#include "core/inference/random_code.h"
#include "core/inference/role_sample.h"

namespace scheno {

// A sampled partition, and then each layer in the shortest of three ways: by the role model; as the
// partition's nearest schema and its noise, which is shorter where noise is rare; or, among several
// layers, as a random graph.
struct RoleCode {
  // In bits. Infinite if every sample has one role for each type.
  double length = std::numeric_limits<double>::infinity();
  // For each of the model's layers, false if it is coded as a random graph.
  std::vector<bool> uses_roles;
  // From RoleModel::make_assignment().
  std::vector<ClassId> assignment;

  std::size_t count_roles() const;
};

// Tries the most probable of `samples` and, as a dependence between pairs saves more for a coarser
// partition, `other_candidates`.
RoleCode find_shortest_role_code(const RoleModel& model, const RandomCode& random_code,
                                 Span<RoleSample> samples,
                                 Span<const RoleSample*> other_candidates);

// Replaces `code` by any shorter one along a greedy sequence of merges of the roles of `sample`.
// Takes time cubic in their number.
void try_merged_roles(const RoleModel& model, const RandomCode& random_code,
                      const RoleSample& sample, RoleCode& code);

// The log-joint below which a sample is unlikely to give a code shorter than `length`.
double compute_min_useful_log_joint(const RoleModel& model, const RandomCode& random_code,
                                    double length);

}  // namespace scheno
