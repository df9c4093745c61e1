#include "core/search/repair/multi_start_descent.h"

#include <algorithm>
#include <vector>

#include "core/search/repair/frontier_update.h"
#include "core/search/repair/path_histogram.h"

namespace scheno {
namespace {

// Element i estimates the number of paths of up to i + 2 edges that start with a given edge.
std::vector<double> estimate_paths_per_edge(const Graph& graph, double max_paths_per_edge) {
  double mean_excess_degree = 0;
  for (const AdjacencyEntry entry : graph.get_all_entries()) {
    mean_excess_degree += graph.get_degree(entry.get_vertex()) - 1;
  }
  mean_excess_degree /= static_cast<double>(graph.get_all_entries().size());
  std::vector<double> counts{1 + mean_excess_degree};
  while (counts.size() + 1 < PathHistogram::kMaxPathLength &&
         1 + mean_excess_degree * counts.back() <= max_paths_per_edge) {
    counts.push_back(1 + mean_excess_degree * counts.back());
  }
  return counts;
}

// Cycles through the path lengths, longest first: long paths detect the cycles of a sparse graph,
// and short paths are more robust to noise.
SurprisalDescentOptions make_descent_options(Span<double> paths_per_edge, std::size_t descent_index,
                                             const MultiStartDescentOptions& options) {
  const std::size_t length_index =
      paths_per_edge.size() - 1 - descent_index % paths_per_edge.size();
  const auto& factors = options.degree_weight_factors;
  SurprisalDescentOptions descent = options.descent;
  descent.path_length = static_cast<unsigned>(length_index + 2);
  descent.degree_weight = (1 + paths_per_edge[length_index] * options.degree_weight_per_path) *
                          factors[(descent_index + 1) / 2 % factors.size()];
  if (static_cast<double>(descent_index) >= options.descent_count) {
    descent.jitter = options.late_jitter_ratio * descent.degree_weight;
  }
  return descent;
}

}  // namespace

bool run_multi_start_descent(const SearchProblem& problem, ParetoFrontier& frontier,
                             const MultiStartDescentOptions& options) {
  const std::vector<double> paths_per_edge =
      estimate_paths_per_edge(problem.get_graph(), options.max_paths_per_edge);
  const double work_limit = options.work_limit * compute_work_scale(problem, options.work_model);
  std::vector<SurprisalDescentResults> results;
  double work = 0;
  bool is_any_nearly_regular = false;
  const auto count_best_repairs = [&] {
    const double min_score = frontier.get_best_within(problem.budget).score - kScoreTolerance;
    return static_cast<std::size_t>(
        std::count_if(results.begin(), results.end(),
                      [&](const auto& result) { return result.repaired_score >= min_score; }));
  };
  const auto can_start_batch = [&] {
    const double extended_count = work < work_limit / options.low_work_divisor
                                      ? options.max_descent_count
                                      : options.extended_descent_count;
    const double descent_count = is_any_nearly_regular ? extended_count : options.descent_count;
    return static_cast<double>(results.size()) < descent_count * problem.effort &&
           work < work_limit * options.batch_work_share && !problem.runtime.is_stop_requested();
  };
  while (count_best_repairs() < options.consensus_count && can_start_batch()) {
    const std::size_t first_index = results.size();
    results.resize(first_index + options.batch_size);
    std::vector<ParetoFrontier> task_frontiers(options.batch_size, frontier);
    problem.runtime.parallel_for(options.batch_size, [&](std::size_t i, int worker_index) {
      const std::size_t index = first_index + i;
      SurprisalDescentOptions descent = make_descent_options(paths_per_edge, index, options);
      descent.work_limit = (work_limit - work) / static_cast<double>(options.batch_size);
      results[index] =
          run_surprisal_descent(problem, problem.scorers[worker_index],
                                RandomStream(problem.seed, index), task_frontiers[i], descent);
    });
    merge_frontiers(problem, task_frontiers, frontier);
    for (std::size_t i = first_index; i < results.size(); ++i) {
      work += results[i].work;
      is_any_nearly_regular = is_any_nearly_regular || results[i].is_nearly_regular;
    }
  }
  return count_best_repairs() > 0;
}

}  // namespace scheno
