#include "core/prediction/link_prior.h"

#include <algorithm>

#include "core/prediction/eigen_views.h"
#include "core/prediction/link_features.h"
#include "core/runtime/assertion.h"

namespace scheno {

void LinkPrior::write_outputs(const FeatureTable& features, FeatureTable& outputs,
                              Runtime& runtime) const {
  constexpr Eigen::Index kEndpointSize = LinkFeatures::kEndpointFeatureCount;
  constexpr Eigen::Index kPairSize = LinkFeatures::kPairFeatureCount;
  constexpr std::size_t kBatchSize = 256;
  SCHENO_ASSERT(sum_weights.size() == first_biases.size() * (kEndpointSize + kPairSize));
  const auto view_weights = [](const std::vector<float>& weights, std::size_t unit_count) {
    return Eigen::Map<const Eigen::MatrixXf>(
        weights.data(), static_cast<Eigen::Index>(unit_count),
        static_cast<Eigen::Index>(weights.size() / unit_count));
  };
  const std::size_t row_count = features.get_row_count();
  runtime.parallel_for((row_count + kBatchSize - 1) / kBatchSize, [&](std::size_t batch, int) {
    const auto begin = static_cast<Eigen::Index>(batch * kBatchSize);
    const auto size =
        static_cast<Eigen::Index>(std::min(kBatchSize, row_count - batch * kBatchSize));
    const auto inputs = view_table(features).middleCols(begin, size);
    const auto from = inputs.topRows(kEndpointSize);
    const auto to = inputs.middleRows(kEndpointSize, kEndpointSize);
    Eigen::MatrixXf sums = inputs.bottomRows(kEndpointSize + kPairSize);
    sums.topRows(kEndpointSize) += from;
    const Eigen::MatrixXf differences = from - to;

    Eigen::MatrixXf even = view_weights(sum_weights, first_biases.size()) * sums;
    even.colwise() += view_vector(first_biases);
    const Eigen::MatrixXf odd = view_weights(difference_weights, first_biases.size()) * differences;
    const Eigen::MatrixXf first = (even + odd).cwiseMax(0) + (even - odd).cwiseMax(0);
    Eigen::MatrixXf second = view_weights(second_weights, second_biases.size()) * first;
    second = (second.colwise() + view_vector(second_biases)).cwiseMax(0);
    for (Eigen::Index i = 0; i < size; ++i) {
      float* output = outputs.get_row(static_cast<std::size_t>(begin + i));
      *output = second.col(i).dot(view_vector(output_weights)) + output_bias;
      std::copy_n(&second(0, i), second.rows(), output + 1);
    }
  });
}

}  // namespace scheno
