#pragma once

#include "core/search/problem.h"

namespace scheno {

// Isolates vertices in order of least remaining degree, within the budget. The isolated class gains
// only once it is large, so annealing may miss it from another start. Requires keep_linked to be
// off.
Noise isolate_low_degree_vertices(const SearchProblem& problem);

}  // namespace scheno
