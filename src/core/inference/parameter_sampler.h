#pragma once

#include "core/inference/role_state.h"
#include "core/runtime/random.h"

namespace scheno {

struct ParameterSamplerOptions {
  // Random-walk Metropolis steps for each parameter without a conjugate prior.
  int metropolis_step_count = 2;
  // The step on the log scale is this over the square root of the number of observations.
  double metropolis_step_scale = 2;
  // The probability of a proposal to exchange full and irregular blocks.
  double exchange_probability = 0.5;
  // In the unit of LayerStateOptions.
  std::uint64_t work_per_update = 2000;
  std::uint64_t work_per_irregular_block = 12;
};

// One Gibbs update of the parameters of `state` given its partition. It samples the state of every
// block, and then the parameters given those.
void resample_parameters(RoleState& state, RandomStream& random,
                         const ParameterSamplerOptions& options = {});

}  // namespace scheno
