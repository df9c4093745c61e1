#pragma once

#include <vector>

#include "core/prediction/feature_table.h"
#include "core/runtime/runtime.h"

namespace scheno {

// A neural network from LinkFeatures to the log odds of a link, which data-raw/link-prior.R trains
// on other graphs. Its first layer is the sum of relu(even + odd) and relu(even - odd), where
// `even` is linear in the sums of the endpoints' features and in the pair's, and `odd` in their
// differences. So the result does not change if the endpoints are swapped.
struct LinkPrior {
  // The matrices are column-major, with a row for each unit.
  std::vector<float> sum_weights;
  std::vector<float> difference_weights;
  std::vector<float> first_biases;
  std::vector<float> second_weights;
  std::vector<float> second_biases;
  std::vector<float> output_weights;
  float output_bias = 0;

  std::size_t get_output_count() const { return 1 + second_biases.size(); }
  // Writes the log odds and the second layer into the first columns of `outputs`.
  void write_outputs(const FeatureTable& features, FeatureTable& outputs, Runtime& runtime) const;
};

}  // namespace scheno
