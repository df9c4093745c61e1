#pragma once

#include "core/symmetry/engine.h"

namespace scheno {

// Decomposes `input` into the components of the graph or of its complement, and calls `engine` on
// one at a time. Traces and BLISS can take exponential time on a union of similar components.
AutomorphismGroup compute_group_by_components(const SimpleColouredGraph& input,
                                              const AutomorphismEngine& engine, bool needs_orbits);

}  // namespace scheno
