#include "core/prediction/logistic_regression.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/prediction/eigen_views.h"
#include "core/runtime/random.h"

namespace scheno {
namespace {

constexpr float kInterceptSd = 1;
// A feature that is nearly constant is not scaled up beyond this standard deviation.
constexpr float kMinFeatureSd = 0.3F;
// In nats. A term group must gain this beyond its standard errors.
constexpr double kMinSelectionGain = 3;
constexpr int kMaxNewtonStepCount = 30;
// The iteration ends when a step would raise the log-posterior by less.
constexpr double kNewtonTolerance = 0.005;

Eigen::ArrayXf compute_probabilities(const std::vector<float>& log_odds) {
  return 1 / (1 + (-view_vector(log_odds).array()).min(40).exp());
}

Eigen::ArrayXf compute_losses(const Examples& examples, const std::vector<float>& log_odds) {
  const Eigen::ArrayXf errors =
      (1 - 2 * view_vector(examples.labels).array()) * view_vector(log_odds).array();
  return view_vector(examples.weights).array() * (errors.max(0) + (-errors.abs()).exp().log1p());
}

}  // namespace

std::vector<RegressionTerm> make_terms(std::size_t first_column, std::size_t count,
                                       float prior_sd) {
  std::vector<RegressionTerm> terms(count);
  for (std::size_t i = 0; i < count; ++i) terms[i] = {first_column + i, prior_sd};
  return terms;
}

// The gradient and the negative Hessian.
struct LogisticRegression::Derivatives {
  Eigen::VectorXd gradient;
  Eigen::MatrixXd curvature;

  // Adds the curvature of the prior.
  Eigen::LLT<Eigen::MatrixXd> factorise_curvature() const {
    return Eigen::LLT<Eigen::MatrixXd>(
        Eigen::MatrixXd(curvature + Eigen::MatrixXd::Identity(curvature.rows(), curvature.rows())));
  }
};

LogisticRegression::LogisticRegression(const Examples& examples, std::vector<RegressionTerm> terms)
    : examples_(examples),
      terms_(std::move(terms)),
      design_(examples.labels.size(), terms_.size() + 1),
      coefficients_(terms_.size() + 1, 0),
      log_odds_(examples.labels.size()) {
  view_vector(log_odds_) = view_table(examples.features).row(0);
  standardise_features();
  do {
    maximise_posterior();
  } while (drop_negative_terms());
}

bool LogisticRegression::drop_negative_terms() {
  bool has_dropped = false;
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (!terms_[i].is_nonnegative || !(coefficients_[i + 1] < 0)) continue;
    has_dropped = true;
    coefficients_[i + 1] = 0;
    view_table(design_).row(static_cast<Eigen::Index>(i + 1)).setZero();
  }
  return has_dropped;
}

// By Newton's method.
void LogisticRegression::maximise_posterior() {
  const Eigen::VectorXf offsets = view_table(examples_.features).row(0);
  auto coefficients = view_vector(coefficients_);
  const auto compute_objective = [&] {
    view_vector(log_odds_) = offsets + view_table(design_).transpose() * coefficients;
    return compute_losses(examples_, log_odds_).cast<double>().sum() +
           coefficients.squaredNorm() / 2;
  };
  double objective = compute_objective();
  for (int i = 0; i < kMaxNewtonStepCount; ++i) {
    const Derivatives derivatives = compute_derivatives(examples_.weights);
    const Eigen::VectorXd gradient = derivatives.gradient - coefficients.cast<double>();
    const Eigen::VectorXd step = derivatives.factorise_curvature().solve(gradient);
    if (!(step.dot(gradient) > 2 * kNewtonTolerance)) break;
    const Eigen::VectorXf start = coefficients;
    const double start_objective = objective;
    // Halves the step until it lowers the objective.
    for (int halvings = 0; halvings < kMaxNewtonStepCount; ++halvings) {
      coefficients = start + std::ldexp(1.0F, -halvings) * step.cast<float>();
      objective = compute_objective();
      if (objective <= start_objective) break;
    }
  }
}

// The moments are weighted by the examples' information at the offsets.
void LogisticRegression::standardise_features() {
  const Eigen::ArrayXf probabilities = compute_probabilities(log_odds_);
  Eigen::VectorXf weights =
      view_vector(examples_.weights).array() * (probabilities * (1 - probabilities) + 1e-9F);
  weights /= weights.sum();
  auto design = view_table(design_);
  design.row(0).setConstant(kInterceptSd);
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    Eigen::VectorXf values =
        view_table(examples_.features).row(static_cast<Eigen::Index>(terms_[i].column));
    means_.push_back(values.dot(weights));
    values.array() -= means_[i];
    const float sd = std::sqrt(values.cwiseAbs2().dot(weights));
    scales_.push_back(terms_[i].prior_sd / std::max(kMinFeatureSd, sd));
    design.row(static_cast<Eigen::Index>(i + 1)) = scales_[i] * values;
  }
}

