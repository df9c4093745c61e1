#include "core/search/genetic/genetic_algorithm.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// Truncation selection from parents and offspring together: a (mu + lambda) strategy.
class GeneticAlgorithm {
 public:
  GeneticAlgorithm(const SearchProblem& problem, const Noise& start, const GeneticOptions& options)
      : problem_(problem),
        options_(options),
        population_{{problem.get_graph(), start, problem.scorers[0].compute_score(start)}},
        pool_(problem, options.offspring),
        workspaces_(static_cast<std::size_t>(problem.runtime.get_thread_count())) {}

  GeneticResults run_generations() {
    GeneticResults results;
    for (std::size_t generation = 0;
         generation < options_.generation_count && !problem_.runtime.is_stop_requested();
         ++generation) {
      pool_.generate_offspring(population_, options_.population_size,
                               mix_hash(problem_.seed, generation));
      GenerationStatistics& statistics = results.history.emplace_back();
      statistics.offspring_count = pool_.get_individual_count() - population_.size();
      score_offspring(generation);
      select_survivors(generation);
      double score_sum = 0;
      for (const Candidate& individual : population_) score_sum += individual.score;
      statistics.best_score = population_[0].score;
      statistics.mean_score = score_sum / static_cast<double>(population_.size());
      statistics.best_flip_count = population_[0].flip_count;
    }
    population_.resize(std::min(population_.size(), options_.result_count));
    results.best_candidates = std::move(population_);
    return results;
  }

 private:
  // A child below the worst score of a full population is never selected, so its exact score is not
  // needed.
  void score_offspring(std::size_t generation) {
    const double min_score =
        population_.size() == options_.population_size ? population_.back().score : kNoScore;
    scores_.assign(pool_.get_individual_count(), kNoScore);
    for (std::size_t i = 0; i < population_.size(); ++i) scores_[i] = population_[i].score;
    const std::size_t task_count =
        (scores_.size() - population_.size()) / options_.scores_per_task + 1;
    problem_.runtime.parallel_for(task_count, [&](std::size_t task_index, int worker_index) {
      const std::size_t begin = population_.size() + task_index * options_.scores_per_task;
      const std::size_t end = std::min(scores_.size(), begin + options_.scores_per_task);
      for (std::size_t i = begin; i < end; ++i) {
        if (problem_.runtime.is_stop_requested()) return;
        const Span<Pair> noise =
            pool_.build_noise(i, workspaces_[static_cast<std::size_t>(worker_index)]);
        if (problem_.constraints.keeps_protected_edges(noise)) {
          scores_[i] = problem_.scorers[worker_index].compute_score(noise, min_score);
        }
      }
      const double task_share = static_cast<double>(task_index) / static_cast<double>(task_count);
      problem_.runtime.report_progress((static_cast<double>(generation) + task_share) /
                                       static_cast<double>(options_.generation_count));
    });
  }

  // Breaks ties by the number of pairs and then by a salted hash, which favours neither parents nor
  // children.
  void select_survivors(std::size_t generation) {
    std::vector<std::tuple<double, std::size_t, std::uint64_t, std::size_t>> ranking;
    const std::uint64_t salt = mix_hash(problem_.seed, generation + 1);
    for (std::size_t i = 0; i < scores_.size(); ++i) {
      if (scores_[i] == kNoScore) continue;
      ranking.emplace_back(-std::round(scores_[i] / kScoreTolerance), pool_.get_pair_count(i),
                           mix_hash(pool_.get_hash(i) + salt), i);
    }
    const std::size_t max_survivor_count =
        problem_.runtime.is_stop_requested() ? options_.result_count : options_.population_size;
    const std::size_t survivor_count = std::min(ranking.size(), max_survivor_count);
    const auto survivors_end = ranking.begin() + static_cast<std::ptrdiff_t>(survivor_count);
    std::nth_element(ranking.begin(), survivors_end, ranking.end());
    std::sort(ranking.begin(), survivors_end);

    // Children are decoded from their parents, so the parents are moved last.
    std::vector<Candidate> survivors(survivor_count);
    for (std::size_t rank = 0; rank < survivor_count; ++rank) {
      const std::size_t index = std::get<3>(ranking[rank]);
      if (index < population_.size()) continue;
      const Span<Pair> noise = pool_.build_noise(index, workspaces_[0]);
      SCHENO_ASSERT(problem_.is_feasible(noise));
      survivors[rank] = {problem_.get_graph(), {noise.begin(), noise.end()}, scores_[index]};
    }
    for (std::size_t rank = 0; rank < survivor_count; ++rank) {
      const std::size_t index = std::get<3>(ranking[rank]);
      if (index < population_.size()) survivors[rank] = std::move(population_[index]);
    }
    population_ = std::move(survivors);
  }

  const SearchProblem& problem_;
  const GeneticOptions& options_;
  // Best first.
  std::vector<Candidate> population_;
  OffspringPool pool_;
  std::vector<OffspringPool::Workspace> workspaces_;
  // For each individual of `pool_`.
  std::vector<double> scores_;
};

}  // namespace

GeneticResults run_genetic_algorithm(const SearchProblem& problem, const Noise& start,
                                     const GeneticOptions& options) {
  return GeneticAlgorithm(problem, start, options).run_generations();
}

}  // namespace scheno
