#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/search/problem.h"
#include "core/search/repair/approximate_automorphism.h"

namespace scheno {

// An orbital is an orbit of a permutation group on pairs of vertices. One with few edges can
// contain most pairs of the graph, so its enumeration stops at slack + ratio * edge count
// non-edges.
struct OrbitalMajorityOptions {
  std::size_t non_edge_slack = 16;
  std::size_t non_edge_ratio = 2;
};

struct OrbitalMajorityResults {
  Noise noise;
  // The orbitals with as many edges as non-edges. The symmetric difference of one with `noise` is
  // the other solution for that orbital.
  std::vector<Noise> tied_orbitals;
};

// The smallest noise that makes all `generators` automorphisms: each orbital becomes all edges or
// all non-edges, by majority unless the constraints forbid that. Empty if no such noise is
// feasible.
std::optional<OrbitalMajorityResults> compute_orbital_majority(
    const SearchProblem& problem, Span<const ApproximateAutomorphism*> generators,
    const OrbitalMajorityOptions& options = {});

}  // namespace scheno
