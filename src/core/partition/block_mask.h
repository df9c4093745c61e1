#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/graph/unobserved_pairs.h"
#include "core/partition/block_state.h"

namespace scheno {

// The number of observed pairs in each block of a partition, for one layer with unobserved pairs.
// Pairs are ordered, as the arcs of BlockState are, and the counts are valid for tracked classes.
class BlockMask {
 public:
  // `unobserved` is not empty, and not copied. The other arguments are those of BlockState.
  BlockMask(const UnobservedPairs& unobserved, const std::vector<ClassId>& assignment,
            ClassId class_count);

  ObservedSize get_size(ClassId id) const { return sizes_[id]; }
  // Its arcs are the listed pairs.
  const BlockState& get_listed_blocks() const { return listed_blocks_; }

  // From `id` to `other` for `direction` 0, and the reverse for 1. Takes constant time if `id` is
  // that of the last call.
  std::int64_t count_pairs(ClassId id, ClassId other, std::size_t direction = 0);

  // Follows BlockState::prepare_move(), and adds to `move` the rows that have only listed pairs.
  void prepare_move(BlockMove& move);
  // Before the prepared move, or after it if `is_applied`.
  ObservedSize get_side_size(unsigned side, bool is_applied) const {
    return side_sizes_[is_applied ? 1 : 0][side];
  }
  // The pairs of an entry of the prepared `move`.
  std::int64_t count_move_pairs(const BlockMove& move, std::size_t row_index, unsigned side,
                                unsigned direction, bool is_applied) const {
    const ObservedSize size = get_side_size(side, is_applied);
    const std::int64_t pair_count =
        row_index == side
            ? size.count_inner_pairs()
            : size.count_pairs_with(row_index < 2 ? get_side_size(1 - side, is_applied)
                                                  : sizes_[move.rows[row_index].other],
                                    direction);
    if (listed_row_indices_[row_index] == kNoListedRow) return pair_count;
    const BlockMove::Row& row = listed_move_.rows[listed_row_indices_[row_index]];
    return pair_count -
           (is_applied ? row.get_new_arcs(side, direction) : row.old_arcs[side][direction]);
  }
  void apply_move();

 private:
  static constexpr std::uint32_t kNoListedRow = ~std::uint32_t{0};

  void select_class(ClassId id);

  const UnobservedPairs& unobserved_;
  std::vector<ObservedSize> sizes_;
  BlockState listed_blocks_;

  // The listed pairs between `selected_class_` and each class.
  ClassId selected_class_ = kNoVertex;
  std::vector<ArcCounts> selected_counts_;

  BlockMove listed_move_;
  std::array<std::array<ObservedSize, 2>, 2> side_sizes_;
  // For each row of the prepared move, that of `listed_move_` with the same class.
  std::vector<std::uint32_t> listed_row_indices_;
  // The same by class, and kNoListedRow between calls.
  std::vector<std::uint32_t> class_row_indices_;
};

}  // namespace scheno
