#pragma once

#include <cstdint>
#include <vector>

#include "core/prediction/feature_table.h"

namespace scheno {

// Weighted binary examples.
struct Examples {
  // Column 0 is also an offset, which is added to the log odds.
  FeatureTable features{0, 0};
  std::vector<float> labels;
  std::vector<float> weights;
  // Examples of one group are dependent.
  std::vector<std::uint32_t> groups;
};

// A column of the features. Its coefficient, per standard deviation, has a normal prior of mean 0.
struct RegressionTerm {
  std::size_t column = 0;
  float prior_sd = 1;
  // If true, the term is dropped where its coefficient would be negative.
  bool is_nonnegative = false;
};

// A term for each of `count` columns from `first_column`.
std::vector<RegressionTerm> make_terms(std::size_t first_column, std::size_t count, float prior_sd);

// The posterior mode of a logistic regression with an intercept.
class LogisticRegression {
 public:
  // `examples` is not copied.
  LogisticRegression(const Examples& examples, std::vector<RegressionTerm> terms);

  std::vector<float> compute_log_odds(const FeatureTable& features) const;

  // These give the examples' log odds, each after a Newton step to the fit without that example, or
  // without its fold of the groups.
  std::vector<float> leave_out_examples() const;
  std::vector<float> leave_out_groups(std::uint32_t fold_count = 5) const;

 private:
  struct Derivatives;

  void standardise_features();
  void maximise_posterior();
  // Returns whether there were any.
  bool drop_negative_terms();
  // Of the log-likelihood with these weights of the examples.
  Derivatives compute_derivatives(const std::vector<float>& weights) const;

  const Examples& examples_;
  std::vector<RegressionTerm> terms_;
  std::vector<float> means_;
  std::vector<float> scales_;
  // A row for each example: 1, and each term centred and scaled to a standard normal prior.
  FeatureTable design_;
  std::vector<float> coefficients_;
  std::vector<float> log_odds_;
};

// Adds to `terms` each of `candidates` that lowers the held-out log-loss by `min_z_score` standard
// errors, the best first. Returns for each the bits that it saves for a positive example, or 0.
std::vector<double> select_term_groups(const Examples& examples,
                                       const std::vector<std::vector<RegressionTerm>>& candidates,
                                       std::vector<RegressionTerm>& terms, double min_z_score = 1);

}  // namespace scheno
