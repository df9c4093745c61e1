#include "core/kernels/svm.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/kernels/lanes.h"
#include "core/runtime/assertion.h"

namespace scheno {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A coefficient within this relative distance of a bound is set to the bound. Otherwise rounding
// could leave it free, and it would determine the bias.
constexpr double kBoundTolerance = 1e-14;

// The lower bound of the curvature of an SMO step, relative to `kernel_scale_`.
constexpr double kMinRelativeCurvature = 1e-15;

std::vector<double> extract_diagonal(const std::vector<double>& matrix, std::size_t row_count) {
  SCHENO_ASSERT(matrix.size() == row_count * row_count);
  std::vector<double> diagonal(row_count);
  for (std::size_t i = 0; i < row_count; ++i) diagonal[i] = matrix[i * row_count + i];
  return diagonal;
}

}  // namespace

Svm::Svm(std::vector<double> kernel, std::vector<double> signs, const Runtime& runtime,
         const SvmOptions& options)
    : options_(options),
      example_count_(signs.size()),
      kernel_(std::move(kernel)),
      signs_(std::move(signs)),
      diagonal_(extract_diagonal(kernel_, example_count_)),
      kernel_scale_(std::max(*std::max_element(diagonal_.begin(), diagonal_.end()),
                             options.min_kernel_scale)),
      runtime_(runtime),
      free_set_(kernel_.data(), example_count_, kernel_scale_),
      coefficients_(example_count_, 0),
      residuals_(signs_),
      upper_barriers_(example_count_, kInfinity),
      lower_barriers_(example_count_, kInfinity) {}

bool Svm::fit_coefficients(double cost) {
  prepare_warm_start(cost);
  const std::size_t step_limit =
      options_.base_step_limit + options_.step_limit_per_example * example_count_;
  std::size_t steps_since_newton = 0;
  for (std::size_t step_count = 0; step_count < step_limit; ++step_count) {
    runtime_.throw_if_aborted();
    if (!run_smo_step()) return true;
    const std::size_t unfactored_count =
        free_count_ - std::min(free_count_, free_set_.get_members().size());
    const double newton_work = static_cast<double>(free_count_) * static_cast<double>(free_count_) *
                               static_cast<double>(unfactored_count);
    if (++steps_since_newton >=
            options_.min_newton_interval + free_count_ / options_.newton_interval_divisor &&
        newton_work < options_.smo_work_per_example * static_cast<double>(step_count) *
                          static_cast<double>(example_count_)) {
      run_newton_steps();
      steps_since_newton = 0;
    }
  }
  return false;
}

double Svm::compute_bias() const {
  double free_residual_sum = 0;
  double min_bias = -kInfinity;
  double max_bias = kInfinity;
  for (std::size_t i = 0; i < example_count_; ++i) {
    if (is_free(i)) free_residual_sum += residuals_[i];
    min_bias = std::max(min_bias, residuals_[i] - upper_barriers_[i]);
    max_bias = std::min(max_bias, residuals_[i] + lower_barriers_[i]);
  }
  return free_count_ > 0 ? free_residual_sum / static_cast<double>(free_count_)
                         : (min_bias + max_bias) / 2;
}

// Scaling by `cost` / `old_cost` keeps coefficients on their bounds, where most of them will stay.
// If no coefficient is at `old_cost`, the previous fit is still optimal.
void Svm::prepare_warm_start(double cost) {
  const double old_cost = std::exchange(cost_, cost);
  const bool is_cost_active =
      std::any_of(coefficients_.begin(), coefficients_.end(),
                  [&](double value) { return std::abs(value) == old_cost; });
  residuals_ = signs_;
  for (std::size_t i = 0; i < example_count_; ++i) {
    const double value = coefficients_[i];
    set_coefficient(i, is_cost_active && value != 0 ? value / old_cost * cost : value);
    if (value != 0) {
      add_scaled_vector(residuals_.data(), -coefficients_[i], get_kernel_row(i), example_count_);
    }
  }
}

