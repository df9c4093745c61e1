#include "core/prediction/low_rank.h"

#include <cmath>

#include "core/runtime/eigen.h"

namespace scheno {
namespace {

// A line is scaled by (its length + 1)^-`degree_exponent`. z^2 is `penalty` times the mean squared
// norm of a line.
struct LowRankScale {
  double degree_exponent;
  double penalty;
};
constexpr std::array<LowRankScale, LowRankFeatures::kScaleCount> kLowRankScales = {
    {{0, 0.25}, {0, 2}, {0.5, 0.5}, {0.5, 4}}};

// Linear near 0, and logarithmic from about `threshold`.
float compress_value(double value, float threshold = 0.03F) {
  const auto x = static_cast<float>(value);
  return std::copysign(std::log(1 + std::abs(x) / threshold), x);
}

}  // namespace

LowRankFeatures::LowRankFeatures(const LinkMatrix& matrix, Runtime& runtime) : matrix_(matrix) {
  const Vertex vertex_count = matrix.get_vertex_count();
  std::array<std::size_t, 2> line_counts{};
  for (End end = 0; end < 2; ++end) {
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
      line_counts[end] += matrix.get_partners(end, vertex).empty() ? 0 : 1;
  }
  column_end_ = line_counts[0] < line_counts[1] ? 0 : 1;
  if (line_counts[column_end_] > kMaxLineCount) return;
  const End row_end = 1 - column_end_;
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    const bool is_empty = matrix.get_partners(column_end_, vertex).empty();
    column_indices_.push_back(is_empty ? kNoVertex : static_cast<Vertex>(column_count_++));
    for (End end = 0; end < 2; ++end) {
      const auto length = static_cast<double>(matrix.get_partners(end, vertex).size());
      Values& factors = line_factors_[end].emplace_back();
      for (std::size_t i = 0; i < kScaleCount; ++i)
        factors[i] = std::pow(length + 1, -kLowRankScales[i].degree_exponent);
    }
  }
  const double line_count = std::sqrt(static_cast<double>(line_counts[0] * line_counts[1]));
  for (Vertex row = 0; row < vertex_count; ++row) {
    for (const Vertex column : matrix.get_partners(0, row)) {
      for (std::size_t i = 0; i < kScaleCount; ++i) {
        const double entry = line_factors_[0][row][i] * line_factors_[1][column][i];
        penalties_[i] += kLowRankScales[i].penalty * entry * entry / line_count;
      }
    }
  }
  inverse_.resize(column_count_ * column_count_);
  runtime.parallel_for(kScaleCount, [&](std::size_t scale, int) { invert_gram_matrix(scale); });

  for (End end = 0; end < 2; ++end) diagonals_[end].resize(vertex_count);
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    runtime.throw_if_aborted();
    Values leverages{};
    for (const Vertex column : matrix.get_partners(row_end, vertex)) {
      const Values products = compute_product_entry(vertex, column);
      for (std::size_t i = 0; i < kScaleCount; ++i)
        leverages[i] +=
            products[i] * line_factors_[row_end][vertex][i] * line_factors_[column_end_][column][i];
    }
    const Values products =
        matrix.is_symmetric() ? compute_product_entry(vertex, vertex) : Values{};
    const Values entries = get_inverse_entry(vertex, vertex);
    for (std::size_t i = 0; i < kScaleCount; ++i) {
      const double z = std::sqrt(penalties_[i]);
      diagonals_[row_end][vertex][i] = {products[i], (1 - leverages[i]) / z};
      diagonals_[column_end_][vertex][i] = {products[i], z * entries[i]};
    }
  }
}

