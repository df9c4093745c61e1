#pragma once

#include <cstddef>
#include <vector>

namespace scheno {

// Computes Newton steps for the free coefficients of an SVM, those at neither bound, from a
// Cholesky factor L of their kernel matrix that is updated as members are added and removed.
class FreeSet {
 public:
  // `kernel` has `example_count` rows and columns, and `kernel_scale` is its largest entry.
  FreeSet(const double* kernel, std::size_t example_count, double kernel_scale)
      : kernel_(kernel), example_count_(example_count), kernel_scale_(kernel_scale) {}

  const std::vector<std::size_t>& get_members() const { return members_; }

  // Sets the members to the examples with `is_free`. Both arguments are indexed by example.
  void assign_members(std::vector<bool> is_free, const std::vector<double>& residuals);

  // The coefficient changes, which sum to zero, that make the members' residuals equal. If the
  // kernel matrix is singular, the step is very long, and the caller truncates it at a bound.
  const std::vector<double>& compute_newton_step();

  // Records that `fraction` of the step moved the member at `member_index` to a bound, and removes
  // that member.
  void truncate_step(double fraction, std::size_t member_index);

 private:
  void add_member(std::size_t example);
  void remove_member(std::size_t member_index);
  void solve_lower_triangular(std::vector<double>& values) const;

  const double* kernel_;
  std::size_t example_count_;
  double kernel_scale_;
  std::vector<std::size_t> members_;
  std::vector<std::vector<double>> factor_;  // The columns of L, each from its diagonal down.
  std::vector<double> ones_;                 // L^-1 1
  std::vector<double> residuals_;            // L^-1 (the members' residuals)
  std::vector<double> step_;                 // Also the workspace of add_member().
};

}  // namespace scheno
