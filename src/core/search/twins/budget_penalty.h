#pragma once

#include <algorithm>
#include <cstdint>

namespace scheno {

// The augmented Lagrangian term for flip_count <= budget, in bits. A linear penalty would not do:
// the gain is convex in the size of a class, so the optimum would be no noise or the empty graph.
struct BudgetPenalty {
  double budget = 0;
  double multiplier = 0;
  double penalty_coefficient = 1;

  double compute_derivative(std::int64_t flip_count) const {
    return std::max(0.0,
                    multiplier + penalty_coefficient * (static_cast<double>(flip_count) - budget));
  }

  // Whether the term rises by at most `max_change`. It avoids a division.
  bool is_change_within(std::int64_t old_flip_count, std::int64_t new_flip_count,
                        double max_change) const {
    const double old_derivative = compute_derivative(old_flip_count);
    const double new_derivative = compute_derivative(new_flip_count);
    return new_derivative * new_derivative - old_derivative * old_derivative <=
           2 * penalty_coefficient * max_change;
  }
};

}  // namespace scheno
