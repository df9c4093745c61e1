#pragma once

#include <cstdint>
#include <vector>

#include "core/symmetry/engine.h"
#include "core/symmetry/individualisation_refinement.h"
#include "core/symmetry/preprocessor.h"

namespace scheno {

// Counts automorphisms: preprocesses the graph, runs individualisation-refinement on each component
// of the reduced graph, and passes the uncertified components to an engine. It reuses its workspace
// between calls, so each thread needs its own instance.
class AutomorphismCounter {
 public:
  // With an empty `engine`, bounds are not certified: orders are upper bounds, and orbits may be
  // merged.
  AutomorphismCounter(const Runtime& runtime, AutomorphismEngine engine)
      : runtime_(runtime), engine_(std::move(engine)), search_tree_(runtime) {}

  // Both overwrite `graph`, and ignore its `original_vertices`.
  double compute_log2_order(ColouredGraph& graph) { return count_automorphisms(graph, nullptr); }
  AutomorphismGroup compute_group(ColouredGraph& graph);

 private:
  // These three return log2 of an order, and merge into `orbits` unless that is null.
  double count_automorphisms(ColouredGraph& graph, DisjointSets* orbits);
  double compute_class_order(const ColouredGraph& graph, Span<Span<Vertex>> component_class,
                             DisjointSets* orbits);
  double compute_class_bound(const ColouredGraph& graph, Span<Span<Vertex>> component_class,
                             DisjointSets* orbits);
  void find_components(const ColouredGraph& graph);
  void extract_subgraph(const ColouredGraph& graph, Span<Vertex> vertices);
  void merge_subgraph_orbits(Span<Vertex> subgraph_orbits, DisjointSets& orbits) const;

  const Runtime& runtime_;
  AutomorphismEngine engine_;
  Preprocessor preprocessor_;
  IndividualisationRefinement search_tree_;
  ColouredGraph subgraph_;
  std::vector<Vertex> subgraph_indices_;
  std::vector<Vertex> vertices_by_component_;
  // Ascending ranges of `vertices_by_component_`.
  std::vector<Span<Vertex>> components_;
  // Each component's minimum colour, at the index of its first vertex.
  std::vector<Colour> min_colours_;
};

}  // namespace scheno
