#pragma once

#include <cstddef>
#include <vector>

#include "core/kernels/free_set.h"
#include "core/runtime/runtime.h"

namespace scheno {

// The rounding tolerances are constexpr in svm.cpp and free_set.cpp.
struct SvmOptions {
  // The largest accepted violation of the optimality conditions, as in LIBSVM.
  double tolerance = 1e-3;
  // A fit stops after `base_step_limit` + `step_limit_per_example` * the example count SMO steps.
  // That is far more than it needs, unless rounding or an indefinite kernel prevents convergence.
  std::size_t base_step_limit = 50000;
  std::size_t step_limit_per_example = 500;
  // The lower bound of the kernel's scale, which keeps the curvatures of a zero kernel positive.
  double min_kernel_scale = 1e-100;
  // Newton steps run at most once in `min_newton_interval` + the free coefficient count /
  // `newton_interval_divisor` SMO steps, and only if the factorisation takes less work than the SMO
  // steps so far. One of those counts as `smo_work_per_example` operations for each example.
  std::size_t min_newton_interval = 10;
  std::size_t newton_interval_divisor = 8;
  double smo_work_per_example = 8;
};

// A soft-margin SVM for two classes, fitted along increasing costs. It minimises b'Kb / 2 - y'b
// over coefficients b that sum to zero, each with the sign of its y and |b| at most the cost.
//
// Sequential minimal optimisation (SMO) needs a number of steps that grows with the cost if K is
// nearly singular, as GraphHopper's is. Once the work of SMO exceeds that of a factorisation,
// Newton steps on the free coefficients therefore alternate with it.
class Svm {
 public:
  // `kernel` is the square matrix K of the examples, and `signs` their classes y, as 1 or -1.
  Svm(std::vector<double> kernel, std::vector<double> signs, const Runtime& runtime,
      const SvmOptions& options = {});

  // Warm-starts from the previous fit, whose cost must be lower. Returns whether it converged.
  bool fit_coefficients(double cost);

  // The decision value of an example with kernels k to the training examples is k'b + bias.
  const std::vector<double>& get_coefficients() const { return coefficients_; }
  double compute_bias() const;

 private:
  const double* get_kernel_row(std::size_t index) const { return &kernel_[index * example_count_]; }
  double get_lower_bound(std::size_t index) const { return signs_[index] > 0 ? 0 : -cost_; }
  double get_upper_bound(std::size_t index) const { return signs_[index] > 0 ? cost_ : 0; }
  bool is_free(std::size_t index) const {
    return upper_barriers_[index] == 0 && lower_barriers_[index] == 0;
  }

  void prepare_warm_start(double cost);
  void set_coefficient(std::size_t index, double value);
  bool run_smo_step();
  void run_newton_steps();

  SvmOptions options_;
  std::size_t example_count_;
  std::vector<double> kernel_;
  std::vector<double> signs_;
  std::vector<double> diagonal_;
  double kernel_scale_;  // The largest diagonal entry.
  const Runtime& runtime_;
  FreeSet free_set_;
  double cost_ = 0;
  std::size_t free_count_ = 0;
  std::vector<double> coefficients_;
  std::vector<double> residuals_;  // y - Kb
  // Infinite for a coefficient on that bound and otherwise 0, so that the scans need no branch.
  std::vector<double> upper_barriers_;
  std::vector<double> lower_barriers_;
};

}  // namespace scheno
