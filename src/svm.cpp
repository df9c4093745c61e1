#include "core/kernels/svm.h"

#include "core/kernels/classify.h"
#include "glue.h"

namespace {

template <typename T>
std::vector<T> as_zero_based(const Rcpp::IntegerVector& indices) {
  std::vector<T> result;
  for (const int index : indices) result.push_back(static_cast<T>(index - 1));
  return result;
}

}  // namespace

// Each of `splits` is a list of `gram` (a double matrix), `train_indices` and `test_indices`. Each
// result has the `classes` of the test examples, in a column for each cost, and the
// `unconverged_count` of its fits.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_predict_svm(const Rcpp::List& splits, const Rcpp::IntegerVector& classes,
                            const std::vector<double>& costs, const Rcpp::List& settings) {
  std::vector<scheno::TrainTestSplit> tasks;
  for (const Rcpp::List split : splits) {
    scheno::TrainTestSplit& task = tasks.emplace_back();
    task.gram = REAL(split["gram"]);
    task.train_indices = as_zero_based<std::size_t>(split["train_indices"]);
    task.test_indices = as_zero_based<std::size_t>(split["test_indices"]);
  }
  const std::vector<int> class_indices = as_zero_based<int>(classes);
  const auto task_predictions = scheno::run_job(settings, [&](scheno::Runtime& runtime) {
    std::vector<scheno::SvmPredictions> predictions(tasks.size());
    runtime.parallel_for(tasks.size(), [&](std::size_t index, int) {
      runtime.report_progress(static_cast<double>(index) / static_cast<double>(tasks.size()));
      predictions[index] = scheno::predict_split(tasks[index], class_indices, costs, runtime);
    });
    return predictions;
  });

  Rcpp::List results(splits.size());
  for (R_xlen_t i = 0; i < results.size(); ++i) {
    const scheno::SvmPredictions& predictions = task_predictions[static_cast<std::size_t>(i)];
    Rcpp::IntegerMatrix predicted_classes(
        static_cast<int>(predictions.classes.size() / costs.size()),
        static_cast<int>(costs.size()));
    std::transform(predictions.classes.begin(), predictions.classes.end(),
                   predicted_classes.begin(), [](int class_index) { return class_index + 1; });
    results[i] =
        Rcpp::List::create(Rcpp::Named("classes") = predicted_classes,
                           Rcpp::Named("unconverged_count") = predictions.unconverged_count);
  }
  return results;
}

// The two-class model at each of `costs`, for comparison with other solvers.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_fit_svm_path(const std::vector<double>& gram, const std::vector<double>& signs,
                             const std::vector<double>& costs, const Rcpp::List& settings) {
  std::vector<double> biases;
  const auto coefficients = scheno::run_job(settings, [&](scheno::Runtime& runtime) {
    scheno::Svm svm(gram, signs, runtime);
    std::vector<std::vector<double>> path;
    for (const double cost : costs) {
      svm.fit_coefficients(cost);
      path.push_back(svm.get_coefficients());
      biases.push_back(svm.compute_bias());
    }
    return path;
  });
  return Rcpp::List::create(Rcpp::Named("coefficients") = coefficients,
                            Rcpp::Named("bias") = biases);
}
