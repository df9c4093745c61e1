#include "core/search/exhaustive.h"

#include <algorithm>
#include <cmath>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// Finds the best of the noise sets that have given flips and any subset of the fillable pairs.
class SubsetEnumerator {
 public:
  SubsetEnumerator(const SearchProblem& problem, Scorer& scorer, Span<Pair> fillable_pairs,
                   Candidate& incumbent)
      : problem_(problem),
        scorer_(scorer),
        fillable_pairs_(fillable_pairs),
        incumbent_(incumbent) {}

  // Scores `flips` with each subset of `subset_size` of `pairs` appended.
  void enumerate_flips(Span<Pair> pairs, std::size_t subset_size, Noise& flips) {
    if (problem_.runtime.is_stop_requested()) return;
    if (subset_size == 0) return enumerate_fills(flips);
    for (const Pair* pair = pairs.begin(); pair != pairs.end(); ++pair) {
      flips.push_back(*pair);
      enumerate_flips({pair + 1, pairs.end()}, subset_size - 1, flips);
      flips.pop_back();
    }
  }

 private:
  void enumerate_fills(const Noise& flips) {
    score_noise(flips);
    for (std::uint64_t subset = 1;
         subset >> fillable_pairs_.size() == 0 && !problem_.runtime.is_stop_requested(); ++subset) {
      Noise fills;
      for (std::size_t i = 0; i < fillable_pairs_.size(); ++i) {
        if ((subset >> i & 1U) != 0) fills.push_back(fillable_pairs_[i]);
      }
      score_noise(compute_symmetric_difference(flips, fills));
    }
  }

  void score_noise(const Noise& noise) {
    const double score = scorer_.compute_score(noise, incumbent_.score);
    if (score > incumbent_.score + kScoreTolerance &&
        problem_.constraints.keeps_protected_edges(noise))
      incumbent_ = {problem_.get_graph(), noise, score};
  }

  const SearchProblem& problem_;
  Scorer& scorer_;
  Span<Pair> fillable_pairs_;
  Candidate& incumbent_;
};

// The largest k for which scoring all subsets of 1 to k of `pair_count` pairs is within
// `work_limit`.
std::size_t compute_max_subset_size(std::size_t pair_count, double work_per_score,
                                    double work_limit) {
  double subset_count = 1;
  std::size_t subset_size = 0;
  for (; subset_size < pair_count; ++subset_size) {
    subset_count *=
        static_cast<double>(pair_count - subset_size) / static_cast<double>(subset_size + 1);
    work_limit -= subset_count * work_per_score;
    if (work_limit < 0) break;
  }
  return subset_size;
}

}  // namespace

bool run_exhaustive_search(const SearchProblem& problem, ParetoFrontier& frontier,
                           const ExhaustiveSearchOptions& options) {
  const ObservedGraph& graph = problem.get_graph();
  const double work_per_score = options.score_overhead + graph.get_vertex_count();
  const double work_limit =
      options.complete_work_limit * std::min(problem.effort, options.max_effort);
  std::optional<Noise> pairs = problem.constraints.list_flippable_pairs(
      static_cast<std::size_t>(work_limit / work_per_score));
  if (!pairs) return false;
  const auto observed_end = std::stable_partition(pairs->begin(), pairs->end(), [&](Pair pair) {
    return !graph.get_unobserved().contains(pair);
  });
  Noise fillable_pairs(observed_end, pairs->end());
  pairs->erase(observed_end, pairs->end());

  std::size_t max_flip_count = std::min(problem.budget, pairs->size());
  const double work_per_flip_set = work_per_score * std::exp2(fillable_pairs.size());
  const bool is_complete =
      work_per_flip_set <= work_limit &&
      max_flip_count <= compute_max_subset_size(pairs->size(), work_per_flip_set, work_limit);
  if (!is_complete) {
    const double partial_work_limit =
        work_limit * options.partial_work_limit / options.complete_work_limit;
    max_flip_count = std::min(
        max_flip_count, compute_max_subset_size(pairs->size(), work_per_score, partial_work_limit));
    fillable_pairs.clear();
  }

  for (std::size_t flip_count = fillable_pairs.empty() ? 1 : 0;
       flip_count <= max_flip_count && !problem.runtime.is_stop_requested(); ++flip_count) {
    // Task i enumerates the subsets whose first pair is pair i.
    std::vector<Candidate> incumbents(flip_count == 0 ? 1 : pairs->size(),
                                      {graph, {}, frontier.get_best_within(flip_count).score});
    problem.runtime.parallel_for(incumbents.size(), [&](std::size_t i, int worker_index) {
      Noise flips;
      if (flip_count > 0) flips.push_back((*pairs)[i]);
      SubsetEnumerator(problem, problem.scorers[worker_index], fillable_pairs, incumbents[i])
          .enumerate_flips({pairs->data() + i + flips.size(), pairs->data() + pairs->size()},
                           flip_count - flips.size(), flips);
    });
    for (Candidate& candidate : incumbents) {
      SCHENO_ASSERT(problem.is_feasible(candidate.noise));
      if (!candidate.noise.empty()) frontier.insert_candidate(std::move(candidate));
    }
  }
  return is_complete && !problem.runtime.is_stop_requested();
}

}  // namespace scheno
