#pragma once

#include <cstddef>
#include <limits>

#include "core/kernels/collection.h"
#include "core/runtime/runtime.h"

namespace scheno {

// The constants of the inner loops are constexpr in the files that use them.
struct HopperOptions {
  // The maximum number of consecutive vertices that a path may skip.
  std::size_t gap = 0;
  // Whether the kernel on features, if the graphs have any, is Gaussian or linear.
  bool use_gaussian = true;
  bool should_normalise = true;
  // The memory limit, in doubles, for the path tables of all graphs together.
  std::size_t max_entry_count = std::numeric_limits<std::size_t>::max();
  // The terms per TableBlock: enough to fill its panels, and few enough for two blocks to fit in
  // the cache. It determines the order of summation, and so the rounding of the result.
  std::size_t block_term_count = 512;
};

// Writes the gappy GraphHopper kernel to the column-major `values`. Throws KernelLimitError.
void compute_hopper_kernel(const GraphCollection& collection, double* values, Runtime& runtime,
                           const HopperOptions& options = {});

}  // namespace scheno
