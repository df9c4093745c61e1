#pragma once

#include <array>
#include <complex>
#include <vector>

#include "core/prediction/link_matrix.h"
#include "core/runtime/runtime.h"

namespace scheno {

// Ridge-regularised low-rank predictions of a pair from its row, its column and the matrix without
// both. With B the scaled matrix, or [0 B; B' 0] unless it is symmetric, they are the Schur
// complement of the pair's 2 x 2 block in the inverse of B - iz. One inverse so serves every pair.
class LowRankFeatures {
 public:
  static constexpr std::size_t kScaleCount = 4;
  static constexpr std::size_t kEndpointFeatureCount = kScaleCount;
  static constexpr std::size_t kPairFeatureCount = 3 * kScaleCount + 1;
  // The inverse takes cubic time. All features are 0 if more rows and more columns have links.
  static constexpr std::size_t kMaxLineCount = 1000;

  LowRankFeatures(const LinkMatrix& matrix, Runtime& runtime);

  void write_features(Pair pair, bool is_link, std::array<float*, 2> endpoint_outputs,
                      float* pair_output) const;

 private:
  using Values = std::array<double, kScaleCount>;

  void invert_gram_matrix(std::size_t scale);
  // An entry of P, the inverse of B'B + z^2, by the vertices of two columns.
  Values get_inverse_entry(Vertex first, Vertex second) const;
  // An entry of BP.
  Values compute_product_entry(Vertex row, Vertex column) const;

  const LinkMatrix& matrix_;
  // The end with fewer lines that have links, which are called the columns here.
  End column_end_ = 1;
  std::size_t column_count_ = 0;
  // kNoVertex for a column without links.
  std::vector<Vertex> column_indices_;
  // z^2.
  Values penalties_{};
  // For each end and vertex, the factor of its line in B.
  std::array<std::vector<Values>, 2> line_factors_;
  std::vector<Values> inverse_;
  // For each end and vertex, the diagonal entry of the inverse of B - iz.
  std::array<std::vector<std::array<std::complex<double>, kScaleCount>>, 2> diagonals_;
};

}  // namespace scheno
