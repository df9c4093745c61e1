#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/inference/layer_model.h"
#include "core/inference/likelihood_cache.h"
#include "core/partition/block_mask.h"

namespace scheno {

// Work is in cache lookups of a few nanoseconds each.
struct LayerStateOptions {
  std::uint64_t work_per_cache_miss = 20;
  std::uint64_t work_per_gain = 20;
  std::uint64_t work_per_applied_row = 12;
  std::uint64_t work_per_masked_row = 8;
  // The cache has about this many slots for each edge, within these limits.
  std::size_t cache_slots_per_edge = 2;
  std::size_t min_cache_slot_count = 1U << 11U;
  std::size_t max_cache_slot_count = 1U << 16U;
};

// The blocks and parameters of one layer, with its log-likelihood and the changes in that. Blocks
// without edges or listed unobserved pairs are counted through a histogram of role sizes, so that
// no cost is quadratic in the roles.
class LayerState {
 public:
  // Called with a block's data and the number of blocks that have them.
  using BlockVisitor = std::function<void(BlockCounts block, std::int64_t block_count)>;

  // `assignment` is from RoleModel::make_assignment().
  LayerState(const LayerModel& model, const std::vector<ClassId>& assignment,
             const LayerParameters& parameters, const LayerStateOptions& options = {});

  const LayerModel& get_model() const { return model_; }
  const BlockState& get_partition() const { return partition_; }
  const LayerParameters& get_parameters() const { return parameters_; }
  const BlockLikelihood& get_likelihood() const { return cache_.get_likelihood(); }
  void set_parameters(const LayerParameters& parameters);

  // As in RoleState.
  double compute_move_gain(Span<Vertex> vertices, ClassId target);
  void move_vertices(Span<Vertex> vertices, ClassId target);

  // The observed ordered pairs from the role `id` to `other` for `direction` 0, and the reverse
  // for 1. Calls with one `id` should be consecutive.
  std::int64_t count_block_pairs(ClassId id, ClassId other, std::size_t direction) {
    if (mask_) return mask_->count_pairs(id, other, direction);
    return std::int64_t{partition_.get_class_size(id)} *
           (partition_.get_class_size(other) - (other == id ? 1 : 0));
  }

  double compute_log_likelihood();
  // BlockLikelihood::compute_log_ratio(), cached.
  double get_log_ratio(BlockCounts block) {
    if (block.is_inner) return cache_.get_inner_term(block.edge_count, block.pair_count);
    return cache_.get_edgeless_term(block.pair_count) +
           cache_.get_edge_term(block.edge_count, block.pair_count);
  }
  // Visits the blocks that have observed pairs.
  void visit_blocks(const BlockVisitor& visit);

  std::uint64_t get_work() const {
    return work_ + options_.work_per_cache_miss * cache_.get_miss_count();
  }
  void add_work(std::uint64_t work) { work_ += work; }

 private:
  struct SizeBin {
    ObservedSize size;
    std::int64_t role_count = 0;
  };
  // Sorted by the rows and then the columns of the size.
  using SizeHistogram = std::vector<SizeBin>;
  // Of the source and the target of a move.
  using SideSizes = std::array<ObservedSize, 2>;

  static std::size_t find_bin(const SizeHistogram& histogram, ObservedSize size);
  ObservedSize get_size(ClassId id) const;
  void update_histogram(ClassId id, int change);
  std::int64_t count_moved_arcs(Span<Vertex> vertices);
  template <std::size_t kDirectionCount>
  double compute_edge_gain(ClassId source, ClassId target, std::int64_t moved_count,
                           ArcCounts& between_arcs);
  double compute_edgeless_gain(std::size_t side, const SideSizes& old_sizes,
                               const SideSizes& new_sizes, std::size_t direction);
  double compute_local_term(std::array<std::int64_t, 2> sizes,
                            std::array<std::int64_t, 2> inner_arcs, ArcCounts between_arcs);
  double compute_masked_gain(Span<Vertex> vertices, ClassId target);
  double compute_masked_term(std::size_t side, bool is_applied);
  template <typename Visit>
  void for_each_stored_block(ClassId id, const Visit& visit);

  const LayerModel& model_;
  const ObservedGraph& graph_;
  LayerStateOptions options_;
  BlockState partition_;
  // Only if the layer has unobserved pairs.
  std::optional<BlockMask> mask_;
  LayerParameters parameters_;
  LikelihoodCache cache_;
  std::array<SizeHistogram, 2> size_histograms_;
  std::uint64_t work_ = 0;
  BlockMove move_;
  std::vector<Vertex> moved_vertices_;
  // The arcs between the moved vertices and each class. Zero between calls.
  std::vector<ArcCounts> moved_arcs_;
  std::vector<ClassId> adjacent_classes_;
  std::vector<std::uint8_t> is_moved_;
};

}  // namespace scheno
