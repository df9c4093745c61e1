#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/graph/flipped_graph.h"

namespace scheno {

// When NoiseLog compacts: at `min_size` + `growth_factor` times its size after the last compaction.
struct NoiseLogOptions {
  std::size_t min_size = 256;
  std::size_t growth_factor = 4;
};

// Records the best noise of a sequence of moves, in amortised logarithmic time per toggled pair.
class NoiseLog {
 public:
  explicit NoiseLog(Noise start, NoiseLogOptions options = {})
      : options_(options), best_noise_(std::move(start)) {}

  void toggle_pair(Pair pair) { toggles_.push_back(pair); }

  // Call after the toggles of each move.
  void finish_move(bool is_best) {
    if (is_best) best_prefix_size_ = toggles_.size();
    if (toggles_.size() > compaction_threshold_) compact_toggles();
  }

  const Noise& get_best_noise() {
    compact_toggles();
    return best_noise_;
  }

  Noise compute_current_noise() const {
    return compute_symmetric_difference(best_noise_, cancel_toggles(toggles_));
  }

 private:
  // The pairs that occur an odd number of times, sorted.
  static Noise cancel_toggles(Noise toggles) {
    std::sort(toggles.begin(), toggles.end());
    Noise result;
    for (const Pair pair : toggles) {
      if (!result.empty() && result.back() == pair) {
        result.pop_back();
      } else {
        result.push_back(pair);
      }
    }
    return result;
  }

  void compact_toggles() {
    const auto prefix_end = toggles_.begin() + static_cast<std::ptrdiff_t>(best_prefix_size_);
    best_noise_ =
        compute_symmetric_difference(best_noise_, cancel_toggles({toggles_.begin(), prefix_end}));
    toggles_ = cancel_toggles({prefix_end, toggles_.end()});
    best_prefix_size_ = 0;
    compaction_threshold_ =
        options_.min_size + options_.growth_factor * (toggles_.size() + best_noise_.size());
  }

  NoiseLogOptions options_;
  // The best noise is `best_noise_` with the first `best_prefix_size_` of `toggles_` applied.
  Noise best_noise_;
  Noise toggles_;
  std::size_t best_prefix_size_ = 0;
  std::size_t compaction_threshold_ = 0;
};

}  // namespace scheno
