#include "core/search/pareto_frontier.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace scheno {

const Candidate& ParetoFrontier::get_best_within(std::size_t budget) const {
  return *std::find_if(candidates_.rbegin(), candidates_.rend(),
                       [&](const Candidate& other) { return other.flip_count <= budget; });
}

bool ParetoFrontier::insert_candidate(Candidate candidate) {
  const std::size_t flip_count = candidate.flip_count;
  if (!candidate.is_better_than(get_best_within(flip_count))) return false;
  const auto first =
      std::find_if(candidates_.begin(), candidates_.end(),
                   [&](const Candidate& other) { return other.flip_count >= flip_count; });
  const auto last = std::find_if(first, candidates_.end(), [&](const Candidate& other) {
    return other.is_better_than(candidate);
  });
  candidates_.insert(candidates_.erase(first, last), std::move(candidate));
  return true;
}

std::vector<std::size_t> ParetoFrontier::rank_by_score_rise() const {
  std::vector<std::size_t> indices(candidates_.size() - 1);
  std::iota(indices.begin(), indices.end(), std::size_t{1});
  const auto get_rise = [&](std::size_t i) {
    return candidates_[i].score - candidates_[i - 1].score;
  };
  std::stable_sort(indices.begin(), indices.end(),
                   [&](std::size_t a, std::size_t b) { return get_rise(a) > get_rise(b); });
  return indices;
}

}  // namespace scheno
