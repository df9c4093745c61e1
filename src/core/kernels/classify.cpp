#include "core/kernels/classify.h"

#include <algorithm>
#include <utility>

#include "core/kernels/lanes.h"
#include "core/kernels/svm.h"

namespace scheno {
namespace {

// `gram` and the result are column-major.
std::vector<double> extract_submatrix(const double* gram, std::size_t row_count,
                                      Span<std::size_t> rows, Span<std::size_t> columns,
                                      const Runtime& runtime) {
  std::vector<double> values;
  values.reserve(rows.size() * columns.size());
  for (const std::size_t column : columns) {
    runtime.throw_if_aborted();
    for (const std::size_t row : rows) values.push_back(gram[column * row_count + row]);
  }
  return values;
}

}  // namespace

SvmPredictions predict_split(const TrainTestSplit& split, Span<int> classes, Span<double> costs,
                             const Runtime& runtime) {
  const auto class_count =
      static_cast<std::size_t>(*std::max_element(classes.begin(), classes.end())) + 1;
  std::vector<std::vector<std::size_t>> members(class_count);
  for (const std::size_t example : split.train_indices) {
    members[static_cast<std::size_t>(classes[example])].push_back(example);
  }
  // A class with training examples starts with one vote, so a sole class is predicted.
  const std::size_t prediction_count = costs.size() * split.test_indices.size();
  std::vector<int> votes(prediction_count * class_count);
  for (std::size_t i = 0; i < votes.size(); ++i) {
    votes[i] = members[i % class_count].empty() ? 0 : 1;
  }

  SvmPredictions result;
  for (std::size_t positive = 0; positive < class_count; ++positive) {
    for (std::size_t negative = positive + 1; negative < class_count; ++negative) {
      if (members[positive].empty() || members[negative].empty()) continue;
      std::vector<std::size_t> examples = members[positive];
      examples.insert(examples.end(), members[negative].begin(), members[negative].end());
      std::vector<double> signs(members[positive].size(), 1);
      signs.resize(examples.size(), -1);
      Svm svm(extract_submatrix(split.gram, classes.size(), examples, examples, runtime),
              std::move(signs), runtime);
      const std::vector<double> test_kernels =
          extract_submatrix(split.gram, classes.size(), examples, split.test_indices, runtime);
      std::size_t prediction_index = 0;
      for (const double cost : costs) {
        result.unconverged_count += svm.fit_coefficients(cost) ? 0 : 1;
        const double bias = svm.compute_bias();
        const double* coefficients = svm.get_coefficients().data();
        for (std::size_t i = 0; i < test_kernels.size(); i += examples.size()) {
          const double decision_value =
              compute_dot_product(&test_kernels[i], coefficients, examples.size()) + bias;
          ++votes[prediction_index++ * class_count + (decision_value > 0 ? positive : negative)];
        }
      }
    }
  }
  for (std::size_t i = 0; i < prediction_count; ++i) {
    const int* class_votes = &votes[i * class_count];
    result.classes.push_back(
        static_cast<int>(std::max_element(class_votes, class_votes + class_count) - class_votes));
  }
  return result;
}

}  // namespace scheno
