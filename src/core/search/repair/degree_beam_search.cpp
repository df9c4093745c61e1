#include "core/search/repair/degree_beam_search.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

struct BeamState {
  Noise noise;
  // The sum of DegreeHistogram::compute_gain() over the flips.
  double degree_gain = 0;
  double score = kNoScore;

  double get_priority() const { return score + degree_gain; }
};

// The feasible states with one more flip than `parent`: a removal at a vertex of excess degree, or
// an addition between two deficient vertices. Stops once there are more than `max_count`.
std::vector<BeamState> expand_state(const SearchProblem& problem, DegreeHistogram& degrees,
                                    const BeamState& parent, std::size_t max_count,
                                    const DegreeBeamSearchOptions& options) {
  const Graph& graph = problem.get_graph();
  for (const Pair pair : parent.noise) degrees.update_degrees(pair, !graph.has_edge(pair));
  SCHENO_ASSERT(degrees.has_degrees_of(build_schema(graph, parent.noise)));
  std::vector<BeamState> children;
  const auto add_child = [&](Pair pair, bool is_addition) {
    if (children.size() > max_count) return;
    BeamState child;
    child.noise = compute_symmetric_difference(parent.noise, {&pair, &pair + 1});
    if (child.noise.size() < parent.noise.size() || !problem.is_feasible(child.noise)) return;
    child.degree_gain = parent.degree_gain + degrees.compute_gain(pair, is_addition);
    children.push_back(std::move(child));
  };
  for (const Pair edge : graph.get_edges()) {
    const double gain = std::max(degrees.compute_gain(edge.from, kOut, /*is_addition=*/false),
                                 degrees.compute_gain(edge.to, kIn, /*is_addition=*/false));
    if (gain > options.min_removal_gain) add_child(edge, /*is_addition=*/false);
  }
  const std::vector<Vertex> sources = degrees.find_deficient_vertices(kOut);
  const std::vector<Vertex> targets = degrees.find_deficient_vertices(kIn);
  if (sources.size() * targets.size() <= options.max_addition_ratio * max_count) {
    for (const Vertex from : sources) {
      for (const Vertex to : targets) {
        const Pair pair{from, to};
        if (from != to && pair == graph.normalise_pair(from, to) && !graph.has_edge(pair)) {
          add_child(pair, /*is_addition=*/true);
        }
      }
    }
  }
  for (const Pair pair : parent.noise) degrees.update_degrees(pair, graph.has_edge(pair));
  return children;
}

}  // namespace

void run_degree_beam_search(const SearchProblem& problem, ParetoFrontier& frontier,
                            const DegreeBeamSearchOptions& options) {
  DegreeHistogram degrees(problem.get_graph(), options.degree_histogram);
  double remaining_score_count = options.work_limit * problem.effort /
                                 compute_score_work(problem.get_graph(), options.work_model);
  const auto max_level_size =
      static_cast<std::size_t>(remaining_score_count * options.max_level_share);
  const std::size_t beam_width = static_cast<std::size_t>(options.beam_width * problem.effort) + 1;
  std::vector<BeamState> beam(1);
  double best_score = problem.model.get_group().log2_order;
  int stalled_level_count = 0;
  while (stalled_level_count < options.max_levels_without_improvement &&
         !problem.runtime.is_stop_requested()) {
    std::vector<BeamState> level;
    std::set<Noise> visited;
    for (const BeamState& parent : beam) {
      for (BeamState& child : expand_state(problem, degrees, parent, max_level_size, options)) {
        if (visited.insert(child.noise).second) level.push_back(std::move(child));
      }
      if (static_cast<double>(level.size()) > remaining_score_count * options.expansion_share)
        break;
    }
    remaining_score_count -= static_cast<double>(level.size());
    if (level.empty() || level.size() > max_level_size || remaining_score_count < 0) return;
    problem.runtime.parallel_for(level.size(), [&](std::size_t i, int worker_index) {
      if (problem.runtime.is_stop_requested()) return;
      level[i].score = problem.scorers[worker_index].compute_score(level[i].noise);
    });
    ++stalled_level_count;
    for (const BeamState& state : level) {
      SCHENO_ASSERT(problem.is_feasible(state.noise));
      frontier.insert_candidate({problem.get_graph(), state.noise, state.score});
      if (state.score <= best_score) continue;
      best_score = state.score;
      stalled_level_count = 0;
    }
    std::stable_sort(level.begin(), level.end(), [](const BeamState& a, const BeamState& b) {
      return a.get_priority() > b.get_priority();
    });
    level.resize(std::min(level.size(), beam_width));
    beam = std::move(level);
  }
}

}  // namespace scheno
