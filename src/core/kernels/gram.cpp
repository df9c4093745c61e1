#include "core/kernels/gram.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/runtime/assertion.h"

namespace scheno {

void GramMatrix::scale_entries(const std::vector<double>& factors, Runtime& runtime) const {
  scale_and_clamp_entries(factors, std::numeric_limits<double>::infinity(), runtime);
}

void GramMatrix::normalise_entries(const std::vector<double>& self_kernels,
                                   Runtime& runtime) const {
  std::vector<double> factors(self_kernels.size());
  std::transform(self_kernels.begin(), self_kernels.end(), factors.begin(),
                 [](double kernel) { return kernel > 0 ? 1 / std::sqrt(kernel) : 0; });
  // Rounding must not make an entry k exceed 1, where the distance sqrt(2 - 2k) would be NaN.
  scale_and_clamp_entries(factors, 1, runtime);
  if (!collection_.is_square()) return;
  for (std::size_t column = 0; column < factors.size(); ++column) {
    get_column(column)[column] = factors[column] > 0 ? 1 : 0;
  }
}

void GramMatrix::scale_and_clamp_entries(const std::vector<double>& factors, double bound,
                                         Runtime& runtime) const {
  SCHENO_ASSERT(factors.size() == collection_.graphs.size());
  // The columns per task, so that the transposed writes fill whole cache lines.
  constexpr std::size_t kStripWidth = 16;
  const std::size_t strip_count = (collection_.column_count + kStripWidth - 1) / kStripWidth;
  const bool is_square = collection_.is_square();
  const double* row_factors = factors.data() + collection_.get_row_offset();
  runtime.parallel_for(strip_count, [&](std::size_t strip, int) {
    const std::size_t begin = strip * kStripWidth;
    const std::size_t end = std::min(begin + kStripWidth, collection_.column_count);
    const std::size_t row_count = is_square ? end : collection_.get_row_count();
    for (std::size_t row = 0; row < row_count; ++row) {
      for (std::size_t column = is_square ? std::max(begin, row) : begin; column < end; ++column) {
        double& entry = get_column(column)[row];
        entry = std::clamp(entry * row_factors[row] * factors[column], -bound, bound);
        if (is_square) get_column(row)[column] = entry;
      }
    }
  });
}

}  // namespace scheno
