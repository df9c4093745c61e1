#include "core/partition/block_state.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

constexpr std::uint32_t kNoRow = ~std::uint32_t{0};

ArcCounts count_arcs(Relation relation) {
  return {static_cast<std::int32_t>(relation & kOut), static_cast<std::int32_t>(relation >> 1U)};
}

}  // namespace

BlockState::BlockState(const Graph& graph, std::vector<ClassId> assignment, ClassId class_count,
                       Span<LabelledEdge> labels)
    : graph_(graph),
      tracked_class_count_(graph.get_vertex_count()),
      assignment_(std::move(assignment)),
      classes_(std::max(class_count, tracked_class_count_)),
      class_sizes_(classes_.size(), 0),
      member_indices_(graph.get_vertex_count()),
      row_indices_(classes_.size(), kNoRow),
      is_moving_(graph.get_vertex_count(), 0) {
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex)
    add_member(vertex, get_class(vertex));
  for (ClassId id = 0; id < tracked_class_count_; ++id) {
    if (get_class_size(id) == 0) unused_classes_.push_back(id);
  }
  count_blocks(labels);
}

void BlockState::add_member(Vertex vertex, ClassId id) {
  assignment_[vertex] = id;
  member_indices_[vertex] = class_sizes_[id]++;
  classes_[id].members.push_back(vertex);
}

void BlockState::count_blocks(Span<LabelledEdge> labels) {
  std::vector<Block> totals(classes_.size(), Block{});
  std::vector<ClassId> adjacent_classes;
  const auto get_total = [&](ClassId other) -> Block& {
    Block& block = totals[other];
    if (block.label == 0 && block.arcs[0] + block.arcs[1] == 0) adjacent_classes.push_back(other);
    return block;
  };
  const LabelledEdge* label = labels.begin();
  for (ClassId id = 0; id < tracked_class_count_; ++id) {
    for (; label != labels.end() && label->from == id; ++label)
      get_total(label->to).label = label->relation;
    for (const Vertex member : get_members(id)) {
      for (const AdjacencyEntry entry : graph_.get_neighbours(member)) {
        const auto [out, in] = count_arcs(entry.get_relation());
        ArcCounts& arcs = get_total(get_class(entry.get_vertex())).arcs;
        arcs = {arcs[0] + out, arcs[1] + in};
      }
    }
    for (const ClassId other : adjacent_classes) {
      const Block block = std::exchange(totals[other], Block{});
      if (other == id) classes_[id].inner_block = {block.arcs[0], block.label};
      if (other > id) add_block(id, other, block.label, block.arcs);
    }
    adjacent_classes.clear();
  }
  SCHENO_ASSERT(label == labels.end());
}

void BlockState::add_block(ClassId id, ClassId other, Relation label, ArcCounts arcs) {
  if (!is_tracked(other) || (label == 0 && arcs[0] + arcs[1] == 0)) return;
  std::vector<Block>& blocks = classes_[id].blocks;
  std::vector<Block>& mirror_blocks = classes_[other].blocks;
  Block block{};
  block.other = other;
  block.label = label;
  block.arcs = arcs;
  block.mirror_index = static_cast<std::uint32_t>(mirror_blocks.size());
  blocks.push_back(block);
  block.other = id;
  block.label = reverse_relation(label);
  block.arcs = {arcs[1], arcs[0]};
  block.mirror_index = static_cast<std::uint32_t>(blocks.size() - 1);
  mirror_blocks.push_back(block);
}

void BlockState::clear_blocks(ClassId id) {
  for (const Block& block : classes_[id].blocks) {
    std::vector<Block>& mirror_blocks = classes_[block.other].blocks;
    const Block last = mirror_blocks.back();
    mirror_blocks[block.mirror_index] = last;
    classes_[last.other].blocks[last.mirror_index].mirror_index = block.mirror_index;
    mirror_blocks.pop_back();
  }
  classes_[id].blocks.clear();
}

inline BlockMove::Row& BlockState::get_or_add_row(BlockMove& move, ClassId other) {
  std::uint32_t& index = row_indices_[other];
  if (index != kNoRow) return move.rows[index];
  index = static_cast<std::uint32_t>(move.rows.size());
  BlockMove::Row& row = move.rows.emplace_back();
  row.other = other;
  return row;
}

void BlockState::prepare_move(Span<Vertex> vertices, ClassId target, BlockMove& move) {
  const ClassId source = get_class(vertices[0]);
  SCHENO_ASSERT(source != target);
  graph_.prefetch_neighbours(vertices[0]);
  move_to_back(vertices);
  move.vertices.assign(vertices.begin(), vertices.end());
  move.rows.clear();
  get_or_add_row(move, source);
  get_or_add_row(move, target);
  for (unsigned side = 0; side < 2; ++side) {
    const ClassState& state = classes_[move.get_class(side)];
    for (const Block& block : state.blocks) {
      if (block.other == source) continue;
      BlockMove::Row& row = get_or_add_row(move, block.other);
      row.old_labels[side] = block.label;
      row.old_arcs[side] = block.arcs;
    }
    move.rows[side].old_labels[side] = state.inner_block.label;
    move.rows[side].old_arcs[side][0] = state.inner_block.arc_count;
  }
  count_arc_changes(move);
  for (const BlockMove::Row& row : move.rows) row_indices_[row.other] = kNoRow;
}

