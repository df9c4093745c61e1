#pragma once

#include <cstddef>
#include <vector>

#include "core/graph/span.h"
#include "core/runtime/runtime.h"

namespace scheno {

// Training and test examples, as row indices of the square matrix `gram`.
struct TrainTestSplit {
  const double* gram = nullptr;
  std::vector<std::size_t> train_indices;
  std::vector<std::size_t> test_indices;
};

struct SvmPredictions {
  std::vector<int> classes;  // For each cost, the class of each test example.
  std::size_t unconverged_count = 0;
};

// One-vs-one classification at each of the increasing `costs`. `classes` has the zero-based class
// of each row of `split.gram`. A tied vote goes to the lowest class.
SvmPredictions predict_split(const TrainTestSplit& split, Span<int> classes, Span<double> costs,
                             const Runtime& runtime);

}  // namespace scheno
