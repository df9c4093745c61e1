#include "core/graph/log2_factorial.h"

namespace scheno {

// Stirling's series is exact to double precision here. lgamma() is not thread-safe.
double compute_large_log2_factorial(std::size_t count) {
  constexpr double kHalfLogTwoPi = 0.9189385332046727;
  constexpr double kLog2E = 1.4426950408889634;
  const auto k = static_cast<double>(count);
  return kLog2E *
         ((k + 0.5) * std::log(k) - k + kHalfLogTwoPi + 1 / (12 * k) - 1 / (360 * k * k * k));
}

}  // namespace scheno
