#pragma once

#include <algorithm>

#include "core/search/problem.h"

namespace scheno {

// The repair stages count work in vertices and adjacency entries visited.
struct WorkModelOptions {
  // Cache misses slow a unit of work by a factor of 1 + vertex count / `cache_vertex_count`, up to
  // `max_slowdown`.
  double cache_vertex_count = 3e4;
  double max_slowdown = 4;
  // The work of an exact score is one pass over the graph plus this.
  double score_overhead = 500;
};

// The work of one pass over `graph`.
inline double compute_pass_work(const Graph& graph) {
  return static_cast<double>(graph.get_vertex_count() + graph.get_all_entries().size());
}

inline double compute_score_work(const Graph& graph, const WorkModelOptions& options) {
  return compute_pass_work(graph) + options.score_overhead;
}

// The multiplier of a stage's work limit: the problem's effort over the slowdown.
inline double compute_work_scale(const SearchProblem& problem, const WorkModelOptions& options) {
  const double slowdown = 1 + problem.get_graph().get_vertex_count() / options.cache_vertex_count;
  return problem.effort / std::min(slowdown, options.max_slowdown);
}

}  // namespace scheno
