#pragma once

#include <cstdint>
#include <vector>

#include "core/graph/unobserved_pairs.h"
#include "core/runtime/random.h"
#include "core/runtime/runtime.h"

namespace scheno {

// A reversible Markov chain that keeps every degree. Each of `attempt_count` steps exchanges the
// heads of two random `edges`, unless that gives a self-loop, a parallel edge or an unobserved
// pair.
std::vector<Pair> swap_edges(std::vector<Pair> edges, bool is_directed,
                             const UnobservedPairs& unobserved, std::uint64_t attempt_count,
                             RandomStream random, const Runtime& runtime);

}  // namespace scheno
