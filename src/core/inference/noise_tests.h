#pragma once

#include "core/inference/flip_posterior.h"
#include "core/search/problem.h"

// Tests of whether flips look like independent noise. If they do not, they are a part of the
// graph's own structure, as the boundary of a lattice is, and are not made.
namespace scheno {

struct NoiseTestOptions {
  // The size and the significance level of the Monte Carlo test of clustering. The level is higher
  // for noise that a group of at least `min_log2_stabiliser` bits preserves, which is evidence too.
  int random_noise_count = 500;
  double clustering_level = 0.005;
  double symmetric_clustering_level = 0.15;
  double min_log2_stabiliser = 1.5;
  // Degrees are too even below this ratio to their binomial variance, if its logarithm is also
  // this many standard errors below 0.
  double max_even_variance_ratio = 0.6;
  double min_even_deviations = 3;
  // Empirical: beyond both limits, few additions to food webs are planted errors.
  double max_irregular_share = 0.5;
  double max_distinct_missing_rate = 0.1;
};

// Whether the endpoints of `noise` coincide or are adjacent more often than those of random flips
// of the same schema.
bool is_noise_clustered(const SearchProblem& problem, const Noise& noise,
                        const NoiseTestOptions& options = {});

// Whether the members of a role have more nearly equal degrees in `layer` than independent losses
// at `missing_rate` would give them.
bool are_degrees_too_even(const RoleModel& model, const LayerModel& layer, Span<ClassId> roles,
                          double missing_rate, const NoiseTestOptions& options = {});

// Whether most edges of `layer` are in irregular blocks and full ones have many gaps. Full blocks
// are then only the dense end of a range of densities, and their gaps are no evidence of missing
// links.
bool are_full_blocks_indistinct(Span<RoleBlock> blocks, Layer layer, double missing_rate,
                                const NoiseTestOptions& options = {});

}  // namespace scheno
