#pragma once

#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"
#include "core/search/repair/automorphism_repair.h"
#include "core/search/repair/degree_beam_search.h"
#include "core/search/repair/multi_start_descent.h"
#include "core/search/repair/vertex_similarity.h"

namespace scheno {

// The defaults of all these options are empirical; bench/repair.R measures their effect.
struct RepairOptions {
  // The descents, the beam search and the cycle features are used only above this value of
  // compute_degree_concentration(). Noisy trees reach 2 and noisy regular graphs 3 to 5; most real
  // graphs stay below 1.
  double min_degree_concentration = 1.6;

  MultiStartDescentOptions multi_start_descent;
  DegreeBeamSearchOptions beam_search;
  VertexSimilarityOptions similarity;
  AutomorphismRepairOptions automorphism_repair;
};

// Searches for noise that restores a symmetry of the whole graph, and inserts it into `frontier`.
void repair_global_symmetry(const SearchProblem& problem, ParetoFrontier& frontier,
                            const RepairOptions& options = {});

}  // namespace scheno