void LowRankFeatures::invert_gram_matrix(std::size_t scale) {
  const auto size = static_cast<Eigen::Index>(column_count_);
  Eigen::MatrixXd gram = penalties_[scale] * Eigen::MatrixXd::Identity(size, size);
  for (Vertex row = 0; row < matrix_.get_vertex_count(); ++row) {
    const Span<Vertex> columns = matrix_.get_partners(1 - column_end_, row);
    const double row_factor = line_factors_[1 - column_end_][row][scale];
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const double factor = row_factor * row_factor * line_factors_[column_end_][columns[i]][scale];
      for (std::size_t j = i; j < columns.size(); ++j)
        gram(column_indices_[columns[j]], column_indices_[columns[i]]) +=
            factor * line_factors_[column_end_][columns[j]][scale];
    }
  }
  Eigen::MatrixXd inverse = Eigen::MatrixXd::Identity(size, size);
  Eigen::LLT<Eigen::MatrixXd>(gram).solveInPlace(inverse);
  for (std::size_t i = 0; i < inverse_.size(); ++i) inverse_[i][scale] = inverse.data()[i];
}

LowRankFeatures::Values LowRankFeatures::get_inverse_entry(Vertex first, Vertex second) const {
  if (column_indices_[first] != kNoVertex && column_indices_[second] != kNoVertex)
    return inverse_[column_indices_[first] * column_count_ + column_indices_[second]];
  Values entries{};
  for (std::size_t i = 0; first == second && i < kScaleCount; ++i) entries[i] = 1 / penalties_[i];
  return entries;
}

LowRankFeatures::Values LowRankFeatures::compute_product_entry(Vertex row, Vertex column) const {
  Values sums{};
  if (column_indices_[column] == kNoVertex) return sums;
  const Values* entries = &inverse_[column_indices_[column] * column_count_];
  for (const Vertex other : matrix_.get_partners(1 - column_end_, row)) {
    for (std::size_t i = 0; i < kScaleCount; ++i)
      sums[i] += line_factors_[column_end_][other][i] * entries[column_indices_[other]][i];
  }
  for (std::size_t i = 0; i < kScaleCount; ++i) sums[i] *= line_factors_[1 - column_end_][row][i];
  return sums;
}

void LowRankFeatures::write_features(Pair pair, bool is_link,
                                     std::array<float*, 2> endpoint_outputs,
                                     float* pair_output) const {
  if (column_count_ == 0) return;
  const Values products =
      compute_product_entry(get_endpoint(pair, 1 - column_end_), get_endpoint(pair, column_end_));
  const Values entries = matrix_.is_symmetric() ? get_inverse_entry(pair.from, pair.to) : Values{};
  *pair_output++ = 1;
  for (std::size_t i = 0; i < kScaleCount; ++i) {
    const double z = std::sqrt(penalties_[i]);
    const std::array<double, 2> factors = {line_factors_[0][pair.from][i],
                                           line_factors_[1][pair.to][i]};
    const std::array<std::complex<double>, 2> diagonals = {diagonals_[0][pair.from][i],
                                                           diagonals_[1][pair.to][i]};
    const std::complex<double> off_diagonal(products[i], z * entries[i]);
    const std::complex<double> determinant =
        diagonals[0] * diagonals[1] - off_diagonal * off_diagonal;
    const std::complex<double> reciprocal = std::conj(determinant) / std::norm(determinant);
    // The real part sums over the paths of odd length, and the imaginary part over the others.
    const std::complex<double> prediction =
        (is_link ? 1.0 : 0.0) + off_diagonal * reciprocal / (factors[0] * factors[1]);
    *pair_output++ = static_cast<float>(prediction.real());
    *pair_output++ = compress_value(prediction.real());
    *pair_output++ = matrix_.is_symmetric() ? compress_value(prediction.imag()) : 0;
    // How atypical each line is, which sets the variance of the prediction.
    for (End end = 0; end < 2; ++end)
      endpoint_outputs[end][i] = compress_value(
          (-(diagonals[1 - end] * reciprocal).imag() / z - 1) / (factors[end] * factors[end]));
  }
}

}  // namespace scheno
