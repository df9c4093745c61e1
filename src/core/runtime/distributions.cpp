#include "core/runtime/distributions.h"

#include <cmath>

#include "core/runtime/assertion.h"

namespace scheno {

// Stirling's series, after the recurrence has raised the argument to 8.
double compute_log_gamma(double x) {
  constexpr double kHalfLogTwoPi = 0.9189385332046727;
  double product = 1;
  while (x < 8) product *= x++;
  const double inverse_square = 1 / (x * x);
  const double series =
      (1.0 / 12 -
       inverse_square * (1.0 / 360 - inverse_square * (1.0 / 1260 - inverse_square / 1680))) /
      x;
  return (x - 0.5) * std::log(x) - x + kHalfLogTwoPi + series -
         (product == 1 ? 0 : std::log(product));
}

// The Box-Muller transform.
double sample_normal(RandomStream& random) {
  constexpr double kTwoPi = 6.283185307179586;
  const double radius = std::sqrt(-2 * std::log(1 - random.sample_uniform()));
  return radius * std::cos(kTwoPi * random.sample_uniform());
}

// The method of Marsaglia and Tsang.
double sample_gamma(RandomStream& random, double shape) {
  SCHENO_ASSERT(shape >= 1);
  const double d = shape - 1.0 / 3;
  while (true) {
    const double normal = sample_normal(random);
    const double root = 1 + normal / std::sqrt(9 * d);
    const double cube = root * root * root;
    if (root > 0 && std::log(1 - random.sample_uniform()) <
                        normal * normal / 2 + d * (1 - cube + std::log(cube))) {
      return d * cube;
    }
  }
}

double sample_beta(RandomStream& random, double a, double b) {
  const double first = sample_gamma(random, a);
  return first / (first + sample_gamma(random, b));
}

// The median of `trial_count` uniform values is beta-distributed, and decides half of the trials.
std::int64_t sample_binomial(RandomStream& random, std::int64_t trial_count, double probability) {
  std::int64_t success_count = 0;
  while (trial_count > 32) {
    const std::int64_t rank = trial_count / 2;
    const double median =
        sample_beta(random, static_cast<double>(rank), static_cast<double>(trial_count + 1 - rank));
    if (median < probability) {
      success_count += rank;
      trial_count -= rank;
      probability = (probability - median) / (1 - median);
    } else {
      trial_count = rank - 1;
      probability /= median;
    }
  }
  for (; trial_count > 0; --trial_count)
    success_count += random.sample_uniform() < probability ? 1 : 0;
  return success_count;
}

}  // namespace scheno
