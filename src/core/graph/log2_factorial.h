#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace scheno {

inline const std::array<double, 4096> kSmallLog2Factorials = []() noexcept {
  std::array<double, 4096> table{};
  long double sum = 0;
  for (std::size_t k = 2; k < table.size(); ++k) {
    sum += std::log2(static_cast<long double>(k));
    table[k] = static_cast<double>(sum);
  }
  return table;
}();

// For a `count` beyond the table. It is not inline, which keeps the callers' loops small.
double compute_large_log2_factorial(std::size_t count);

inline double compute_log2_factorial(std::size_t count) {
  return count < kSmallLog2Factorials.size() ? kSmallLog2Factorials[count]
                                             : compute_large_log2_factorial(count);
}

constexpr double kNatsPerBit = 0.6931471805599453;

inline double compute_log_factorial(std::size_t count) {
  return kNatsPerBit * compute_log2_factorial(count);
}

}  // namespace scheno
