#include "core/partition/nearest_schema.h"

#include "core/partition/observed_pair_counter.h"

namespace scheno {

Noise find_nearest_schema_noise(const ObservedGraph& graph,
                                const std::vector<ClassId>& assignment) {
  Noise schema_edges;
  for (Layer layer = 0; layer < graph.get_layer_count(); ++layer) {
    const BlockState partition(graph.get_layer(layer), assignment, graph.get_vertex_count());
    ObservedPairCounter pairs(graph.get_layer(layer).get_unobserved(), assignment);
    const auto add_block_if_full = [&](ClassId id, ClassId other, std::int64_t arc_count) {
      if (2 * arc_count <= pairs.count_observed_pairs(id, other)) return;
      for (const Vertex from : partition.get_members(id)) {
        for (const Vertex to : partition.get_members(other))
          schema_edges.emplace_back(from, to, layer);
      }
    };
    for (ClassId id = 0; id < partition.get_class_count(); ++id) {
      if (partition.get_class_size(id) > 0)
        add_block_if_full(id, id, partition.get_inner_block(id).arc_count);
      for (const BlockState::Block& block : partition.get_blocks(id))
        add_block_if_full(id, block.other, block.arcs[0]);
    }
  }
  normalise_pairs(graph, schema_edges);
  return compute_symmetric_difference(graph.get_edges(), schema_edges);
}

}  // namespace scheno
