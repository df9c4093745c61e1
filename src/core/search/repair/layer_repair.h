#pragma once

#include <functional>

#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"

namespace scheno {

// Runs `repair_layer` on each layer as a graph of its own, and inserts combinations of the results
// into `frontier`.
void repair_each_layer(
    const SearchProblem& problem, ParetoFrontier& frontier,
    const std::function<void(const SearchProblem&, ParetoFrontier&)>& repair_layer);

}  // namespace scheno
