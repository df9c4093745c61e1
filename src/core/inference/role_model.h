#pragma once

#include <vector>

#include "core/inference/layer_model.h"
#include "core/partition/block_state.h"

namespace scheno {

// What all states of the role model on one graph share. A vertex has a role, and is called linked,
// if it has an edge, or both observed and unobserved whole rows or columns. Any other is in the
// untracked class get_isolated_class(), and its pairs are not part of the model.
class RoleModel {
 public:
  RoleModel(const ObservedGraph& graph, const RoleModelOptions& options);

  const ObservedGraph& get_graph() const { return graph_; }
  const RoleModelOptions& get_options() const { return options_; }
  ClassId get_isolated_class() const { return graph_.get_vertex_count(); }

  const std::vector<Vertex>& get_linked_vertices() const { return linked_vertices_; }
  // The linked vertices of each type that has any.
  const std::vector<std::vector<Vertex>>& get_type_groups() const { return type_groups_; }
  const std::vector<Vertex>& get_type_group(Vertex vertex) const {
    return type_groups_[type_group_indices_[vertex]];
  }

  bool is_bipartite() const { return !graph_.get_sides().empty(); }
  std::size_t get_side(Vertex vertex) const { return graph_.get_side(vertex); }
  double get_edge_count() const { return static_cast<double>(graph_.get_edges().size()); }

  // The layers that have edges.
  const std::vector<LayerModel>& get_layers() const { return layers_; }

  // The terms of the partition's log-prior that depend on `concentration`.
  double compute_concentration_term(double concentration, std::size_t role_count) const;

  // The partition by `labels` and type, with each class named after its first vertex.
  std::vector<ClassId> make_assignment(Span<Vertex> labels) const;

 private:
  const ObservedGraph& graph_;
  RoleModelOptions options_;
  std::vector<Vertex> linked_vertices_;
  std::vector<std::vector<Vertex>> type_groups_;
  std::vector<Vertex> type_group_indices_;
  std::vector<LayerModel> layers_;
};

}  // namespace scheno
