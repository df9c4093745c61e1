#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "core/inference/block_likelihood.h"

namespace scheno {

// Direct-mapped caches of BlockLikelihood::compute_log_ratio(). Between two roles it is split into
// the value of a block without edges and the rest, so that only blocks with edges need to be
// visited.
class LikelihoodCache {
 public:
  // `slot_count` is a power of 2.
  LikelihoodCache(const LayerParameters& parameters, std::size_t slot_count)
      : likelihood_(parameters),
        slot_mask_(slot_count - 1),
        edge_slots_(slot_count),
        empty_slots_(slot_count / 4),
        inner_slots_(slot_count / 4) {}

  const BlockLikelihood& get_likelihood() const { return likelihood_; }
  std::uint64_t get_miss_count() const { return miss_count_; }

  void set_parameters(const LayerParameters& parameters) {
    likelihood_ = BlockLikelihood(parameters);
    for (std::vector<Slot>* slots : {&edge_slots_, &empty_slots_, &inner_slots_})
      std::memset(slots->data(), 0, slots->size() * sizeof(Slot));
  }

  double get_edgeless_term(std::int64_t pair_count) {
    const auto key = static_cast<std::uint64_t>(pair_count);
    Slot& slot = empty_slots_[key & slot_mask_ / 4];
    if (slot.key != key) fill_slot(slot, key, 0, pair_count, false);
    return slot.value;
  }

  // Zero for a block without edges.
  double get_edge_term(std::int64_t edge_count, std::int64_t pair_count) {
    const std::uint64_t key = encode_counts(edge_count, pair_count);
    Slot& slot = edge_slots_[key & slot_mask_];
    if (slot.key != key) fill_edge_slot(slot, key, edge_count, pair_count);
    return slot.value;
  }

  double get_inner_term(std::int64_t edge_count, std::int64_t pair_count) {
    const std::uint64_t key = encode_counts(edge_count, pair_count);
    Slot& slot = inner_slots_[key & slot_mask_ / 4];
    if (slot.key != key) fill_slot(slot, key, edge_count, pair_count, true);
    return slot.value;
  }

 private:
  // Key 0 is the block without pairs, whose terms are 0.
  struct Slot {
    std::uint64_t key;
    double value;
  };

  // Injective up to 2^32 pairs, and a hash beyond.
  static std::uint64_t encode_counts(std::int64_t edge_count, std::int64_t pair_count) {
    const auto pairs = static_cast<std::uint64_t>(pair_count);
    return pairs * (pairs + 1) / 2 + static_cast<std::uint64_t>(edge_count);
  }

  void fill_slot(Slot& slot, std::uint64_t key, std::int64_t edge_count, std::int64_t pair_count,
                 bool is_inner);
  void fill_edge_slot(Slot& slot, std::uint64_t key, std::int64_t edge_count,
                      std::int64_t pair_count);

  BlockLikelihood likelihood_;
  std::size_t slot_mask_;
  std::vector<Slot> edge_slots_;
  std::vector<Slot> empty_slots_;
  std::vector<Slot> inner_slots_;
  std::uint64_t miss_count_ = 0;
};

}  // namespace scheno
