#include "core/symmetry/group_factorisation.h"

namespace scheno {

GroupFactorisation::GroupFactorisation(const Graph& graph, Span<Vertex> orbits,
                                       AutomorphismCounter& counter)
    : factor_indices(graph.get_vertex_count(), kNoVertex), orbit_representatives(orbits) {
  ColouredGraph coloured_graph(graph, orbits);
  Preprocessor preprocessor;
  const ColouredGraph& pruned_graph = preprocessor.prune_graph(coloured_graph);
  const std::vector<Vertex>& original_vertices = pruned_graph.original_vertices;

  DisjointSets supports(graph.get_vertex_count());
  for (Vertex vertex = 0; vertex < pruned_graph.get_vertex_count(); ++vertex) {
    supports.unite_sets(original_vertices[vertex], orbits[original_vertices[vertex]]);
    for (const AdjacencyEntry entry : pruned_graph.get_neighbours(vertex))
      supports.unite_sets(original_vertices[vertex], original_vertices[entry.get_vertex()]);
  }
  // Each factor's vertices in `pruned_graph`.
  std::vector<std::vector<Vertex>> members;
  for (Vertex vertex = 0; vertex < pruned_graph.get_vertex_count(); ++vertex) {
    const Vertex original_vertex = original_vertices[vertex];
    if (supports.find_representative(original_vertex) == original_vertex) {
      factor_indices[original_vertex] = static_cast<Vertex>(factors.size());
      factors.emplace_back();
      members.emplace_back();
    }
    const Vertex factor_index = factor_indices[supports.find_representative(original_vertex)];
    factor_indices[original_vertex] = factor_index;
    members[factor_index].push_back(vertex);
    Factor& factor = factors[factor_index];
    factor.vertices.push_back(original_vertex);
    for (const AdjacencyEntry entry : pruned_graph.get_neighbours(vertex)) {
      if (vertex < entry.get_vertex()) {
        factor.edges.push_back(
            {original_vertex, original_vertices[entry.get_vertex()], entry.get_relation()});
      }
    }
  }

  std::vector<Vertex> subgraph_indices;
  for (std::size_t i = 0; i < factors.size(); ++i) {
    coloured_graph.assign_subgraph(pruned_graph, members[i], subgraph_indices,
                                   [](Vertex, AdjacencyEntry) { return true; });
    factors[i].log2_order = counter.compute_log2_order(coloured_graph);
    log2_order += factors[i].log2_order;
  }
}

}  // namespace scheno
