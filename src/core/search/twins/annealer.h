#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/search/problem.h"
#include "core/search/twins/twin_index.h"

namespace scheno {

// Temperatures, gains and multipliers are in bits. The defaults are empirical; bench/search.R
// measures their effect.
struct AnnealerOptions {
  // In adjacency entries visited.
  double work_limit = 0;
  double initial_temperature = 2;
  // If true, the start's components of up to kMaxExtractedComponentSize vertices, which may be
  // isomorphic, stay as they are.
  bool freeze_small_components = false;
  // If true, the budget is a hard constraint and the Lagrange multiplier is 0.
  bool use_hard_budget = false;
  // The share of the progress bar.
  double progress_share = 0;
  std::uint64_t seed = 0;

  // The number of updates of the temperature and the penalty. Cooling is geometric.
  int step_count = 400;
  // The initial temperature is scaled by the marginal gain of a flip over this, if that exceeds 1.
  double reference_marginal_gain = 4;
  // The final temperature is the lesser of this and the marginal gain over `final_gain_ratio`.
  double max_final_temperature = 0.2;
  double final_gain_ratio = 10;
  double min_marginal_gain = 0.2;

  // The penalty's budget moves linearly from the start's flip count to the problem's budget during
  // this share of the run. Otherwise the first moves would use all of it.
  double budget_ramp_share = 0.6;
  double initial_multiplier = 2;
  // The step size of the multiplier's update.
  double multiplier_learning_rate = 0.1;
  // The flip count's fluctuation shrinks from sqrt(budget + final_width^2) to this.
  double final_width = 2;
  double hard_penalty_coefficient = 1e6;

  // The cumulative frequencies, out of 32, of the first five values of MoveType.
  std::array<std::uint64_t, 5> move_type_thresholds = {3, 15, 17, 18, 21};
  // The probability that a vertex takes its whole class along is this over the class's size, and
  // likewise for its observed twins. A group is then proposed about as often as one vertex.
  double class_move_rate = 0.5;
  double twin_move_rate = 0.7;
  // On average, one plan in this many re-evaluates the blocks that constraints have inverted.
  std::uint64_t repair_reset_interval = 16;
  std::uint64_t work_per_proposal = 4;
  // The least gain that counts as a new best, above the rounding error of the running objective.
  double min_improvement = 1e-6;
};

struct AnnealerResults {
  // The best feasible noise visited within the budget, if any.
  std::optional<Noise> noise;
  // The estimated gain of one more flip, in bits.
  double marginal_gain = 0;
};

// Simulated annealing over twin classes, from a `start` that may exceed the budget. The objective
// counts only the symmetry of twins, so the result needs an exact score.
AnnealerResults anneal_twin_classes(const SearchProblem& problem, const TwinIndex& twin_index,
                                    const Noise& start, const AnnealerOptions& options);

}  // namespace scheno
