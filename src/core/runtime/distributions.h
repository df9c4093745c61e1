#pragma once

#include <cstdint>

#include "core/runtime/random.h"

// Those of <random> differ between platforms, and std::lgamma() is not thread-safe.
namespace scheno {

// For x > 0, with an absolute error below 1e-10.
double compute_log_gamma(double x);

double sample_normal(RandomStream& random);

// With scale 1, for `shape` >= 1.
double sample_gamma(RandomStream& random, double shape);

// For `a` and `b` >= 1.
double sample_beta(RandomStream& random, double a, double b);

// Takes time logarithmic in `trial_count`.
std::int64_t sample_binomial(RandomStream& random, std::int64_t trial_count, double probability);

}  // namespace scheno
