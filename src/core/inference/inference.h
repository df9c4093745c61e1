#pragma once

#include <array>
#include <limits>
#include <vector>

#include "core/inference/flip_posterior.h"
#include "core/inference/repair_model.h"
#include "core/inference/role_sampler.h"

namespace scheno {

// The explanations of a graph. Of two with equal code lengths, the earlier is chosen.
enum class Explanation { kNone, kSymmetry, kRepair, kRoles };

struct InferenceOptions {
  RoleModelOptions model;
  // Its `effort` and `seed` are taken from the problem.
  RoleSamplerOptions sampler;
  RepairModelOptions repair;
  // A pass over the edges of each sample is thinned to this many edges in all. The probabilities of
  // the flips use at least `min_flip_sample_count` samples.
  double max_thinned_size = 2e5;
  std::size_t min_flip_sample_count = 10;
  // The prior of the missing rate splits the few noisy roles of a small graph. If roles win or lose
  // by at most `max_weak_margin` bits, merges of the samples with the fewest roles are coded too.
  double max_weak_margin = 30;
  double max_merged_edge_count = 1000;
  std::size_t max_merged_role_count = 7;
  std::size_t merged_sample_count = 16;
  // The roles are sampled again if the code has at most so many, and less than this share of the
  // samples has as few.
  std::size_t max_resampled_role_count = 4;
  double min_role_count_share = 0.1;
};

struct InferenceResults {
  Explanation explanation = Explanation::kNone;
  // In bits, indexed by Explanation. Infinite for one that has no candidate.
  std::array<double, 4> code_lengths{};

  // Sorted and feasible, with the posterior probability that each is noise or, for a fill, an edge.
  Noise noise;
  std::vector<double> flip_probabilities;
  // For each layer of the graph.
  std::vector<NoiseRates> rates;

  // The first vertex of each vertex's role, or kNoVertex if it has none.
  std::vector<Vertex> roles;
  std::vector<double> role_probabilities;
  // Only if the roles are from the sampler.
  std::vector<RoleBlock> blocks;
  RolePosterior posterior;
  // With the explanation kRoles, the layers that a random graph describes more briefly.
  std::vector<Layer> random_layers;
  // The layers whose parameters the samples have.
  std::vector<Layer> sampled_layers;
};

// Chooses the explanation of the graph with the shortest description, and its roles and noise.
// `start` is a candidate for the noise. The problem's budget is ignored.
InferenceResults infer_decomposition(const SearchProblem& problem, const Noise& start,
                                     InferenceOptions options);

}  // namespace scheno
