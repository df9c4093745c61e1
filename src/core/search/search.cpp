#include "core/search/search.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/runtime/random.h"
#include "core/search/exhaustive.h"
#include "core/search/local/component_extractor.h"
#include "core/search/local/local_search.h"
#include "core/search/repair/repair.h"
#include "core/search/twins/annealer.h"
#include "core/search/twins/greedy_isolation.h"

namespace scheno {
namespace {

// At most `max_count` distinct budgets from 1 to `max_budget`.
std::vector<std::size_t> select_budgets(std::size_t max_budget, std::size_t max_count,
                                        double exponent) {
  const std::size_t count = std::min(max_count, max_budget);
  std::vector<std::size_t> budgets;
  for (std::size_t i = 1; i <= count; ++i) {
    const double share = std::pow(static_cast<double>(i) / static_cast<double>(count), exponent);
    budgets.push_back(
        std::max(i, static_cast<std::size_t>(share * static_cast<double>(max_budget))));
  }
  return budgets;
}

// Multi-start annealing with component extraction and local search.
class HeuristicSearch {
 public:
  // `total_effort` is the sum of the efforts that will be used, for the progress bar.
  HeuristicSearch(const SearchProblem& problem, ParetoFrontier& frontier, double total_effort,
                  const SearchOptions& options)
      : problem_(problem),
        frontier_(frontier),
        options_(options),
        twin_index_(problem.get_graph()),
        seed_stream_(problem.seed),
        total_effort_(total_effort) {
    const double size = problem.get_graph().get_size(problem.get_graph().get_vertex_count());
    const double exponent =
        size < options.reference_size ? options.small_graph_exponent : options.large_graph_exponent;
    work_limit_ = problem.effort *
                  (options.reference_work * std::pow(size / options.reference_size, exponent));
    run_count_ =
        size < options.large_graph_size ? options.run_count : options.large_graph_run_count;
    refinement_run_count_ =
        size < options.small_graph_size ? options.small_graph_refinement_run_count : run_count_;
  }

  // Runs all phases at `budget`. `effort` scales their work.
  void search_budget(std::size_t budget, double effort) {
    const SearchProblem problem = make_subproblem(budget);
    const double marginal_gain =
        run_annealers(problem, make_exploration_runs(problem), effort * options_.exploration_share);
    run_annealers(problem, make_refinement_runs(problem, marginal_gain),
                  effort * options_.refinement_share);

    std::vector<Run> runs = {make_restart(budget, options_.high_temperature),
                             make_restart(budget, options_.hard_budget_temperature)};
    for (Run& run : runs) run.options.use_hard_budget = true;
    run_annealers(problem, runs, effort * options_.hard_budget_share);

    run_local_search(problem, effort * options_.local_search_share * work_limit_, frontier_);
    problem.runtime.advance_progress(effort * options_.local_search_share / total_effort_);
  }

  // Anneals at `budget` from the best candidates within it and within the larger `next_budget`.
  void interpolate_budget(std::size_t budget, std::size_t next_budget, double effort) {
    run_annealers(make_subproblem(budget),
                  {make_restart(budget, options_.low_temperature),
                   make_restart(next_budget, options_.low_temperature)},
                  effort);
  }

 private:
  struct Run {
    Noise start;
    AnnealerOptions options;
  };

  SearchProblem make_subproblem(std::size_t budget) const {
    SearchProblem problem = problem_;
    problem.budget = budget;
    return problem;
  }

  // A run from the best candidate within `budget`.
  Run make_restart(std::size_t budget, double temperature) const {
    Run run;
    run.start = frontier_.get_best_within(budget).noise;
    run.options.initial_temperature = temperature;
    run.options.freeze_small_components = problem_.constraints.is_keep_linked();
    return run;
  }

  // Runs from no noise, from greedy isolation, and from the best candidate if it uses over half the
  // budget.
  std::vector<Run> make_exploration_runs(const SearchProblem& problem) {
    std::vector<Run> runs(run_count_);
    for (std::size_t i = 0; i < run_count_; ++i) {
      runs[i].options.initial_temperature =
          i < 2 ? options_.high_temperature : options_.low_temperature;
    }
    if (!problem.constraints.is_keep_linked() && !problem.runtime.is_stop_requested()) {
      runs[1].start = isolate_low_degree_vertices(problem);
      frontier_.insert_candidate(
          {problem.get_graph(), runs[1].start, problem.scorers[0].compute_score(runs[1].start)});
    }
    if (2 * frontier_.get_best_within(problem.budget).flip_count > problem.budget) {
      runs[0] = make_restart(problem.budget, options_.high_temperature);
    }
    return runs;
  }

