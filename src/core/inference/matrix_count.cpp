#include "core/inference/matrix_count.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include "core/runtime/distributions.h"

namespace scheno {
namespace {

// The rows, or the columns, with one positive sum. An entry is 1 with the odds of its row times
// those of its column.
struct MarginClass {
  double sum = 0;
  double count = 0;
  double odds = 0;
};
// Sorted by sum.
using Margin = std::vector<MarginClass>;

Margin group_by_sum(Span<Vertex> sums, double total) {
  std::map<Vertex, double> counts;
  for (const Vertex sum : sums) {
    if (sum > 0) ++counts[sum];
  }
  Margin margin(counts.size());
  std::transform(counts.begin(), counts.end(), margin.begin(), [&](const auto& entry) {
    const auto sum = static_cast<double>(entry.first);
    return MarginClass{sum, entry.second, sum / std::sqrt(total)};
  });
  return margin;
}

double get_odds(const Margin& margin, double sum) {
  return std::partition_point(margin.begin(), margin.end(),
                              [&](const MarginClass& row) { return row.sum < sum; })
      ->odds;
}

// One step of iterative scaling. Returns the largest error of an expected sum before it.
double scale_odds(Margin& rows, const Margin& columns) {
  double max_error = 0;
  for (MarginClass& row : rows) {
    double expected_sum = 0;
    for (const MarginClass& column : columns)
      expected_sum += column.count / (1 + 1 / (row.odds * column.odds));
    max_error = std::max(max_error, std::abs(expected_sum - row.sum));
    row.odds *= row.sum / expected_sum;
  }
  return max_error;
}

// -log P(a sum equals its mean), as for a Poisson variable with that `variance`.
double compute_mean_surprisal(double variance) {
  return variance - variance * std::log(variance) + compute_log_gamma(variance + 1);
}

// The terms of `rows` in the entropy, less the surprisal of their sums.
double compute_margin_term(const Margin& rows, const Margin& columns, double& total_variance) {
  double term = 0;
  total_variance = 0;
  for (const MarginClass& row : rows) {
    double variance = 0;
    for (const MarginClass& column : columns) {
      const double odds = row.odds * column.odds;
      variance += column.count * odds / ((1 + odds) * (1 + odds));
      term += row.count * column.count * std::log1p(odds) / 2;
    }
    term -= row.count * (row.sum * std::log(row.odds) + compute_mean_surprisal(variance));
    total_variance += row.count * variance;
  }
  return term;
}

}  // namespace

// Each such matrix has the probability exp(-entropy), so their number is exp(entropy) times the
// probability of the margins. The sums are taken as independent, given their total.
double estimate_log_matrix_count(Span<Vertex> row_sums, Span<Vertex> column_sums,
                                 bool has_zero_diagonal, bool is_symmetric) {
  constexpr int kMaxIterationCount = 200;
  constexpr double kSumTolerance = 1e-3;
  const double total = std::accumulate(row_sums.begin(), row_sums.end(), 0.0);
  if (total == 0) return 0;
  Margin rows = group_by_sum(row_sums, total);
  Margin columns = group_by_sum(column_sums, total);
  for (int i = 0; i < kMaxIterationCount; ++i) {
    const double row_error = scale_odds(rows, columns);
    if (std::max(row_error, scale_odds(columns, rows)) < kSumTolerance) break;
  }
  double total_variance = 0;
  double log_count = compute_margin_term(rows, columns, total_variance);
  log_count += compute_margin_term(columns, rows, total_variance);
  for (std::size_t i = 0; has_zero_diagonal && i < row_sums.size(); ++i) {
    if (row_sums[i] > 0 && column_sums[i] > 0)
      log_count -= std::log1p(get_odds(rows, row_sums[i]) * get_odds(columns, column_sums[i]));
  }
  // The total of a symmetric matrix is always even.
  return std::max(0.0, is_symmetric ? (log_count + std::log(2.0)) / 2
                                    : log_count + compute_mean_surprisal(total_variance));
}

}  // namespace scheno
