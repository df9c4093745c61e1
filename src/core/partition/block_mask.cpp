#include "core/partition/block_mask.h"

#include <utility>

namespace scheno {

BlockMask::BlockMask(const UnobservedPairs& unobserved, const std::vector<ClassId>& assignment,
                     ClassId class_count)
    : unobserved_(unobserved),
      listed_blocks_(unobserved.get_listed_pairs(), assignment, class_count),
      selected_counts_(listed_blocks_.get_class_count()),
      class_row_indices_(listed_blocks_.get_class_count(), kNoListedRow) {
  sizes_.resize(listed_blocks_.get_class_count());
  for (Vertex vertex = 0; vertex < assignment.size(); ++vertex) {
    ObservedSize& size = sizes_[assignment[vertex]];
    size = size.add_size(ObservedSize(unobserved.get_whole_lines(vertex)));
  }
}

// `id` may be kNoVertex.
void BlockMask::select_class(ClassId id) {
  if (id == selected_class_) return;
  if (selected_class_ != kNoVertex) {
    for (const BlockState::Block& block : listed_blocks_.get_blocks(selected_class_))
      selected_counts_[block.other] = {};
  }
  selected_class_ = id;
  if (id == kNoVertex) return;
  for (const BlockState::Block& block : listed_blocks_.get_blocks(id))
    selected_counts_[block.other] = block.arcs;
}

std::int64_t BlockMask::count_pairs(ClassId id, ClassId other, std::size_t direction) {
  if (other == id)
    return sizes_[id].count_inner_pairs() - listed_blocks_.get_inner_block(id).arc_count;
  select_class(id);
  return sizes_[id].count_pairs_with(sizes_[other], direction) - selected_counts_[other][direction];
}

void BlockMask::prepare_move(BlockMove& move) {
  ObservedSize moved_size;
  for (const Vertex vertex : move.vertices)
    moved_size = moved_size.add_size(ObservedSize(unobserved_.get_whole_lines(vertex)));
  side_sizes_[0] = {sizes_[move.get_class(0)], sizes_[move.get_class(1)]};
  side_sizes_[1] = {side_sizes_[0][0].add_size(moved_size, -1),
                    side_sizes_[0][1].add_size(moved_size)};

  listed_blocks_.prepare_move(move.vertices, move.get_class(1), listed_move_);
  for (std::uint32_t index = 0; index < listed_move_.rows.size(); ++index)
    class_row_indices_[listed_move_.rows[index].other] = index;
  listed_row_indices_.clear();
  for (const BlockMove::Row& row : move.rows)
    listed_row_indices_.push_back(std::exchange(class_row_indices_[row.other], kNoListedRow));
  for (const BlockMove::Row& row : listed_move_.rows) {
    const std::uint32_t index = std::exchange(class_row_indices_[row.other], kNoListedRow);
    if (index == kNoListedRow) continue;
    move.rows.emplace_back().other = row.other;
    listed_row_indices_.push_back(index);
  }
}

void BlockMask::apply_move() {
  select_class(kNoVertex);
  for (unsigned side = 0; side < 2; ++side)
    sizes_[listed_move_.get_class(side)] = get_side_size(side, /*is_applied=*/true);
  listed_blocks_.apply_move(listed_move_);
}

}  // namespace scheno
