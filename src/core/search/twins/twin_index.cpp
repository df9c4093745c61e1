#include "core/search/twins/twin_index.h"

#include <algorithm>
#include <numeric>

#include "core/runtime/random.h"
#include "core/symmetry/twins.h"

namespace scheno {

TwinIndex::TwinIndex(const ObservedGraph& graph)
    : representatives_(find_twin_representatives(graph, graph.get_types())),
      offsets_(std::size_t{graph.get_vertex_count()} + 1, 0),
      vertices_by_class_(graph.get_vertex_count()),
      sketches_(graph.get_vertex_count()) {
  for (const Vertex representative : representatives_) ++offsets_[representative];
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex)
    vertices_by_class_[--offsets_[get_representative(vertex)]] = vertex;

  const auto add_to_sketch = [&](Vertex vertex, Vertex neighbour, Relation relation) {
    Sketch& sketch = sketches_[vertex];
    const std::uint64_t bit = mix_hash(neighbour, relation) % (64 * sketch.bits.size());
    sketch.bits[bit / 64] ^= std::uint64_t{1} << bit % 64;
    ++sketch.total_degree;
  };
  for (const Pair edge : graph.get_edges()) {
    add_to_sketch(edge.from, edge.to, graph.get_edge_relation(edge.layer));
    add_to_sketch(edge.to, edge.from, reverse_relation(graph.get_edge_relation(edge.layer)));
  }
  for (const Pair entry : graph.get_unobserved().get_entries()) {
    for (const Vertex vertex : {entry.from, Vertex{entry.to}}) {
      if (vertex != UnobservedPairs::kEveryVertex) sketches_[vertex].has_unobserved_pairs = true;
    }
  }
}

}  // namespace scheno
