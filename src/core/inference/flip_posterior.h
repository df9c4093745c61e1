#pragma once

#include <vector>

#include "core/inference/role_model.h"
#include "core/inference/role_sample.h"
#include "core/runtime/runtime.h"

namespace scheno {

struct ProbableFlip {
  Pair pair{};
  double probability = 0;
};

// The pairs of each LayerModel that are more likely noise than not, on average over `samples`:
// edges whose block is empty, and absent pairs whose block is full. With them come the unobserved
// pairs that are more likely edges of the schema than not.
std::vector<ProbableFlip> find_probable_flips(const RoleModel& model,
                                              Span<const RoleSample*> samples, Runtime& runtime);

struct RoleBlock {
  // With the layer.
  Pair roles{};
  std::size_t state = kEmptyBlock;
  // An undirected edge counts in both directions.
  std::int64_t arc_count = 0;
};

// The most probable state of each block of `sample` that has an edge. A block that links all its
// observed pairs is not irregular but full.
std::vector<RoleBlock> classify_blocks(const RoleModel& model, const RoleSample& sample);

}  // namespace scheno
