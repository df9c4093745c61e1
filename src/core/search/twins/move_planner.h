#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/constraints/protected_edge_counter.h"
#include "core/partition/block_mask.h"
#include "core/score/noise_model.h"
#include "core/search/twins/twin_partition.h"

namespace scheno {

// The work that MovePlanner charges beyond the adjacency entries that it visits, in the same unit.
struct MoveWorkOptions {
  std::uint64_t per_plan = 8;
  std::uint64_t per_planned_row = 2;
  std::uint64_t per_toggle = 4;
  std::uint64_t per_applied_row = 4;
};

// Decides which blocks of one layer are complete after a move between twin classes, subject to the
// constraints, and counts the resulting change in flips.
class MovePlanner {
 public:
  // A pair that the move adds to the noise or takes out of it.
  struct Toggle {
    Pair pair{};
    bool becomes_noise = false;
    bool is_edge = false;
    std::uint32_t decision_index = 0;
  };

  enum class ConstraintStatus { kFeasible, kRepaired, kInfeasible };

  // `partition` is that of `layer` in the schema which `noise` gives.
  MovePlanner(const ObservedGraph& graph, Layer layer, const Constraints& constraints,
              TwinPartition& partition, Span<Pair> noise, MoveWorkOptions work_options = {});

  // Decides each block by majority. A block that differs from its majority because of a constraint
  // keeps its state, unless `resets_repairs`.
  void plan_move(Span<Vertex> vertices, ClassId target, bool resets_repairs);
  FlipCount get_flip_change() const { return flip_change_; }

  // Inverts the blocks that violate a constraint. After kRepaired, get_flip_change() has changed
  // and the plan needs another call.
  ConstraintStatus enforce_constraints();

  // These two require kFeasible.
  const std::vector<Toggle>& get_toggles() const { return toggles_; }
  void apply_move();

  std::uint64_t get_work() const { return work_; }

 private:
  // The state of one direction of one block after the move.
  struct Decision {
    std::uint32_t row_index = 0;
    unsigned side = 0;
    unsigned direction = 0;
    std::int64_t edge_count = 0;
    // Observed ones.
    std::int64_t pair_count = 0;
    bool is_complete = false;
    // Whether it can no longer be inverted.
    bool is_fixed = false;
  };

  bool has_majority(std::int64_t edge_count, std::int64_t pair_count) const;
  bool keeps_old_state(const BlockMove::Row& row, unsigned side, unsigned direction,
                       std::int64_t old_pair_count) const;
  template <typename Visit>
  void for_each_decision(const Visit& visit) const;
  template <typename Visit, typename CountPairs>
  void visit_decisions(const Visit& visit, const CountPairs& count_pairs) const;
  std::int64_t count_old_fills() const;
  FlipCount count_old_flips() const;
  void list_toggles();
  bool has_edge(Vertex tail, Vertex head) const;
  void index_relations(Vertex vertex);
  void append_toggles(Span<Vertex> tails, Span<Vertex> heads, std::uint32_t decision_index);
  bool invert_block(Decision& decision);
  void update_protected_edges(bool is_applied);
  void find_unprotected_endpoints();

  const ObservedGraph& graph_;
  Layer layer_;
  std::int64_t tie_bonus_;
  const Constraints& constraints_;
  TwinPartition& partition_;
  // Only if the layer has unobserved pairs.
  std::optional<BlockMask> mask_;
  MoveWorkOptions work_options_;
  BlockMove move_;
  bool resets_repairs_ = false;
  std::array<std::int64_t, 2> old_sizes_{};
  std::array<std::int64_t, 2> new_sizes_{};
  FlipCount flip_change_;
  std::vector<Decision> decisions_;
  std::vector<Toggle> toggles_;
  // Indices into `decisions_`.
  std::vector<std::uint32_t> violating_blocks_;
  ProtectedEdgeCounter protected_edges_;
  // The relation of the first moved vertex to each vertex, as most toggles are its own.
  Vertex indexed_vertex_ = 0;
  std::vector<std::uint8_t> relations_;
  // (endpoint, flips that inverting the decision adds, decision index).
  std::vector<std::array<std::int64_t, 3>> repair_candidates_;
  std::uint64_t work_ = 0;
};

}  // namespace scheno
