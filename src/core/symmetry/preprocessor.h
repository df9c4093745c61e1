#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/graph/disjoint_sets.h"
#include "core/symmetry/ordered_partition.h"
#include "core/symmetry/twins.h"

namespace scheno {

// Reduces a graph and counts the automorphisms that each reduction removes. It removes singleton
// cells, homogeneous connections and pendant trees, and contracts twins, up to a fixed point.
class Preprocessor {
 public:
  // Replaces `graph` by the reduced graph, whose colouring is equitable. Returns log2 of the ratio
  // of their group orders. Unless `orbits` is null, merges in it the original vertices that a
  // reduction proves equivalent.
  double reduce_graph(ColouredGraph& graph, DisjointSets* orbits);

  // Extends `orbits`, which must hold the reduced graph's orbits, to the removed pendant trees.
  void lift_orbits_to_trees(DisjointSets& orbits);

  // `graph` coloured by the cells of its equitable partition, without the singleton cells and the
  // homogeneous connections: the edges between two cells whose vertex pairs all have one relation.
  // Valid until the next call.
  const ColouredGraph& prune_graph(const ColouredGraph& graph);

 private:
  using Cell = OrderedPartition::Cell;

  // A removed leaf and its parent, as original vertices.
  struct PendantVertex {
    Vertex vertex;
    Vertex parent;
    // The index in `pendant_vertices_` of its cell's first leaf. Two leaves of one cell share an
    // orbit if their parents do.
    std::size_t cell_begin;
  };

  Cell get_cell(Vertex pruned_vertex) const {
    return static_cast<Cell>(pruned_graph_.colours[pruned_vertex]);
  }
  void count_cell_neighbours(Span<AdjacencyEntry> neighbours);
  double remove_pendant_trees();
  Vertex find_parent(Vertex leaf) const;
  void record_pendant_vertices(Cell leaf_cell);
  double remove_isolated_cells(ColouredGraph& graph);
  double contract_twins(ColouredGraph& graph);

  DisjointSets* orbits_ = nullptr;
  OrderedPartition partition_;
  ColouredGraph pruned_graph_;
  std::vector<Vertex> retained_vertices_;
  std::vector<Vertex> subgraph_indices_;
  // For each cell, the first relation to it in `counted_neighbours_`, packed with the number of
  // entries to it with that relation.
  std::vector<std::uint64_t> cell_neighbour_counts_;
  Span<AdjacencyEntry> counted_neighbours_;
  // The degree of each cell's vertices, without the removed leaves.
  std::vector<Vertex> cell_degrees_;
  std::vector<Cell> leaf_cells_;
  std::vector<PendantVertex> pendant_vertices_;
  TwinFinder twin_finder_;
  // For each representative, the relation to its twins, packed with their number.
  std::vector<std::uint64_t> twin_counts_;
};

}  // namespace scheno