LogisticRegression::Derivatives LogisticRegression::compute_derivatives(
    const std::vector<float>& weights) const {
  const Eigen::ArrayXf probabilities = compute_probabilities(log_odds_);
  const Eigen::VectorXf residuals =
      view_vector(weights).array() * (view_vector(examples_.labels).array() - probabilities);
  const Eigen::VectorXf variances =
      view_vector(weights).array() * probabilities * (1 - probabilities);
  const auto design = view_table(design_);
  const Eigen::MatrixXf weighted_design = design * variances.asDiagonal();
  const Eigen::VectorXf gradient = design * residuals;
  const Eigen::MatrixXf curvature = weighted_design * design.transpose();
  return {gradient.cast<double>(), curvature.cast<double>()};
}

std::vector<float> LogisticRegression::compute_log_odds(const FeatureTable& features) const {
  std::vector<float> log_odds(features.get_row_count());
  for (std::size_t row = 0; row < log_odds.size(); ++row) {
    const float* values = features.get_row(row);
    log_odds[row] = values[0] + kInterceptSd * coefficients_[0];
    for (std::size_t i = 0; i < terms_.size(); ++i)
      log_odds[row] += coefficients_[i + 1] * scales_[i] * (values[terms_[i].column] - means_[i]);
  }
  return log_odds;
}

std::vector<float> LogisticRegression::leave_out_examples() const {
  const auto design = view_table(design_);
  Eigen::MatrixXd covariance = Eigen::MatrixXd::Identity(design.rows(), design.rows());
  compute_derivatives(examples_.weights).factorise_curvature().solveInPlace(covariance);
  const Eigen::MatrixXf products = Eigen::MatrixXf(covariance.cast<float>()) * design;
  const Eigen::ArrayXf leverages =
      products.cwiseProduct(design).colwise().sum().transpose().array() *
      view_vector(examples_.weights).array();
  const Eigen::ArrayXf probabilities = compute_probabilities(log_odds_);
  std::vector<float> log_odds = log_odds_;
  view_vector(log_odds).array() -= leverages *
                                   (view_vector(examples_.labels).array() - probabilities) /
                                   (1 - leverages * probabilities * (1 - probabilities)).max(0.1F);
  return log_odds;
}

std::vector<float> LogisticRegression::leave_out_groups(std::uint32_t fold_count) const {
  std::vector<float> log_odds = log_odds_;
  for (std::uint32_t fold = 0; fold < fold_count; ++fold) {
    const auto is_held_out = [&](std::size_t i) {
      return mix_hash(examples_.groups[i]) % fold_count == fold;
    };
    std::vector<float> weights = examples_.weights;
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] *= is_held_out(i) ? 0 : 1;
    const Derivatives derivatives = compute_derivatives(weights);
    const Eigen::VectorXd gradient =
        derivatives.gradient - view_vector(coefficients_).cast<double>();
    const Eigen::VectorXd step = derivatives.factorise_curvature().solve(gradient);
    const Eigen::VectorXf changes =
        view_table(design_).transpose() * Eigen::VectorXf(step.cast<float>());
    for (std::size_t i = 0; i < weights.size(); ++i)
      log_odds[i] += is_held_out(i) ? changes.data()[i] : 0;
  }
  return log_odds;
}

std::vector<double> select_term_groups(const Examples& examples,
                                       const std::vector<std::vector<RegressionTerm>>& candidates,
                                       std::vector<RegressionTerm>& terms, double min_z_score) {
  std::vector<double> bits(candidates.size(), 0);
  if (candidates.empty()) return bits;
  const auto append_terms = [&](const std::vector<RegressionTerm>& added_terms) {
    std::vector<RegressionTerm> all_terms = terms;
    all_terms.insert(all_terms.end(), added_terms.begin(), added_terms.end());
    return all_terms;
  };
  const auto cross_validate = [&](const std::vector<RegressionTerm>& added_terms) {
    return compute_losses(
        examples, LogisticRegression(examples, append_terms(added_terms)).leave_out_groups());
  };
  Eigen::ArrayXf losses = cross_validate({});
  std::vector<Eigen::ArrayXf> single_losses(candidates.size());
  std::transform(candidates.begin(), candidates.end(), single_losses.begin(), cross_validate);
  std::vector<std::size_t> order(candidates.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return single_losses[a].sum() < single_losses[b].sum();
  });

  const std::size_t initial_term_count = terms.size();
  const double positive_weight = view_vector(examples.labels).dot(view_vector(examples.weights));
  for (const std::size_t index : order) {
    const Eigen::ArrayXf new_losses = terms.size() == initial_term_count
                                          ? single_losses[index]
                                          : cross_validate(candidates[index]);
    std::map<std::uint32_t, double> group_gains;
    for (std::size_t i = 0; i < examples.groups.size(); ++i)
      group_gains[examples.groups[i]] += losses.data()[i] - new_losses.data()[i];
    double gain = 0;
    double square_sum = 0;
    for (const auto& [group, group_gain] : group_gains) {
      gain += group_gain;
      square_sum += group_gain * group_gain;
    }
    const double variance = square_sum - gain * gain / static_cast<double>(group_gains.size());
    if (!(gain > kMinSelectionGain + min_z_score * std::sqrt(std::max(0.0, variance)))) continue;
    bits[index] = gain / positive_weight / std::log(2.0);
    terms = append_terms(candidates[index]);
    losses = new_losses;
  }
  return bits;
}

}  // namespace scheno
