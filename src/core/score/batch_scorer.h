#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "core/score/scorer.h"

namespace scheno {

struct BatchScoringOptions {
  // The noise sets are split into at least this many tasks, for load balancing.
  std::size_t min_task_count = 64;
  // Beyond this many noise sets in a task, its scheduling overhead is negligible.
  std::size_t max_task_size = 64;
};

// The terms of `count` noise sets, computed on all threads. `load_pairs` overwrites a buffer with
// one set, which need not be normalised. Advances the progress by `progress_share`.
std::vector<ScoreTerms> score_noise_sets(
    const ScoreModel& model, ScorerPool& scorers, Runtime& runtime, std::size_t count,
    const std::function<void(std::size_t index, Noise& pairs)>& load_pairs, double progress_share,
    const BatchScoringOptions& options = {});

}  // namespace scheno