  // Runs from the best candidate, and from extracted components.
  std::vector<Run> make_refinement_runs(const SearchProblem& problem, double marginal_gain) const {
    std::vector<Run> runs(run_count_ - 1, make_restart(problem.budget, options_.high_temperature));
    runs.resize(refinement_run_count_, make_restart(problem.budget, options_.low_temperature));
    // Without keep_linked, isolating a vertex always gains more than extracting it into a
    // component.
    if (!problem.constraints.is_keep_linked()) return runs;
    problem.runtime.parallel_for(run_count_ - 1, [&](std::size_t i, int) {
      if (problem.runtime.is_stop_requested()) return;
      const double gain_factor =
          options_.extraction_gain_factor + options_.extraction_gain_step * static_cast<double>(i);
      Noise noise =
          extract_isomorphic_components(problem, runs[0].start, marginal_gain * gain_factor);
      if (noise.empty()) return;
      runs[i + 1].start = std::move(noise);
      runs[i + 1].options.initial_temperature = options_.high_temperature;
    });
    return runs;
  }

  // Inserts the result of each run into the frontier. Returns their largest marginal gain, in bits.
  double run_annealers(const SearchProblem& problem, const std::vector<Run>& runs, double effort) {
    const auto run_count = static_cast<double>(runs.size());
    const std::uint64_t seed = seed_stream_.sample_uint64();
    std::vector<Candidate> candidates(runs.size());
    std::vector<double> marginal_gains(runs.size(), 0);
    problem.runtime.parallel_for(runs.size(), [&](std::size_t i, int worker_index) {
      if (problem.runtime.is_stop_requested()) return;
      AnnealerOptions options = runs[i].options;
      options.work_limit = effort * work_limit_ / run_count;
      options.progress_share = effort / run_count / total_effort_;
      options.seed = mix_hash(seed, i);
      AnnealerResults results = anneal_twin_classes(problem, twin_index_, runs[i].start, options);
      marginal_gains[i] = results.marginal_gain;
      if (!results.noise) return;
      const double score = problem.scorers[worker_index].compute_score(*results.noise);
      candidates[i] = {problem.get_graph(), std::move(*results.noise), score};
    });
    for (Candidate& candidate : candidates) frontier_.insert_candidate(std::move(candidate));
    return *std::max_element(marginal_gains.begin(), marginal_gains.end());
  }

  const SearchProblem& problem_;
  ParetoFrontier& frontier_;
  const SearchOptions& options_;
  TwinIndex twin_index_;
  RandomStream seed_stream_;
  double total_effort_;
  double work_limit_;
  std::size_t run_count_;
  std::size_t refinement_run_count_;
};

// The stages that cover all budgets up to the problem's in one run.
SearchResults run_initial_stages(const SearchProblem& problem, const Noise& start,
                                 const SearchOptions& options) {
  SearchResults results(problem.scorers[0].compute_score({}));
  results.frontier.insert_candidate(
      {problem.get_graph(), start, problem.scorers[0].compute_score(start)});
  results.is_optimal =
      !problem.can_change_graph() ||
      (options.use_exhaustive_search && run_exhaustive_search(problem, results.frontier));
  if (!results.is_optimal) repair_global_symmetry(problem, results.frontier);
  return results;
}

}  // namespace

SearchResults run_search(const SearchProblem& problem, const Noise& start,
                         const SearchOptions& options) {
  SearchResults results = run_initial_stages(problem, start, options);
  if (results.is_optimal || problem.runtime.is_stop_requested()) return results;
  HeuristicSearch(problem, results.frontier, /*total_effort=*/1, options)
      .search_budget(problem.budget, /*effort=*/1);
  return results;
}

SearchResults run_path_search(const SearchProblem& problem, const Noise& start,
                              const SearchOptions& options) {
  SearchResults results = run_initial_stages(problem, start, options);
  if (results.is_optimal || problem.runtime.is_stop_requested()) return results;
  std::vector<std::size_t> searched_budgets = select_budgets(
      problem.budget, options.searched_budget_count, options.budget_spacing_exponent);
  if (!problem.get_graph().get_unobserved().is_empty())
    searched_budgets.insert(searched_budgets.begin(), 0);
  const std::vector<std::size_t> interpolated_budgets = select_budgets(
      problem.budget, options.interpolated_budget_count, options.budget_spacing_exponent);
  const double total_effort =
      options.searched_budget_effort * static_cast<double>(searched_budgets.size()) +
      options.interpolated_budget_effort * static_cast<double>(interpolated_budgets.size());
  HeuristicSearch search(problem, results.frontier, total_effort, options);
  for (const std::size_t budget : searched_budgets)
    search.search_budget(budget, options.searched_budget_effort);
  for (const std::size_t budget : interpolated_budgets) {
    const std::size_t next_budget =
        *std::lower_bound(searched_budgets.begin(), searched_budgets.end(), budget);
    search.interpolate_budget(budget, next_budget, options.interpolated_budget_effort);
  }
  return results;
}

}  // namespace scheno
