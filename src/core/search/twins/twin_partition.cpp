#include "core/search/twins/twin_partition.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/graph/components.h"
#include "core/symmetry/twins.h"

namespace scheno {
namespace {

ClassId get_frozen_class(const ObservedGraph& graph) {
  const std::vector<Vertex>& types = graph.get_types();
  return graph.get_vertex_count() + *std::max_element(types.begin(), types.end()) + 1;
}

std::vector<LabelledEdge> list_block_labels(const Graph& schema, Layer layer,
                                            Span<ClassId> assignment) {
  std::vector<LabelledEdge> labels;
  for (Vertex vertex = 0; vertex < schema.get_vertex_count(); ++vertex) {
    if (assignment[vertex] != vertex) continue;
    for (const AdjacencyEntry entry : schema.get_neighbours(vertex)) {
      const ClassId other = assignment[entry.get_vertex()];
      const Relation relation = entry.get_relation() >> 2 * layer & kMutual;
      if (other >= vertex && relation != 0) labels.push_back({vertex, other, relation});
    }
  }
  return labels;
}

}  // namespace

// A tracked class has the id of its smallest member.
std::vector<TwinPartition> TwinPartition::build_layers(const ObservedGraph& graph,
                                                       const Graph& schema,
                                                       std::size_t max_frozen_size) {
  const Vertex vertex_count = graph.get_vertex_count();
  const ClassId frozen_class = get_frozen_class(graph);
  const std::vector<Vertex> component_sizes = compute_component_sizes(schema);
  std::vector<ClassId> assignment = find_twin_representatives(schema, graph.get_types());
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    if (component_sizes[vertex] == 1) {
      assignment[vertex] = vertex_count + graph.get_types()[vertex];
    } else if (component_sizes[vertex] <= max_frozen_size) {
      assignment[vertex] = frozen_class;
    }
  }
  std::vector<TwinPartition> partitions;
  partitions.reserve(graph.get_layer_count());
  for (Layer layer = 0; layer < graph.get_layer_count(); ++layer) {
    partitions.push_back(TwinPartition(graph.get_layer(layer), assignment, frozen_class + 1,
                                       list_block_labels(schema, layer, assignment)));
  }
  return partitions;
}

}  // namespace scheno
