#pragma once

#include <vector>

#include "core/inference/flip_posterior.h"
#include "core/search/problem.h"

namespace scheno {

struct LayerFlipRules {
  // Whether a candidate stands for both arcs of its pair.
  bool is_mutual = false;
  bool allows_fills = true;
  bool allows_additions = true;
  bool allows_removals = true;
};

// The `candidates` that the constraints and each layer's `rules` allow, sorted. The most probable
// come first where keep_linked allows only some.
std::vector<ProbableFlip> select_feasible_flips(const SearchProblem& problem,
                                                std::vector<ProbableFlip> candidates,
                                                Span<LayerFlipRules> rules);

}  // namespace scheno
