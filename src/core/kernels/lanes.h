#pragma once

#include <cstddef>

namespace scheno {

constexpr std::size_t kLaneCount = 4;

// A SIMD vector of kLaneCount doubles. Operations on named members are vectorised at -O2, and loops
// over an array are not.
struct Lanes {
  double lane0 = 0;
  double lane1 = 0;
  double lane2 = 0;
  double lane3 = 0;

  static Lanes load_values(const double* source) {
    return {source[0], source[1], source[2], source[3]};
  }
  static Lanes broadcast_value(double value) { return {value, value, value, value}; }

  void store_values(double* target) const {
    target[0] = lane0;
    target[1] = lane1;
    target[2] = lane2;
    target[3] = lane3;
  }

  double compute_sum() const { return (lane0 + lane2) + (lane1 + lane3); }

  Lanes operator+(const Lanes& other) const {
    return {lane0 + other.lane0, lane1 + other.lane1, lane2 + other.lane2, lane3 + other.lane3};
  }
  Lanes operator-(const Lanes& other) const {
    return {lane0 - other.lane0, lane1 - other.lane1, lane2 - other.lane2, lane3 - other.lane3};
  }
  Lanes operator*(const Lanes& other) const {
    return {lane0 * other.lane0, lane1 * other.lane1, lane2 * other.lane2, lane3 * other.lane3};
  }
  Lanes& operator+=(const Lanes& other) { return *this = *this + other; }
};

// target[i] += factor * source[i] for each i below `count`, as BLAS's axpy.
inline void add_scaled_vector(double* target, double factor, const double* source,
                              std::size_t count) {
  std::size_t i = 0;
  for (; i + kLaneCount <= count; i += kLaneCount) {
    const Lanes sums = Lanes::load_values(target + i) +
                       Lanes::broadcast_value(factor) * Lanes::load_values(source + i);
    sums.store_values(target + i);
  }
  for (; i < count; ++i) target[i] += factor * source[i];
}

inline double compute_dot_product(const double* x, const double* y, std::size_t count) {
  Lanes sums;
  std::size_t i = 0;
  for (; i + kLaneCount <= count; i += kLaneCount) {
    sums += Lanes::load_values(x + i) * Lanes::load_values(y + i);
  }
  double sum = sums.compute_sum();
  for (; i < count; ++i) sum += x[i] * y[i];
  return sum;
}

}  // namespace scheno