void Svm::set_coefficient(std::size_t index, double value) {
  free_count_ -= is_free(index) ? 1 : 0;
  const double tolerance =
      kBoundTolerance * std::max(std::abs(value), std::abs(coefficients_[index]));
  const bool is_at_upper_bound = value >= get_upper_bound(index) - tolerance;
  const bool is_at_lower_bound = value <= get_lower_bound(index) + tolerance;
  coefficients_[index] = is_at_upper_bound   ? get_upper_bound(index)
                         : is_at_lower_bound ? get_lower_bound(index)
                                             : value;
  upper_barriers_[index] = is_at_upper_bound ? kInfinity : 0;
  lower_barriers_[index] = is_at_lower_bound ? kInfinity : 0;
  free_count_ += is_free(index) ? 1 : 0;
}

// Increases the coefficient at `up_index` and decreases that at `down_index`, with the working set
// selection of Fan, Chen and Lin (2005). Returns false at the optimum.
bool Svm::run_smo_step() {
  std::size_t up_index = 0;
  double max_residual = -kInfinity;
  for (std::size_t i = 0; i < example_count_; ++i) {
    const double residual = residuals_[i] - upper_barriers_[i];
    if (residual > max_residual) {
      max_residual = residual;
      up_index = i;
    }
  }

  const double* up_row = get_kernel_row(up_index);
  const double min_curvature = kMinRelativeCurvature * kernel_scale_;
  std::size_t down_index = 0;
  double max_violation = 0;
  double best_squared_slope = 0;
  double best_curvature = 1;
  for (std::size_t i = 0; i < example_count_; ++i) {
    const double slope = max_residual - residuals_[i] - lower_barriers_[i];
    const double curvature =
        std::max(diagonal_[up_index] + diagonal_[i] - 2 * up_row[i], min_curvature);
    max_violation = std::max(max_violation, slope);
    if (slope * std::abs(slope) * best_curvature > best_squared_slope * curvature) {
      best_squared_slope = slope * slope;
      best_curvature = curvature;
      down_index = i;
    }
  }
  if (max_violation < options_.tolerance) return false;

  const double step = std::min({(max_residual - residuals_[down_index]) / best_curvature,
                                get_upper_bound(up_index) - coefficients_[up_index],
                                coefficients_[down_index] - get_lower_bound(down_index)});
  set_coefficient(up_index, coefficients_[up_index] + step);
  set_coefficient(down_index, coefficients_[down_index] - step);
  add_scaled_vector(residuals_.data(), -step, up_row, example_count_);
  add_scaled_vector(residuals_.data(), step, get_kernel_row(down_index), example_count_);
  return true;
}

// Moves the free coefficients to their optimum. One that reaches a bound is fixed there.
void Svm::run_newton_steps() {
  std::vector<bool> free_mask(example_count_);
  for (std::size_t i = 0; i < example_count_; ++i) free_mask[i] = is_free(i);
  free_set_.assign_members(std::move(free_mask), residuals_);
  const std::vector<double> old_coefficients = coefficients_;
  const std::vector<std::size_t>& members = free_set_.get_members();
  SCHENO_ASSERT(members.size() == free_count_);
  while (members.size() > 1) {
    runtime_.throw_if_aborted();
    const std::vector<double>& step = free_set_.compute_newton_step();
    double fraction = 1;
    std::size_t blocking_index = members.size();
    for (std::size_t i = 0; i < members.size(); ++i) {
      const double bound = step[i] > 0 ? get_upper_bound(members[i]) : get_lower_bound(members[i]);
      const double slack = bound - coefficients_[members[i]];
      if (std::abs(slack) < fraction * std::abs(step[i])) {
        fraction = slack / step[i];
        blocking_index = i;
      }
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
      set_coefficient(members[i], coefficients_[members[i]] + fraction * step[i]);
    }
    if (blocking_index == members.size()) break;
    free_set_.truncate_step(fraction, blocking_index);
  }
  for (std::size_t i = 0; i < example_count_; ++i) {
    const double change = coefficients_[i] - old_coefficients[i];
    if (change != 0) {
      add_scaled_vector(residuals_.data(), -change, get_kernel_row(i), example_count_);
    }
  }
}

}  // namespace scheno
