#pragma once

#include <cstddef>

#include "core/kernels/collection.h"
#include "core/runtime/runtime.h"

namespace scheno {

struct WeisfeilerLehmanOptions {
  // The kernel is the sum over the rounds of colour refinement from 0 to this.
  std::size_t iteration_count = 3;
  bool should_normalise = true;
};

// Writes the Weisfeiler-Lehman subtree kernel to the column-major `values`.
void compute_weisfeiler_lehman_kernel(const GraphCollection& collection, double* values,
                                      Runtime& runtime,
                                      const WeisfeilerLehmanOptions& options = {});

}  // namespace scheno
