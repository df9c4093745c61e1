#include "core/search/twins/move_planner.h"

#include <algorithm>

namespace scheno {
namespace {

bool has_direction(Relation relation, unsigned direction) {
  return (relation >> direction & 1U) != 0;
}

void add_block_flips(bool is_complete, std::int64_t edge_count, std::int64_t pair_count,
                     FlipCount& flips) {
  flips.added += is_complete ? pair_count - edge_count : 0;
  flips.removed += is_complete ? 0 : edge_count;
}

}  // namespace

MovePlanner::MovePlanner(const ObservedGraph& graph, Layer layer, const Constraints& constraints,
                         TwinPartition& partition, Span<Pair> noise, MoveWorkOptions work_options)
    : graph_(graph.get_layer(layer)),
      layer_(layer),
      tie_bonus_(constraints.is_keep_linked() ? 1 : 0),
      constraints_(constraints),
      partition_(partition),
      work_options_(work_options),
      protected_edges_(constraints),
      relations_(graph.get_vertex_count(), 0) {
  for (const Pair pair : noise) {
    if (pair.layer == layer && graph.has_edge(pair))
      protected_edges_.update_counts(pair, /*is_removed=*/true);
  }
  if (!graph_.get_unobserved().is_empty())
    mask_.emplace(graph_.get_unobserved(), partition.get_assignment(), partition.get_class_count());
}

// A tie with an edge counts as a majority under keep_linked. Otherwise it favours isolating
// vertices.
inline bool MovePlanner::has_majority(std::int64_t edge_count, std::int64_t pair_count) const {
  return 2 * edge_count + std::min(edge_count, tie_bonus_) > pair_count;
}

// Whether a block with a third class differs from its majority for a reason that the move
// preserves. In the source, the moved vertices may be what forbade the block or, if they have arcs
// in it, what required it.
inline bool MovePlanner::keeps_old_state(const BlockMove::Row& row, unsigned side,
                                         unsigned direction, std::int64_t old_pair_count) const {
  const bool was_complete = has_direction(row.old_labels[side], direction);
  if (was_complete == has_majority(row.old_arcs[side][direction], old_pair_count)) return false;
  return !resets_repairs_ &&
         (side == 0 ? was_complete && row.arc_changes[0][direction] == 0 : old_sizes_[1] > 0);
}

// Visits each direction of each block of the two sides once.
template <typename Visit>
void MovePlanner::for_each_decision(const Visit& visit) const {
  if (!mask_)
    return visit_decisions(visit, [](std::int64_t pair_count, auto...) { return pair_count; });
  visit_decisions(
      visit, [&](std::int64_t, auto... entry) { return mask_->count_move_pairs(move_, entry...); });
}

// count_pairs() takes the number of all pairs of a block and the last arguments of
// BlockMask::count_move_pairs(), and returns the number of observed pairs.
template <typename Visit, typename CountPairs>
void MovePlanner::visit_decisions(const Visit& visit, const CountPairs& count_pairs) const {
  const unsigned direction_count = graph_.is_directed() ? 2 : 1;
  const std::int64_t arcs_per_edge = graph_.is_directed() ? 1 : 2;
  const std::array<bool, 2> is_isolated = {partition_.is_isolated_class(move_.get_class(0)),
                                           partition_.is_isolated_class(move_.get_class(1))};
  const auto decide_by_majority = [&](std::uint32_t row_index, unsigned side, unsigned direction,
                                      std::int64_t edge_count, std::int64_t pair_count,
                                      bool must_be_empty) {
    Decision decision;
    decision.row_index = row_index;
    decision.side = side;
    decision.direction = direction;
    decision.edge_count = edge_count;
    decision.pair_count = pair_count;
    decision.is_complete = has_majority(edge_count, pair_count) && !must_be_empty;
    decision.is_fixed = must_be_empty;
    return decision;
  };
  for (unsigned side = 0; side < 2; ++side) {
    const std::int64_t size = new_sizes_[side];
    visit(decide_by_majority(side, side, 0, move_.rows[side].get_new_arcs(side, 0) / arcs_per_edge,
                             count_pairs(size * (size - 1), side, side, 0U, true) / arcs_per_edge,
                             is_isolated[side] || size < 2));
    // The block between the sides, in the direction that leaves `side`.
    if (side < direction_count) {
      visit(decide_by_majority(1, 0, side, move_.rows[1].get_new_arcs(0, side),
                               count_pairs(new_sizes_[0] * new_sizes_[1], 1U, 0U, side, true),
                               is_isolated[0] || is_isolated[1] || new_sizes_[0] == 0));
    }
    if (size == 0 && !is_isolated[side]) continue;
    for (std::uint32_t row_index = 2; row_index < move_.rows.size(); ++row_index) {
      const BlockMove::Row& row = move_.rows[row_index];
      const std::int64_t other_size = partition_.get_class_size(row.other);
      for (unsigned direction = 0; direction < direction_count; ++direction) {
        Decision decision = decide_by_majority(
            row_index, side, direction, row.get_new_arcs(side, direction),
            count_pairs(size * other_size, row_index, side, direction, true), is_isolated[side]);
        if (keeps_old_state(
                row, side, direction,
                count_pairs(old_sizes_[side] * other_size, row_index, side, direction, false)))
          decision.is_complete = has_direction(row.old_labels[side], direction);
        visit(decision);
      }
    }
  }
}

// The unobserved ordered pairs in the complete blocks of the two sides before the move.
std::int64_t MovePlanner::count_old_fills() const {
  std::int64_t count = 0;
  for (unsigned side = 0; side < 2; ++side) {
    for (std::uint32_t row_index = side; row_index < move_.rows.size(); ++row_index) {
      const BlockMove::Row& row = move_.rows[row_index];
      const std::int64_t is_inner = row_index == side ? 1 : 0;
      for (unsigned direction = 0; direction < 2 - is_inner; ++direction) {
        if (!has_direction(row.old_labels[side], direction)) continue;
        count += old_sizes_[side] * (partition_.get_class_size(row.other) - is_inner) -
                 mask_->count_move_pairs(move_, row_index, side, direction, /*is_applied=*/false);
      }
    }
  }
  return count;
}

// The flips in the blocks of the two sides before the move.
FlipCount MovePlanner::count_old_flips() const {
  // An undirected edge counts as two arcs until the end.
  FlipCount flips;
  for (unsigned side = 0; side < 2; ++side) {
    const ClassId id = move_.get_class(side);
    const std::int64_t size = old_sizes_[side];
    const BlockState::InnerBlock inner_block = partition_.get_inner_block(id);
    add_block_flips(inner_block.label != 0, inner_block.arc_count, size * (size - 1), flips);
    for (const BlockState::Block& block : partition_.get_blocks(id)) {
      if (block.other == move_.get_class(0)) continue;
      const std::int64_t pair_count = size * partition_.get_class_size(block.other);
      add_block_flips(has_direction(block.label, 0), block.arcs[0], pair_count, flips);
      add_block_flips(has_direction(block.label, 1), block.arcs[1], pair_count, flips);
    }
  }
  if (mask_) flips.added -= count_old_fills();
  if (!graph_.is_directed()) {
    flips.added /= 2;
    flips.removed /= 2;
  }
  return flips;
}

void MovePlanner::plan_move(Span<Vertex> vertices, ClassId target, bool resets_repairs) {
  partition_.prepare_move(vertices, target, move_);
  if (mask_) mask_->prepare_move(move_);
  decisions_.clear();
  resets_repairs_ = resets_repairs;
  const auto moved_count = static_cast<std::int64_t>(vertices.size());
  old_sizes_ = {partition_.get_class_size(move_.get_class(0)), partition_.get_class_size(target)};
  new_sizes_ = {old_sizes_[0] - moved_count, old_sizes_[1] + moved_count};

  FlipCount new_flips;
  for_each_decision([&](const Decision& decision) {
    add_block_flips(decision.is_complete, decision.edge_count, decision.pair_count, new_flips);
  });
  const FlipCount old_flips = count_old_flips();
  flip_change_.added = new_flips.added - old_flips.added;
  flip_change_.removed = new_flips.removed - old_flips.removed;

  for (const Vertex vertex : vertices) work_ += graph_.get_degree(vertex);
  work_ += work_options_.per_plan + work_options_.per_planned_row * move_.rows.size();
}

// The two sides consist of three groups: the rest of the source, the moved vertices and the rest of
// the target.
void MovePlanner::list_toggles() {
  struct Group {
    Group(Span<Vertex> members, std::uint32_t side_before, std::uint32_t side_after)
        : vertices(members), old_side(side_before), new_side(side_after) {}

    Span<Vertex> vertices;
    std::uint32_t old_side;
    std::uint32_t new_side;
  };
  const Span<Vertex> source = partition_.get_members(move_.get_class(0));
  const Vertex* const first_moved = source.end() - move_.vertices.size();
  const std::array<Group, 3> groups = {Group({source.begin(), first_moved}, 0, 0),
                                       Group({first_moved, source.end()}, 0, 1),
                                       Group(partition_.get_members(move_.get_class(1)), 1, 1)};
  const auto get_old_label = [&](std::uint32_t side, std::uint32_t row_index) {
    return side == 1 && row_index == 0 ? reverse_relation(move_.rows[1].old_labels[0])
                                       : move_.rows[row_index].old_labels[side];
  };

  toggles_.clear();
  for (std::uint32_t index = 0; index < decisions_.size(); ++index) {
    const Decision& decision = decisions_[index];
    const auto toggle_if_changed = [&](const Group& group, Span<Vertex> others,
                                       std::uint32_t others_old_row) {
      if (has_direction(get_old_label(group.old_side, others_old_row), decision.direction) ==
          decision.is_complete)
        return;
      if (decision.direction == 0) {
        append_toggles(group.vertices, others, index);
      } else {
        append_toggles(others, group.vertices, index);
      }
    };
    for (const Group& group : groups) {
      if (group.new_side != decision.side) continue;
      if (decision.row_index >= 2) {
        toggle_if_changed(group, partition_.get_members(move_.rows[decision.row_index].other),
                          decision.row_index);
        continue;
      }
      for (const Group& other : groups) {
        if (other.new_side == decision.row_index)
          toggle_if_changed(group, other.vertices, other.old_side);
      }
    }
  }
  work_ += decisions_.size() + work_options_.per_toggle * toggles_.size();
}

inline bool MovePlanner::has_edge(Vertex tail, Vertex head) const {
  if (tail == indexed_vertex_) return (relations_[head] & kOut) != 0;
  return head == indexed_vertex_ ? (relations_[tail] & kIn) != 0 : graph_.has_edge({tail, head});
}

void MovePlanner::index_relations(Vertex vertex) {
  for (const AdjacencyEntry entry : graph_.get_neighbours(indexed_vertex_))
    relations_[entry.get_vertex()] = 0;
  indexed_vertex_ = vertex;
  for (const AdjacencyEntry entry : graph_.get_neighbours(vertex))
    relations_[entry.get_vertex()] = static_cast<std::uint8_t>(entry.get_relation());
}

void MovePlanner::append_toggles(Span<Vertex> tails, Span<Vertex> heads,
                                 std::uint32_t decision_index) {
  if (heads.empty()) return;
  const Decision& decision = decisions_[decision_index];
  const bool is_inner_block = decision.row_index == decision.side;
  for (const Vertex tail : tails) {
    for (const Vertex head : heads) {
      if (is_inner_block && (graph_.is_directed() ? tail == head : tail >= head)) continue;
      Toggle toggle;
      toggle.pair = graph_.normalise_pair(tail, head, layer_);
      toggle.is_edge = has_edge(tail, head);
      toggle.becomes_noise = toggle.is_edge != decision.is_complete;
      toggle.decision_index = decision_index;
      toggles_.push_back(toggle);
    }
  }
}

MovePlanner::ConstraintStatus MovePlanner::enforce_constraints() {
  if (decisions_.empty()) {
    index_relations(move_.vertices[0]);
    for_each_decision([&](const Decision& decision) { decisions_.push_back(decision); });
  }
  list_toggles();
  violating_blocks_.clear();
  for (const Toggle& toggle : toggles_) {
    if (toggle.becomes_noise && !(toggle.is_edge ? constraints_.can_remove(toggle.pair)
                                                 : constraints_.can_add(toggle.pair))) {
      violating_blocks_.push_back(toggle.decision_index);
    }
  }
  if (violating_blocks_.empty()) find_unprotected_endpoints();
  if (violating_blocks_.empty()) return ConstraintStatus::kFeasible;
  std::sort(violating_blocks_.begin(), violating_blocks_.end());
  violating_blocks_.erase(std::unique(violating_blocks_.begin(), violating_blocks_.end()),
                          violating_blocks_.end());
  for (const std::uint32_t index : violating_blocks_) {
    if (!invert_block(decisions_[index])) return ConstraintStatus::kInfeasible;
  }
  return ConstraintStatus::kRepaired;
}

// Returns false if `decision` is fixed.
bool MovePlanner::invert_block(Decision& decision) {
  if (decision.is_fixed) return false;
  decision.is_fixed = true;
  decision.is_complete = !decision.is_complete;
  const std::int64_t sign = decision.is_complete ? 1 : -1;
  flip_change_.added += sign * (decision.pair_count - decision.edge_count);
  flip_change_.removed -= sign * decision.edge_count;
  return true;
}

// Applies the toggles to `protected_edges_` or, if not `is_applied`, reverts them.
void MovePlanner::update_protected_edges(bool is_applied) {
  if (!constraints_.is_keep_linked()) return;
  for (const Toggle& toggle : toggles_) {
    if (toggle.is_edge)
      protected_edges_.update_counts(toggle.pair, toggle.becomes_noise == is_applied);
  }
}

// For each endpoint that would lose all its protected edges, marks as violating the block among
// theirs whose inversion adds the fewest flips.
void MovePlanner::find_unprotected_endpoints() {
  if (!constraints_.is_keep_linked()) return;
  update_protected_edges(/*is_applied=*/true);
  repair_candidates_.clear();
  for (const Toggle& toggle : toggles_) {
    if (!toggle.is_edge || !toggle.becomes_noise) continue;
    const Decision& decision = decisions_[toggle.decision_index];
    const std::int64_t added_flips =
        decision.is_fixed ? INT64_MAX : decision.pair_count - 2 * decision.edge_count;
    for (const Constraints::EndpointId endpoint :
         constraints_.get_protecting_endpoints(toggle.pair)) {
      if (protected_edges_.has_no_protected_edge(endpoint))
        repair_candidates_.push_back({endpoint, added_flips, toggle.decision_index});
    }
  }
  update_protected_edges(/*is_applied=*/false);
  std::sort(repair_candidates_.begin(), repair_candidates_.end());
  for (std::size_t i = 0; i < repair_candidates_.size(); ++i) {
    if (i == 0 || repair_candidates_[i][0] != repair_candidates_[i - 1][0]) {
      violating_blocks_.push_back(static_cast<std::uint32_t>(repair_candidates_[i][2]));
    }
  }
}

void MovePlanner::apply_move() {
  update_protected_edges(/*is_applied=*/true);
  for (const Decision& decision : decisions_) {
    if (!decision.is_complete) continue;
    move_.rows[decision.row_index].new_labels[decision.side] |=
        decision.row_index == decision.side ? kMutual
                                            : graph_.get_edge_relation() << decision.direction;
  }
  partition_.apply_move(move_);
  if (mask_) mask_->apply_move();
  work_ += work_options_.per_applied_row * move_.rows.size();
}

}  // namespace scheno
