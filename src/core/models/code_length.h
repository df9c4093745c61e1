#pragma once

#include <cmath>
#include <cstddef>

#include "core/graph/log2_factorial.h"

// Code lengths in bits, for the models that minimise a description length.
namespace scheno {

// Rissanen's universal code for an integer `value` of at least 1.
inline double compute_universal_code_bits(std::size_t value) {
  constexpr double kNormalisingConstant = 2.865064;
  double bits = std::log2(kNormalisingConstant);
  double term = std::log2(static_cast<double>(value));
  while (term > 0) {
    bits += term;
    term = std::log2(term);
  }
  return bits;
}

// Encodes `one_count`, then `cell_count` binary cells with the optimal prefix code for that count.
inline double compute_prefix_code_bits(double cell_count, double one_count) {
  if (cell_count <= 0) return 0;
  const auto compute_symbol_bits = [cell_count](double count) {
    return count > 0 ? count * std::log2(cell_count / count) : 0;
  };
  return std::log2(cell_count) + compute_symbol_bits(one_count) +
         compute_symbol_bits(cell_count - one_count);
}

// Encodes one subset of a known size: the logarithm of the binomial coefficient.
inline double compute_subset_bits(std::size_t set_size, std::size_t subset_size) {
  return compute_log2_factorial(set_size) - compute_log2_factorial(subset_size) -
         compute_log2_factorial(set_size - subset_size);
}

}  // namespace scheno
