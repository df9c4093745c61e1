#pragma once

#include <cstddef>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "core/runtime/random.h"
#include "core/search/problem.h"
#include "core/search/repair/approximate_automorphism.h"
#include "core/search/repair/vertex_similarity.h"

namespace scheno {

// Log-odds, margins and jitter are in nats, and work is as in work_model.h.
struct PercolationMatcherOptions {
  // If true, the permutation is its own inverse.
  bool is_involution = false;
  double work_limit = 0;

  // The log-odds of an image rise by `agreement_weight` for each edge that it conserves, and fall
  // by `conflict_weight` for each that it violates.
  double agreement_weight = 3;
  double conflict_weight = 2.5;
  // A vertex with no image above this stays unmatched.
  double min_log_odds = -4;
  // A vertex whose best image has a smaller margin is deferred.
  double min_margin = 4;
  // The maximum of the random term in the log-odds, which breaks ties.
  double jitter = 0.001;
  // The work of evaluating a vertex, besides the adjacency entries visited.
  double work_per_vertex = 16;
  double work_per_image = 4;

  // The maximum number of violated edges per conserved edge, before and after refinement.
  double max_initial_violation_ratio = 0.5;
  double max_violation_ratio = 0.25;

  // Percolation terminates early if a count exceeds its slack plus its ratio times a second count:
  // open against closed cycles, conflicts against agreements, and degree differences against
  // degrees.
  double open_cycle_slack = 32;
  double open_cycle_ratio = 3;
  double conflict_slack = 8;
  double conflict_ratio = 0.25;
  double degree_difference_slack = 8;
  double degree_difference_divisor = 12;
  // It also terminates if its work exceeds `initial_work`, plus `initial_pass_count` passes over
  // the graph, plus the work of `evaluations_per_agreement` average vertices for each agreement.
  double initial_work = 1e5;
  double initial_pass_count = 8;
  double evaluations_per_agreement = 16;

  // Refinement rematches the endpoints of a violated edge and this many nearby vertices. The number
  // grows geometrically.
  std::size_t min_nearby_count = 2;
  std::size_t max_nearby_count = 32;
  std::size_t region_growth_factor = 4;
  double region_jitter = 2;
  // At an effort of 1.
  double region_work_limit = 2e6;
  // No region is rematched if more edges are violated than slack + ratio * budget.
  std::size_t region_violation_slack = 8;
  std::size_t region_violation_ratio = 4;
  // A rematch must keep more than this share of the conserved edges.
  double min_conserved_share = 0.5;
};

// Percolation graph matching of a graph with itself. Starting from one seed pair, a vertex is
// matched to a neighbour of the images of its neighbours, largest margin first. Use each instance
// once.
class PercolationMatcher {
 public:
  PercolationMatcher(const SearchProblem& problem, const VertexSimilarity& similarity,
                     RandomStream random, const PercolationMatcherOptions& options);

  // Starts by mapping `seed.from` to `seed.to`. Empty if too many edges are violated.
  std::optional<ApproximateAutomorphism> expand_seed(Pair seed);

  double get_work() const { return work_; }

 private:
  struct BestImage {
    Vertex image = kNoVertex;
    // Its log-odds minus the larger of the second best image's and `agreement_weight`.
    double margin = 0;
    Vertex agreement_count = 0;
  };

  void refine_matching(ApproximateAutomorphism& incumbent);
  bool rematch_region(Span<Pair> edges, std::size_t nearby_count,
                      ApproximateAutomorphism& incumbent);
  bool run_percolation(bool allow_early_termination);
  bool should_terminate_early() const;
  BestImage find_best_image(Vertex vertex);
  void match_pair(Vertex vertex, Vertex image);
  void assign_image(Vertex vertex, Vertex image);
  void enqueue_vertex(Vertex vertex);
  void unmatch_vertex(Vertex vertex);
  ApproximateAutomorphism complete_permutation();
  bool has_consistent_counts() const;

  const SearchProblem& problem_;
  const Graph& graph_;
  const VertexSimilarity& similarity_;
  PercolationMatcherOptions options_;
  RandomStream random_;
  double jitter_;
  // The partial permutation and its inverse, with kNoVertex where undefined.
  std::vector<Vertex> images_;
  std::vector<Vertex> preimages_;
  // For each vertex, the number of its neighbours that have an image, and that have a preimage.
  std::vector<Vertex> mapped_neighbour_counts_;
  std::vector<Vertex> image_neighbour_counts_;
  // Vertices whose `mapped_neighbour_counts_` changed since their last evaluation, by that count.
  std::priority_queue<std::pair<Vertex, Vertex>> pending_queue_;
  std::vector<bool> is_pending_;
  // Vertices whose margin was below `min_margin`, by margin. Entries of both queues may be stale.
  std::priority_queue<std::pair<double, Vertex>> deferred_queue_;
  std::vector<double> margins_;
  // Workspace of find_best_image(): the number of witnesses of each image, and the images with any.
  std::vector<Vertex> witness_counts_;
  std::vector<Vertex> candidate_images_;

  double agreement_count_ = 0;
  double conflict_count_ = 0;
  // Evaluations of a vertex with several mapped neighbours, in which the best image did or did not
  // have two witnesses. In a sparse graph a wrong seed spreads without conflict, but closes no
  // cycles.
  double closed_cycle_count_ = 0;
  double open_cycle_count_ = 0;
  // Over the matched pairs of distinct vertices.
  double degree_sum_ = 0;
  double degree_difference_sum_ = 0;
  double work_ = 0;
};

}  // namespace scheno
