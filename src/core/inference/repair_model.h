#pragma once

#include <limits>
#include <vector>

#include "core/inference/role_model.h"
#include "core/search/problem.h"

namespace scheno {

struct RepairModelOptions {
  // The budget of the repair is this share of the edges, and at least `min_budget`.
  double budget_share = 0.08;
  std::size_t min_budget = 3;
  // The repair runs before the sampler, and must leave it most of a time limit.
  double max_effort = 2;
  // The share of that effort for the search for fills.
  double fill_effort = 0.05;
  // Only the candidates with the largest rise in score over the one with fewer flips are coded.
  std::size_t max_candidate_count = 12;
};

// A graph as a symmetric schema and independent noise.
struct RepairModel {
  Noise noise;
  double code_length = std::numeric_limits<double>::infinity();
};

// The shortest description among `start` and the candidates of repair_global_symmetry(). It ignores
// the problem's budget.
RepairModel find_repair_model(const SearchProblem& problem, const RoleModel& model,
                              const Noise& start, const RepairModelOptions& options = {});

// The most symmetric schema that a search finds among those that only fill pairs of linked
// vertices.
RepairModel find_fill_model(SearchProblem problem, const RoleModel& model,
                            const RepairModelOptions& options = {});

// The graph's automorphisms map `noise` to equally good repairs. For each flip, the share of those
// that have it, or 1 if `noise` has fills.
std::vector<double> compute_repair_shares(const SearchProblem& problem, const Noise& noise);

}  // namespace scheno