void BlockState::count_arc_changes(BlockMove& move) {
  const ClassId source = move.get_class(0);
  const ClassId target = move.get_class(1);
  std::int32_t within_source = 0;
  std::int32_t within_target = 0;
  ArcCounts between{};
  for (const Vertex vertex : move.vertices) is_moving_[vertex] = 1;
  for (const Vertex vertex : move.vertices) {
    SCHENO_ASSERT(get_class(vertex) == source);
    for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
      const auto [out, in] = count_arcs(entry.get_relation());
      const ClassId other = get_class(entry.get_vertex());
      if (other != source && other != target) {
        if (!is_tracked(other)) continue;
        std::array<ArcCounts, 2>& changes = get_or_add_row(move, other).arc_changes;
        changes[0] = {changes[0][0] - out, changes[0][1] - in};
        changes[1] = {changes[1][0] + out, changes[1][1] + in};
      } else if (other == target) {
        between = {between[0] - out, between[1] - in};
        within_target += out + in;
      } else if (is_moving_[entry.get_vertex()] != 0) {
        within_source -= out;
        within_target += out;
      } else {
        within_source -= out + in;
        between = {between[0] + in, between[1] + out};
      }
    }
  }
  for (const Vertex vertex : move.vertices) is_moving_[vertex] = 0;
  move.rows[0].arc_changes[0][0] = within_source;
  move.rows[1].arc_changes[1][0] = within_target;
  move.rows[1].arc_changes[0] = between;
}

void BlockState::apply_move(const BlockMove& move) {
  transfer_members(move.get_class(0), move.get_class(1), move.vertices.size());
  write_blocks(move, /*is_applied=*/true);
}

void BlockState::undo_move(const BlockMove& move) {
  SCHENO_ASSERT(get_class(move.vertices[0]) == move.get_class(1));
  move_to_back(move.vertices);
  transfer_members(move.get_class(1), move.get_class(0), move.vertices.size());
  write_blocks(move, /*is_applied=*/false);
}

void BlockState::move_to_back(Span<Vertex> vertices) {
  std::vector<Vertex>& members = classes_[get_class(vertices[0])].members;
  std::size_t index = members.size();
  for (const Vertex vertex : vertices) {
    const Vertex displaced = members[--index];
    std::swap(members[index], members[member_indices_[vertex]]);
    std::swap(member_indices_[vertex], member_indices_[displaced]);
  }
}

// Transfers the last `count` members of `source`.
void BlockState::transfer_members(ClassId source, ClassId target, std::size_t count) {
  if (get_class_size(target) == 0 && is_tracked(target)) {
    SCHENO_ASSERT(target == get_unused_class());
    unused_classes_.pop_back();
  }
  for (std::vector<Vertex>& members = classes_[source].members; count > 0; --count) {
    add_member(members.back(), target);
    members.pop_back();
    --class_sizes_[source];
  }
  if (get_class_size(source) == 0 && is_tracked(source)) unused_classes_.push_back(source);
}

// Replaces the blocks of both sides by their values after `move` or, if not `is_applied`, before
// it.
void BlockState::write_blocks(const BlockMove& move, bool is_applied) {
  clear_blocks(move.get_class(0));
  clear_blocks(move.get_class(1));
  for (unsigned side = 0; side < 2; ++side) {
    const ClassId id = move.get_class(side);
    if (!is_tracked(id)) continue;
    for (std::size_t index = side; index < move.rows.size(); ++index) {
      const BlockMove::Row& row = move.rows[index];
      const Relation label = is_applied ? row.new_labels[side] : row.old_labels[side];
      const ArcCounts arcs = is_applied
                                 ? ArcCounts{row.get_new_arcs(side, 0), row.get_new_arcs(side, 1)}
                                 : row.old_arcs[side];
      if (index == side) {
        classes_[id].inner_block = {arcs[0], label};
      } else {
        add_block(id, row.other, label, arcs);
      }
    }
  }
}

bool BlockState::is_consistent() const {
  // The recounted arcs less the stored ones, for each ordered pair of tracked classes.
  std::map<Pair, std::int64_t> differences;
  for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
    const ClassId id = get_class(vertex);
    if (member_indices_[vertex] >= get_members(id).size() ||
        get_members(id)[member_indices_[vertex]] != vertex)
      return false;
    for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
      const ClassId other = get_class(entry.get_vertex());
      if (is_tracked(id) && is_tracked(other))
        differences[{id, other}] += entry.get_relation() & kOut;
    }
  }
  std::size_t member_count = 0;
  std::size_t unused_count = 0;
  for (ClassId id = 0; id < get_class_count(); ++id) {
    if (get_members(id).size() != get_class_size(id)) return false;
    member_count += get_class_size(id);
    if (is_tracked(id) && get_class_size(id) == 0) ++unused_count;
    if (get_inner_block(id).arc_count != 0) differences[{id, id}] -= get_inner_block(id).arc_count;
    for (const Block& block : get_blocks(id)) {
      const Block& mirror = get_blocks(block.other)[block.mirror_index];
      if (mirror.other != id || mirror.arcs[0] != block.arcs[1] ||
          mirror.label != reverse_relation(block.label))
        return false;
      differences[{id, block.other}] -= block.arcs[0];
    }
  }
  return member_count == graph_.get_vertex_count() && unused_count == unused_classes_.size() &&
         std::all_of(differences.begin(), differences.end(),
                     [](const auto& item) { return item.second == 0; });
}

}  // namespace scheno
