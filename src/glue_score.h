#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/constraints/constraints.h"
#include "core/score/scorer.h"
#include "glue.h"

// The conversions for symmetry, scores and constraints. `model` is from new_score_model() in R.
namespace scheno {

// Empty if the model is approximate.
AutomorphismEngine as_engine(const Rcpp::List& model, Runtime& runtime);

NoiseModel as_noise_model(const Rcpp::List& model);

// `constraints` has the entries `keep_linked`, and `can_add` and `can_remove` from as_pair_rule().
ConstraintOptions as_constraint_options(const Rcpp::List& constraints, const Rcpp::List& model);

// The terms of several decompositions, with the values that they share.
struct ScoreTable {
  ScoreTable(const ScoreModel& model, Scorer& scorer)
      : baseline(scorer.compute_terms({})),
        log2_no_noise_probability(
            model.get_noise_model().compute_log2_no_noise_probability(model.get_graph())) {}

  // The terms without noise.
  ScoreTerms baseline;
  double log2_no_noise_probability;
  std::vector<ScoreTerms> rows;
};

// The argument of build_score_table() in R.
Rcpp::List as_r_score_table(const ScoreTable& table);

// Builds the call's ObservedGraph on the job's thread, and returns job(graph, engine, runtime).
template <typename Job>
auto run_graph_job(const Rcpp::List& model, const Rcpp::List& settings, const Job& job) {
  Runtime runtime(as_runtime_options(settings));
  const AutomorphismEngine engine = as_engine(model, runtime);
  ObservedGraph::Input input = as_observed_graph_input(model);
  std::optional<decltype(job(std::declval<const ObservedGraph&>(), engine, runtime))> result;
  run_job(settings, runtime, [&] {
    const ObservedGraph graph(std::move(input));
    result.emplace(job(graph, engine, runtime));
  });
  return std::move(*result);
}

}  // namespace scheno
