#pragma once

#include <vector>

#include "core/inference/block_likelihood.h"
#include "core/partition/block_state.h"

namespace scheno {

// One state of a Markov chain.
struct RoleSample {
  std::vector<ClassId> assignment;
  RoleParameters parameters;
  std::size_t role_count = 0;
  // log P(graph, partition | parameters).
  double log_joint = 0;
  // Its terms for each layer, without the prior of the partition.
  std::vector<double> log_likelihoods;
  std::size_t chain_index = 0;
};

}  // namespace scheno
