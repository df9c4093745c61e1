#pragma once

#include <cstddef>
#include <vector>

#include "core/search/genetic/offspring_pool.h"
#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"

namespace scheno {

struct GeneticOptions {
  // scheno_ga() sets these three from `generations`, `population` and `top`.
  std::size_t generation_count = 80;
  std::size_t population_size = 5000;
  std::size_t result_count = 10;

  // The grain size of the parallel scoring.
  std::size_t scores_per_task = 64;
  OffspringOptions offspring;
};

// Of the population after selection.
struct GenerationStatistics {
  double best_score = 0;
  double mean_score = 0;
  std::size_t best_flip_count = 0;
  // Before selection. The offspring are distinct from each other and from all parents.
  std::size_t offspring_count = 0;
};

struct GeneticResults {
  // Best first.
  std::vector<Candidate> best_candidates;
  std::vector<GenerationStatistics> history;
};

// The genetic algorithm of Hibshman, Hoq and Weninger (2024), section VII.3, from a population that
// contains only `start`.
GeneticResults run_genetic_algorithm(const SearchProblem& problem, const Noise& start,
                                     const GeneticOptions& options = {});

}  // namespace scheno
