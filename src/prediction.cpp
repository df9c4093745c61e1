#include "core/prediction/prediction.h"

#include "core/inference/count_model.h"
#include "glue_inference.h"

namespace scheno {
namespace {

// `samples` is from select_role_samples() in R.
std::vector<RoleSample> as_role_samples(const Rcpp::List& samples) {
  std::vector<RoleSample> results;
  for (const Rcpp::List sample : samples) {
    RoleSample& result = results.emplace_back();
    result.assignment = as_vertices(sample["roles"]);
    result.parameters = as_role_parameters(sample["parameters"]);
  }
  return results;
}

std::vector<float> as_floats(SEXP values) {
  const Rcpp::NumericVector numbers(values);
  return {numbers.begin(), numbers.end()};
}

LinkPrior as_link_prior(const Rcpp::List& weights) {
  LinkPrior prior;
  prior.sum_weights = as_floats(weights["sum_weights"]);
  prior.difference_weights = as_floats(weights["difference_weights"]);
  prior.first_biases = as_floats(weights["first_biases"]);
  prior.second_weights = as_floats(weights["second_weights"]);
  prior.second_biases = as_floats(weights["second_biases"]);
  prior.output_weights = as_floats(weights["output_weights"]);
  prior.output_bias = Rcpp::as<float>(weights["output_bias"]);
  return prior;
}

}  // namespace
}  // namespace scheno

// `graph` is from new_observed_graph(), and `task` from predict_pairs() in R.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_predict_links(const Rcpp::List& graph, const Rcpp::List& task,
                              const Rcpp::List& settings) {
  using namespace scheno;
  const ObservedGraph observed(as_observed_graph_input(graph));
  PredictionInput input;
  input.prior = as_link_prior(task["prior"]);
  input.samples = as_role_samples(task["samples"]);
  for (const Rcpp::List trait : Rcpp::List(task["traits"]))
    input.traits.push_back({as_floats(trait["values"]), Rcpp::as<bool>(trait["is_numeric"])});
  if (!Rf_isNull(task["symmetric_schema"]))
    input.symmetric_schema.emplace(observed.get_vertex_count(), observed.is_directed(),
                                   as_pairs(task["symmetric_schema"]), observed.get_layer_count());
  const std::vector<Pair> pairs = as_pairs(task["pairs"]);
  const PredictionResults results = run_job(
      settings, [&](Runtime& runtime) { return predict_links(observed, input, pairs, runtime); });
  using Rcpp::Named;
  return Rcpp::List::create(Named("log_odds") = results.log_odds,
                            Named("known_vertex_bits") = results.known_vertex_bits,
                            Named("new_vertex_bits") = results.new_vertex_bits);
}

// CountModel::compute_log_bayes_factor() for each of `pairs`.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_compute_count_evidence(const Rcpp::List& graph,
                                                const Rcpp::IntegerMatrix& pairs) {
  using namespace scheno;
  const ObservedGraph observed(as_observed_graph_input(graph));
  std::vector<CountModel> models;
  models.reserve(observed.get_layer_count());
  for (Layer layer = 0; layer < observed.get_layer_count(); ++layer)
    models.emplace_back(observed.get_layer(layer));
  return as_r_column<Pair>(as_pairs(pairs), [&](Pair pair) {
    return models[pair.layer].compute_log_bayes_factor(observed.normalise_pair(pair.from, pair.to));
  });
}

// The prior's input for data-raw/link-prior.R and the tests, with a column for each of `pairs`.
// `graph` has one layer and a link.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_compute_link_features(const Rcpp::List& graph,
                                               const Rcpp::IntegerMatrix& pairs,
                                               const Rcpp::List& settings) {
  using namespace scheno;
  const ObservedGraph observed(as_observed_graph_input(graph));
  const LinkMatrix matrix(observed);
  std::vector<Pair> oriented_pairs = as_pairs(pairs);
  for (Pair& pair : oriented_pairs) pair = matrix.orient_pair(pair);
  const FeatureTable table = run_job(settings, [&](Runtime& runtime) {
    return LinkFeatures(matrix, runtime).compute_features(oriented_pairs, runtime);
  });
  Rcpp::NumericMatrix features(static_cast<int>(table.get_column_count()),
                               static_cast<int>(table.get_row_count()), table.get_row(0));
  // The low-rank features come first for each endpoint, and last for the pair.
  features.attr("sizes") =
      Rcpp::List::create(Rcpp::Named("endpoint") = LinkFeatures::kEndpointFeatureCount,
                         Rcpp::Named("low_rank_endpoint") = LowRankFeatures::kEndpointFeatureCount,
                         Rcpp::Named("low_rank_pair") = LowRankFeatures::kPairFeatureCount);
  return features;
}

// For the tests: the log odds of RoleOdds for `pairs` of a one-layer `graph`.
// [[Rcpp::export(rng = false)]]
std::vector<float> core_compute_role_log_odds(const Rcpp::List& graph,
                                              const Rcpp::IntegerMatrix& pairs,
                                              const Rcpp::List& samples,
                                              const Rcpp::List& settings) {
  using namespace scheno;
  const ObservedGraph observed(as_observed_graph_input(graph));
  const RoleOdds roles(observed, as_role_samples(samples));
  const std::vector<Pair> requested_pairs = as_pairs(pairs);
  return run_job(settings, [&](Runtime& runtime) {
    const NearestNeighbourIndex index(observed, observed.get_types(), runtime);
    return roles.compute_log_odds(0, requested_pairs, index, runtime);
  });
}
