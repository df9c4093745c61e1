#pragma once

#include <algorithm>
#include <utility>
#include <variant>
#include <vector>

#include "core/score/batch_scorer.h"
#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"
#include "glue_score.h"

// The conversions that the searches and the inference share.
namespace scheno {

struct ScoredCandidates {
  std::vector<Candidate> candidates;
  // A row for each candidate, then one for the empty schema.
  ScoreTable table;
};

// The argument of check_start_violation() in R. `cause` counts from 1.
inline Rcpp::List as_r_violation(ConstraintViolation violation, bool has_layers) {
  return Rcpp::List::create(
      Rcpp::Named("pair") = as_r_pair_matrix({&violation.pair, &violation.pair + 1}, has_layers),
      Rcpp::Named("cause") = static_cast<int>(violation.cause) + 1);
}

// `task` is from new_search_task() in R, and search(problem, start) returns candidates. The result
// has `flips` and `table` or, if the task's start is infeasible, `violation`.
template <typename Search>
Rcpp::List run_search_task(const Rcpp::List& model, const Rcpp::List& task,
                           const Rcpp::List& settings, const Search& search) {
  const NoiseModel noise_model = as_noise_model(model);
  ConstraintOptions constraint_options = as_constraint_options(task, model);
  Noise start = as_pairs(task["start"]);
  const auto budget = Rcpp::as<std::size_t>(task["max_flips"]);
  const auto effort = Rcpp::as<double>(task["effort"]);
  const auto seed = Rcpp::as<std::uint32_t>(task["seed"]);
  using Outcome = std::variant<ScoredCandidates, ConstraintViolation>;
  const Outcome outcome =
      run_graph_job(model, settings,
                    [&](const ObservedGraph& graph, const AutomorphismEngine& engine,
                        Runtime& runtime) -> Outcome {
                      const Constraints constraints(graph, std::move(constraint_options));
                      normalise_pairs(graph, start);
                      if (const auto violation = constraints.find_violation(start))
                        return *violation;

                      const ScoreModel score_model(graph, noise_model, engine, runtime);
                      ScorerPool scorers(score_model);
                      SearchProblem problem(score_model, constraints, runtime, scorers);
                      problem.budget = budget;
                      problem.effort = effort;
                      problem.seed = seed;
                      std::vector<Candidate> candidates = search(problem, start);
                      ScoreTable table(score_model, scorers[0]);
                      table.rows = score_noise_sets(
                          score_model, scorers, runtime, candidates.size(),
                          [&](std::size_t index, Noise& pairs) { pairs = candidates[index].noise; },
                          /*progress_share=*/0);
                      table.rows.push_back(score_model.compute_empty_schema_terms());
                      return ScoredCandidates{std::move(candidates), std::move(table)};
                    });
  const bool has_layers = has_layer_column(model);
  if (const auto* violation = std::get_if<ConstraintViolation>(&outcome)) {
    return Rcpp::List::create(Rcpp::Named("violation") = as_r_violation(*violation, has_layers));
  }
  const auto& [candidates, table] = std::get<ScoredCandidates>(outcome);
  Rcpp::List flips(static_cast<R_xlen_t>(candidates.size()));
  std::transform(
      candidates.begin(), candidates.end(), flips.begin(),
      [&](const Candidate& candidate) { return as_r_pair_matrix(candidate.noise, has_layers); });
  return Rcpp::List::create(Rcpp::Named("flips") = flips,
                            Rcpp::Named("table") = as_r_score_table(table));
}

}  // namespace scheno
