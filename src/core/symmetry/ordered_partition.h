#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/symmetry/coloured_graph.h"

namespace scheno {

// An ordered partition of a graph's vertices, with exact colour refinement in O(m log n). It is
// equitable between calls: two vertices of one cell have equally many neighbours of each relation
// in every cell. Cell positions are isomorphism-invariant.
// This is the general implementation of colour refinement. Each specialised one states its reason.
class OrderedPartition {
 public:
  // The position of the cell's first vertex in get_labelling().
  using Cell = std::uint32_t;

  // Assigns the coarsest equitable partition that refines the colours of `graph`, which is not
  // copied.
  void assign_equitable(const ColouredGraph& graph);

  // Moves `vertex` to a singleton cell, and refines.
  void individualise_vertex(Vertex vertex);

  // undo_splits(get_trail_size()) restores the current cells, but not the order within them.
  std::size_t get_trail_size() const { return trail_.size(); }
  void undo_splits(std::size_t trail_size);

  bool is_discrete() const { return cell_count_ == labelling_.size(); }
  // The vertex at each position: nauty's `lab`.
  const std::vector<Vertex>& get_labelling() const { return labelling_; }
  Cell get_cell(Vertex vertex) const { return vertices_[vertex].cell; }
  Vertex get_cell_size(Cell cell) const { return cells_[cell].size; }
  Span<Vertex> get_members(Cell cell) const {
    return {labelling_.data() + cell, labelling_.data() + cell + get_cell_size(cell)};
  }

  // For assertions: the cells tile the positions, each vertex has the position and the cell that
  // hold it, and no refinement is pending.
  bool is_consistent() const;

 private:
  struct VertexState {
    // The number of neighbours in the splitter, with one bit field for each relation.
    std::uint64_t neighbour_counts = 0;
    Cell cell = 0;
    std::uint32_t position = 0;
  };
  struct CellState {
    Vertex size = 0;
    Vertex marked_count = 0;
    bool is_queued = false;
  };

  // Relations below this value, which are those of two layers, have a bit field each.
  static constexpr Relation kRankedRelationCount = 16;

  void refine_to_equitable();
  void split_by_bit_fields(Span<Vertex> splitter);
  void split_by_sorting(Span<Vertex> splitter);
  void count_neighbours(Span<Vertex> splitter, unsigned first_rank, unsigned field_count,
                        unsigned field_width);
  void split_touched_cells();
  void mark_vertex(Vertex vertex);
  void split_cell(Cell cell);
  void enqueue_splitter(Cell cell);
  bool is_equitable() const;

  const ColouredGraph* graph_ = nullptr;
  // Each relation's index among the `relation_count_` relations that occur in the graph.
  std::array<unsigned, kRankedRelationCount> relation_ranks_{};
  unsigned relation_count_ = 0;
  bool has_unranked_relation_ = false;
  // The splitter's entries, as the relation and then the neighbour.
  std::vector<std::uint64_t> splitter_entries_;
  std::size_t cell_count_ = 0;
  std::vector<Vertex> labelling_;
  std::vector<VertexState> vertices_;
  std::vector<CellState> cells_;
  std::vector<Cell> splitter_worklist_;
  // The cells that splits have created, oldest first.
  std::vector<Cell> trail_;
  std::vector<Vertex> touched_vertices_;
  std::vector<Cell> touched_cells_;
};

}  // namespace scheno
