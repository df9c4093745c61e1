#pragma once

#include <cstddef>

#include "core/search/pareto_frontier.h"
#include "core/search/problem.h"
#include "core/search/repair/orbital_majority.h"
#include "core/search/repair/percolation_matcher.h"
#include "core/search/repair/vertex_similarity.h"
#include "core/search/repair/work_model.h"

namespace scheno {

// Limits on work, batches and scores are for an effort of 1.
struct AutomorphismRepairOptions {
  // A batch samples `sampled_seed_count` seed pairs, and expands the most similar ones.
  std::size_t sampled_seed_count = 16;
  std::size_t batch_size = 8;
  std::size_t large_graph_batch_size = 2;
  // The work of one pass, above which a graph is large.
  double large_graph_pass_work = 1e5;
  // One seed in this many is sampled by degree from all vertices, and the others from fixed
  // vertices.
  std::size_t degree_sampling_interval = 4;
  double sampling_work_per_vertex = 100;

  // The work limit of one matcher. No batch starts once all have used `batch_work_share` of it.
  double matching_work_limit = 4e8;
  double batch_work_share = 0.5;
  double max_batch_count = 16;
  // The search stops if it finds no global permutation in this many batches, or in `stall_work`
  // plus `stall_pass_count` passes over the graph plus the work up to the last such permutation.
  double max_batches_without_improvement = 4;
  double stall_work = 2e6;
  double stall_pass_count = 60;

  // Permutations are ranked by conserved edges minus this times violated edges.
  std::size_t violation_weight = 4;
  // A group is grown from each of this many best permutations. They share `scoring_work_limit`.
  std::size_t group_count = 6;
  double scoring_work_limit = 4e7;
  // The limit on exact scores if the first generator is not global. Such permutations are common,
  // and other stages find their gain.
  double max_local_score_count = 12;

  PercolationMatcherOptions matcher;
  OrbitalMajorityOptions orbital_majority;
  WorkModelOptions work_model;
};

// For graphs whose vertices `similarity` can distinguish. Finds approximate automorphisms, and
// inserts into `frontier` the smallest noise that makes them exact.
void repair_approximate_automorphisms(const SearchProblem& problem,
                                      const VertexSimilarity& similarity, ParetoFrontier& frontier,
                                      const AutomorphismRepairOptions& options = {});

}  // namespace scheno
