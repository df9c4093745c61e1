#pragma once

#include <optional>
#include <vector>

#include "core/partition/block_mask.h"

namespace scheno {

// The observed pairs in each block of a fixed partition of a one-layer graph.
class ObservedPairCounter {
 public:
  // The classes are tracked ones, or the vertex count.
  ObservedPairCounter(const UnobservedPairs& unobserved, const std::vector<ClassId>& assignment)
      : sizes_(assignment.size() + 1, 0) {
    for (const ClassId id : assignment) ++sizes_[id];
    if (!unobserved.is_empty())
      mask_.emplace(unobserved, assignment, static_cast<ClassId>(sizes_.size()));
  }

  // These count ordered pairs. Calls with one `id` should be consecutive.
  std::int64_t count_all_pairs(ClassId id, ClassId other) const {
    return sizes_[id] * (sizes_[other] - (other == id ? 1 : 0));
  }
  std::int64_t count_observed_pairs(ClassId id, ClassId other) {
    return mask_ ? mask_->count_pairs(id, other) : count_all_pairs(id, other);
  }

 private:
  std::vector<std::int64_t> sizes_;
  std::optional<BlockMask> mask_;
};

}  // namespace scheno
