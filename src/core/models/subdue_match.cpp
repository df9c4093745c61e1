#include "core/models/subdue_match.h"

#include <algorithm>
#include <vector>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// Subgraph isomorphism by backtracking, which maps the pattern's vertices in index order.
class InstanceMatcher {
 public:
  InstanceMatcher(const Multigraph& graph, const Substructure& substructure)
      : graph_(graph),
        pattern_(substructure.pattern, graph.is_directed()),
        is_used_(graph.get_vertex_count(), false),
        next_candidates_(pattern_.get_vertex_count(), 0) {
    for (const Vertex vertex : substructure.instance_vertices) is_used_[vertex] = true;
  }

  // An instance whose first vertex is `root`, or an empty vector. Its vertices stay marked as used.
  const std::vector<Vertex>& find_instance(Vertex root, std::size_t remaining_steps) {
    images_.clear();
    if (can_be_next_image(root)) push_image(root);
    while (!images_.empty() && images_.size() < pattern_.get_vertex_count()) {
      const auto depth = static_cast<Vertex>(images_.size());
      const Vertex mapped_neighbour = pattern_.get_multi_edges(depth)[0].neighbour;
      SCHENO_ASSERT(mapped_neighbour < depth);
      const Span<MultiEdge> candidates = graph_.get_multi_edges(images_[mapped_neighbour]);
      if (remaining_steps == 0 || next_candidates_[depth] == candidates.size()) {
        is_used_[images_.back()] = false;
        images_.pop_back();
        continue;
      }
      --remaining_steps;
      const Vertex vertex = candidates[next_candidates_[depth]++].neighbour;
      if (can_be_next_image(vertex)) push_image(vertex);
    }
    return images_;
  }

 private:
  bool can_be_next_image(Vertex vertex) const {
    const auto depth = static_cast<Vertex>(images_.size());
    const Span<MultiEdge> pattern_edges = pattern_.get_multi_edges(depth);
    if (is_used_[vertex] || graph_.get_label(vertex) != pattern_.get_label(depth) ||
        graph_.get_multi_edges(vertex).size() < pattern_edges.size()) {
      return false;
    }
    return std::all_of(pattern_edges.begin(), pattern_edges.end(), [&](const MultiEdge& required) {
      if (required.neighbour > depth) return true;
      const MultiEdge actual = graph_.find_multi_edge(
          vertex, required.neighbour == depth ? vertex : images_[required.neighbour]);
      return actual.out_count >= required.out_count && actual.in_count >= required.in_count;
    });
  }

  void push_image(Vertex vertex) {
    is_used_[vertex] = true;
    images_.push_back(vertex);
    if (images_.size() < next_candidates_.size()) next_candidates_[images_.size()] = 0;
  }

  const Multigraph& graph_;
  Multigraph pattern_;
  std::vector<bool> is_used_;
  // For each depth, the index of the next candidate to try.
  std::vector<std::size_t> next_candidates_;
  std::vector<Vertex> images_;
};

}  // namespace

void add_disjoint_instances(const Multigraph& graph, Substructure& substructure,
                            std::size_t steps_per_edge, const Runtime& runtime) {
  InstanceMatcher matcher(graph, substructure);
  const std::size_t step_limit = steps_per_edge * substructure.pattern.edges.size();
  std::vector<Vertex>& vertices = substructure.instance_vertices;
  for (Vertex root = 0; root < graph.get_vertex_count(); ++root) {
    runtime.throw_if_aborted();
    const std::vector<Vertex>& instance = matcher.find_instance(root, step_limit);
    vertices.insert(vertices.end(), instance.begin(), instance.end());
  }
}

}  // namespace scheno
