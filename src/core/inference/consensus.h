#pragma once

#include <vector>

#include "core/inference/role_model.h"
#include "core/inference/role_sample.h"
#include "core/runtime/runtime.h"

namespace scheno {

struct ConsensusOptions {
  // The local search starts from this many evenly spaced samples.
  std::size_t start_count = 4;
  int max_pass_count = 10;
  // If true, the result has as many roles as the samples.
  bool keeps_role_count = false;
};

// A partition that locally maximises the posterior expected adjusted Rand index, in the form of
// Fritsch and Ickstadt (2009). Takes time about linear in the size of `samples`.
std::vector<ClassId> find_consensus(const RoleModel& model, Span<RoleSample> samples,
                                    const Runtime& runtime, const ConsensusOptions& options = {});

// For each vertex, the share of `samples` in which it is with at least half of the other members of
// its role in `assignment`, or alone if there are none.
std::vector<double> compute_role_probabilities(const RoleModel& model, Span<RoleSample> samples,
                                               Span<ClassId> assignment);

// The adjusted Rand index, on the linked vertices.
double compute_adjusted_rand_index(const RoleModel& model, Span<ClassId> first,
                                   Span<ClassId> second);

}  // namespace scheno
