#include "core/kernels/free_set.h"

#include <algorithm>
#include <cmath>

#include "core/kernels/lanes.h"
#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// L L' is the kernel matrix plus `kernel_scale` in every entry, which changes no step that sums to
// zero, plus kRelativeRidge * `kernel_scale` on the diagonal, so that L exists at any rank.
constexpr double kRelativeRidge = 1e-13;

template <typename T>
void erase_item(std::vector<T>& items, std::size_t index) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

void apply_givens_rotation(double* x, double* y, std::size_t count, double cosine, double sine) {
  const Lanes cosines = Lanes::broadcast_value(cosine);
  const Lanes sines = Lanes::broadcast_value(sine);
  std::size_t i = 0;
  for (; i + kLaneCount <= count; i += kLaneCount) {
    const Lanes old_x = Lanes::load_values(x + i);
    const Lanes old_y = Lanes::load_values(y + i);
    (cosines * old_x + sines * old_y).store_values(x + i);
    (cosines * old_y - sines * old_x).store_values(y + i);
  }
  for (; i < count; ++i) {
    const double old_x = x[i];
    x[i] = cosine * old_x + sine * y[i];
    y[i] = cosine * y[i] - sine * old_x;
  }
}

}  // namespace

void FreeSet::assign_members(std::vector<bool> is_free, const std::vector<double>& residuals) {
  for (std::size_t member_index = members_.size(); member_index-- > 0;) {
    if (is_free[members_[member_index]]) {
      is_free[members_[member_index]] = false;
    } else {
      remove_member(member_index);
    }
  }
  for (std::size_t example = 0; example < example_count_; ++example) {
    if (is_free[example]) add_member(example);
  }
  ones_.assign(members_.size(), 1);
  solve_lower_triangular(ones_);
  residuals_.clear();
  for (const std::size_t example : members_) {
    residuals_.push_back(residuals[example] - residuals[members_[0]]);
  }
  solve_lower_triangular(residuals_);
}

const std::vector<double>& FreeSet::compute_newton_step() {
  const std::size_t member_count = members_.size();
  SCHENO_ASSERT(ones_.size() == member_count && residuals_.size() == member_count);
  const double bias = compute_dot_product(ones_.data(), residuals_.data(), member_count) /
                      compute_dot_product(ones_.data(), ones_.data(), member_count);
  add_scaled_vector(residuals_.data(), -bias, ones_.data(), member_count);
  step_.resize(member_count);
  double step_sum = 0;
  for (std::size_t i = member_count; i-- > 0;) {
    SCHENO_ASSERT(factor_[i].size() == member_count - i);
    const double* column = factor_[i].data();
    const double off_diagonal_sum =
        compute_dot_product(column + 1, step_.data() + i + 1, member_count - i - 1);
    step_[i] = (residuals_[i] - off_diagonal_sum) / column[0];
    step_sum += step_[i];
  }
  for (double& change : step_) change -= step_sum / static_cast<double>(member_count);
  return step_;
}

void FreeSet::truncate_step(double fraction, std::size_t member_index) {
  for (double& residual : residuals_) residual *= 1 - fraction;
  remove_member(member_index);
}

void FreeSet::add_member(std::size_t example) {
  const double* kernel_row = kernel_ + example * example_count_;
  step_.clear();
  for (const std::size_t member : members_) step_.push_back(kernel_row[member] + kernel_scale_);
  solve_lower_triangular(step_);
  const double schur_complement = kernel_row[example] + kernel_scale_ -
                                  compute_dot_product(step_.data(), step_.data(), step_.size());
  for (std::size_t i = 0; i < step_.size(); ++i) factor_[i].push_back(step_[i]);
  factor_.push_back({std::sqrt(std::max(schur_complement, 0.0) + kRelativeRidge * kernel_scale_)});
  members_.push_back(example);
}

// Givens rotations with the later columns of L eliminate column `member_index`.
void FreeSet::remove_member(std::size_t member_index) {
  for (std::size_t i = 0; i < member_index; ++i) erase_item(factor_[i], member_index - i);
  for (std::size_t i = member_index + 1; i < members_.size(); ++i) {
    std::vector<double>& column = factor_[i];
    double* removed_column = &factor_[member_index][i - member_index];
    const double norm = std::sqrt(column[0] * column[0] + removed_column[0] * removed_column[0]);
    const double cosine = column[0] / norm;
    const double sine = removed_column[0] / norm;
    apply_givens_rotation(column.data(), removed_column, column.size(), cosine, sine);
    apply_givens_rotation(&ones_[i], &ones_[member_index], 1, cosine, sine);
    apply_givens_rotation(&residuals_[i], &residuals_[member_index], 1, cosine, sine);
  }
  erase_item(factor_, member_index);
  erase_item(ones_, member_index);
  erase_item(residuals_, member_index);
  erase_item(members_, member_index);
}

// Replaces `values` by L^-1 `values`.
void FreeSet::solve_lower_triangular(std::vector<double>& values) const {
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] /= factor_[i][0];
    add_scaled_vector(values.data() + i + 1, -values[i], factor_[i].data() + 1,
                      values.size() - i - 1);
  }
}

}  // namespace scheno
