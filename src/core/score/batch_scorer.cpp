#include "core/score/batch_scorer.h"

#include <algorithm>

namespace scheno {

std::vector<ScoreTerms> score_noise_sets(
    const ScoreModel& model, ScorerPool& scorers, Runtime& runtime, std::size_t count,
    const std::function<void(std::size_t index, Noise& pairs)>& load_pairs, double progress_share,
    const BatchScoringOptions& options) {
  const std::size_t task_size =
      std::clamp<std::size_t>(count / options.min_task_count, 1, options.max_task_size);
  const std::size_t task_count = (count + task_size - 1) / task_size;
  std::vector<ScoreTerms> terms(count);
  runtime.parallel_for(task_count, [&](std::size_t task_index, int worker_index) {
    Noise noise;
    for (std::size_t i = task_index * task_size; i < std::min(count, (task_index + 1) * task_size);
         ++i) {
      load_pairs(i, noise);
      normalise_pairs(model.get_graph(), noise);
      terms[i] = scorers[worker_index].compute_terms(noise);
    }
    runtime.advance_progress(progress_share / static_cast<double>(task_count));
  });
  return terms;
}

}  // namespace scheno
