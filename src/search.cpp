#include "core/search/search.h"

#include "core/search/genetic/genetic_algorithm.h"
#include "glue_search.h"

// [[Rcpp::export(rng = false)]]
Rcpp::List core_run_search(const Rcpp::List& model, const Rcpp::List& task, bool is_path,
                           const Rcpp::List& settings) {
  using namespace scheno;
  SearchOptions options;
  options.use_exhaustive_search = Rcpp::as<bool>(task["use_exhaustive_search"]);
  bool is_optimal = false;
  Rcpp::List result =
      run_search_task(model, task, settings, [&](const SearchProblem& problem, const Noise& start) {
        const SearchResults results = is_path ? run_path_search(problem, start, options)
                                              : run_search(problem, start, options);
        is_optimal = results.is_optimal;
        return is_path ? results.frontier.get_candidates()
                       : std::vector{results.frontier.get_best_within(problem.budget)};
      });
  result["optimal"] = is_optimal;
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_run_genetic_algorithm(const Rcpp::List& model, const Rcpp::List& task,
                                      int generations, int population, int top,
                                      const Rcpp::List& settings) {
  using namespace scheno;
  GeneticOptions options;
  options.generation_count = static_cast<std::size_t>(generations);
  options.population_size = static_cast<std::size_t>(population);
  options.result_count = static_cast<std::size_t>(top);
  std::vector<GenerationStatistics> history;
  Rcpp::List result =
      run_search_task(model, task, settings, [&](const SearchProblem& problem, const Noise& start) {
        GeneticResults results = run_genetic_algorithm(problem, start, options);
        history = std::move(results.history);
        return results.best_candidates;
      });
  const Span<GenerationStatistics> rows = history;
  result["history"] = Rcpp::List::create(
      Rcpp::Named("best") = as_r_column(rows, &GenerationStatistics::best_score),
      Rcpp::Named("mean") = as_r_column(rows, &GenerationStatistics::mean_score),
      Rcpp::Named("flips") = as_r_column(rows, &GenerationStatistics::best_flip_count),
      Rcpp::Named("bred") = as_r_column(rows, &GenerationStatistics::offspring_count));
  return result;
}
