#include "core/inference/likelihood_cache.h"

namespace scheno {

void LikelihoodCache::fill_slot(Slot& slot, std::uint64_t key, std::int64_t edge_count,
                                std::int64_t pair_count, bool is_inner) {
  ++miss_count_;
  slot.key = key;
  slot.value = likelihood_.compute_log_ratio({edge_count, pair_count, is_inner});
}

void LikelihoodCache::fill_edge_slot(Slot& slot, std::uint64_t key, std::int64_t edge_count,
                                     std::int64_t pair_count) {
  slot.key = key;
  slot.value = 0;
  if (edge_count == 0) return;
  fill_slot(slot, key, edge_count, pair_count, /*is_inner=*/false);
  slot.value -= get_edgeless_term(pair_count);
}

}  // namespace scheno
