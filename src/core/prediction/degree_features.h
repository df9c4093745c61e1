#pragma once

#include <array>
#include <vector>

#include "core/prediction/link_matrix.h"

namespace scheno {

// The degrees and counts of a pair's endpoint, as if the pair were unobserved, and statistics of
// the whole layer.
class DegreeFeatures {
 public:
  static constexpr std::size_t kEndpointFeatureCount = 15;
  static constexpr std::size_t kPairFeatureCount = 10;

  explicit DegreeFeatures(const LinkMatrix& matrix);

  // These return the end of the output.
  float* write_endpoint_features(Pair pair, PairStatus status, End end, float* output) const;
  float* write_pair_features(Pair pair, float* output) const;

 private:
  // Sums over the links of a line.
  struct LineSums {
    double log_partner_degrees = 0;
    double mutual_links = 0;
    double visits = 0;
    double single_visits = 0;

    void add_link(const LinkMatrix& matrix, Pair link, End end, double sign);
  };

  float compute_frequency_ratio(Pair pair, bool is_link, End end) const;

  const LinkMatrix& matrix_;
  // These are indexed by end.
  std::array<std::vector<LineSums>, 2> line_sums_;
  // The number of observed lines of each length.
  std::array<std::vector<float>, 2> length_frequencies_;
  // The logarithm of the lengths' variance over their mean.
  std::array<float, 2> log_dispersions_{};
  std::array<float, kPairFeatureCount - 2> layer_features_{};
};

}  // namespace scheno
