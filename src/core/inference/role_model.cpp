#include "core/inference/role_model.h"

#include <cmath>
#include <map>

#include "core/runtime/distributions.h"

namespace scheno {

RoleModel::RoleModel(const ObservedGraph& graph, const RoleModelOptions& options)
    : graph_(graph), options_(options), type_group_indices_(graph.get_vertex_count()) {
  std::map<Vertex, Vertex> group_indices;
  const Relation all_lines = ~Relation{0} >> 2 * (kMaxLayerCount - graph.get_layer_count());
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    const Relation lines = graph.get_unobserved().get_whole_lines(vertex);
    if (graph.get_degree(vertex) == 0 && (lines == 0 || lines == all_lines)) continue;
    const auto [item, is_new] =
        group_indices.emplace(graph.get_types()[vertex], static_cast<Vertex>(type_groups_.size()));
    if (is_new) type_groups_.emplace_back();
    type_group_indices_[vertex] = item->second;
    type_groups_[item->second].push_back(vertex);
    linked_vertices_.push_back(vertex);
  }
  for (Layer layer = 0; layer < graph.get_layer_count(); ++layer) {
    if (!graph.get_layer(layer).get_edges().empty())
      layers_.emplace_back(graph, layer, linked_vertices_, options);
  }
}

// Each type has a Chinese restaurant process of its own.
double RoleModel::compute_concentration_term(double concentration, std::size_t role_count) const {
  double term = static_cast<double>(role_count) * std::log(concentration);
  for (const std::vector<Vertex>& group : type_groups_) {
    term += compute_log_gamma(concentration) -
            compute_log_gamma(concentration + static_cast<double>(group.size()));
  }
  return term;
}

std::vector<ClassId> RoleModel::make_assignment(Span<Vertex> labels) const {
  std::vector<ClassId> assignment(graph_.get_vertex_count(), get_isolated_class());
  std::map<Pair, ClassId> class_ids;
  for (const Vertex vertex : linked_vertices_) {
    assignment[vertex] =
        class_ids.emplace(Pair{labels[vertex], graph_.get_types()[vertex]}, vertex).first->second;
  }
  return assignment;
}

}  // namespace scheno
