#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/graph/graph.h"

namespace scheno {

using ClassId = std::uint32_t;

// The arcs out to another class and in from it. An undirected edge counts as one arc each way.
using ArcCounts = std::array<std::int32_t, 2>;

// A move of vertices from one class to another, with the change in every block that it affects.
// Side 0 is the source class and side 1 the target class.
struct BlockMove {
  // The blocks between the two sides and the class `other`, indexed by side. Rows 0 and 1 are the
  // sides themselves: the block within side s is entry s of row s, with its arcs in direction 0,
  // and the block between the sides is entry 0 of row 1.
  struct Row {
    ClassId other = 0;
    std::array<Relation, 2> old_labels{};
    std::array<ArcCounts, 2> old_arcs{};
    std::array<ArcCounts, 2> arc_changes{};
    // Zero until the caller sets them.
    std::array<Relation, 2> new_labels{};

    std::int32_t get_new_arcs(unsigned side, unsigned direction) const {
      return old_arcs[side][direction] + arc_changes[side][direction];
    }
  };

  ClassId get_class(unsigned side) const { return rows[side].other; }

  std::vector<Vertex> vertices;
  std::vector<Row> rows;
};

// A partition of a one-layer graph's vertices into classes, with the arc count of each block (pair
// of classes). A block also has a label, a Relation whose meaning is the caller's. Only blocks with
// an arc or a label are stored, so memory is linear in the graph.
//
// Classes below the vertex count are tracked. Those from there on are untracked: their blocks are
// not stored, which suits a class that is adjacent to most others, and a move holds only their
// changes.
class BlockState {
 public:
  // As seen from one of its two classes.
  struct Block {
    ClassId other;
    Relation label;
    ArcCounts arcs;
    // The index of this block in the list of `other`.
    std::uint32_t mirror_index;
  };

  // The pairs within one class.
  struct InnerBlock {
    std::int32_t arc_count = 0;
    Relation label = 0;
  };

  // `assignment` has each vertex's class, below `class_count`. `labels` are between tracked
  // classes, with from <= to, sorted by `from`.
  BlockState(const Graph& graph, std::vector<ClassId> assignment, ClassId class_count,
             Span<LabelledEdge> labels = {});

  ClassId get_class_count() const { return static_cast<ClassId>(classes_.size()); }
  const std::vector<ClassId>& get_assignment() const { return assignment_; }
  ClassId get_class(Vertex vertex) const { return assignment_[vertex]; }
  bool is_tracked(ClassId id) const { return id < tracked_class_count_; }
  // The one empty tracked class that may be a move's target. It exists if some class has two
  // members or an untracked class has one.
  ClassId get_unused_class() const { return unused_classes_.back(); }

  Vertex get_class_size(ClassId id) const { return class_sizes_[id]; }
  Span<Vertex> get_members(ClassId id) const { return classes_[id].members; }
  // In unspecified but deterministic order.
  Span<Block> get_blocks(ClassId id) const { return classes_[id].blocks; }
  InnerBlock get_inner_block(ClassId id) const { return classes_[id].inner_block; }

  // Fills `move` for `vertices`, which share a class other than `target`, and puts them last among
  // its members. Takes time linear in their degrees and in the blocks of the two classes.
  void prepare_move(Span<Vertex> vertices, ClassId target, BlockMove& move);
  // `move` is the one last prepared.
  void apply_move(const BlockMove& move);
  // Moves are undone in the reverse order of their application.
  void undo_move(const BlockMove& move);

  // Whether the members, sizes and blocks agree with a recount from the assignment.
  bool is_consistent() const;

 private:
  struct ClassState {
    std::vector<Vertex> members;
    std::vector<Block> blocks;
    InnerBlock inner_block;
  };

  void add_member(Vertex vertex, ClassId id);
  void count_blocks(Span<LabelledEdge> labels);
  void add_block(ClassId id, ClassId other, Relation label, ArcCounts arcs);
  void clear_blocks(ClassId id);
  BlockMove::Row& get_or_add_row(BlockMove& move, ClassId other);
  void count_arc_changes(BlockMove& move);
  void move_to_back(Span<Vertex> vertices);
  void transfer_members(ClassId source, ClassId target, std::size_t count);
  void write_blocks(const BlockMove& move, bool is_applied);

  const Graph& graph_;
  ClassId tracked_class_count_;
  std::vector<ClassId> assignment_;
  std::vector<ClassState> classes_;
  // Stored separately from `classes_`, for locality.
  std::vector<Vertex> class_sizes_;
  std::vector<std::uint32_t> member_indices_;
  std::vector<ClassId> unused_classes_;
  // The workspace of prepare_move(), which leaves it as it found it.
  std::vector<std::uint32_t> row_indices_;
  std::vector<std::uint8_t> is_moving_;
};

}  // namespace scheno
