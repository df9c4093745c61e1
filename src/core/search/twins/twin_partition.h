#pragma once

#include <cstddef>
#include <vector>

#include "core/graph/observed_graph.h"
#include "core/partition/block_state.h"

namespace scheno {

// One layer of a schema, as its twin classes. The label of a block has the directions in which it
// is complete, and it is empty in the others. The untracked classes are one of isolated vertices
// for each type, then a frozen class, which no move enters or leaves.
class TwinPartition : public BlockState {
 public:
  // One for each layer, all with the twin classes of `schema`. Its components with 2 to
  // `max_frozen_size` vertices form the frozen class.
  static std::vector<TwinPartition> build_layers(const ObservedGraph& graph, const Graph& schema,
                                                 std::size_t max_frozen_size);

  ClassId get_isolated_class(Vertex type) const { return first_isolated_class_ + type; }
  // Also true of the frozen class.
  bool is_isolated_class(ClassId id) const { return !is_tracked(id); }
  bool is_frozen_class(ClassId id) const { return id == get_class_count() - 1; }

 private:
  TwinPartition(const Graph& graph, const std::vector<ClassId>& assignment, ClassId class_count,
                Span<LabelledEdge> labels)
      : BlockState(graph, assignment, class_count, labels),
        first_isolated_class_(graph.get_vertex_count()) {}

  ClassId first_isolated_class_;
};

}  // namespace scheno
