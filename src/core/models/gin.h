#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/constraints/pair_space.h"
#include "core/graph/graph.h"
#include "core/runtime/runtime.h"

// A graph isomorphism network (Xu et al. 2019) as an auto-encoder. With S = A + I for the
// undirected adjacency matrix A, and the identity as input, its two layers are
//   H = relu(relu(S W1 + b1) W2 + b2),   Z = relu(S H W3 + b3) W4 + b4,
// and the log-odds of an edge is the inner product of two rows of Z.
namespace scheno {

struct GinOptions {
  // The column counts of H and Z. These and the schedule below default to the settings in appendix
  // 3 of Hibshman, Hoq and Weninger (2024).
  std::size_t hidden_width = 128;
  std::size_t output_width = 64;
  std::size_t epoch_count = 1000;
  // The learning rate is multiplied by `decay_factor` after every `decay_interval` epochs.
  double initial_learning_rate = 0.001;
  double decay_factor = 0.9;
  std::size_t decay_interval = 50;
  std::uint64_t seed = 0;

  // Adam's parameters, with the defaults of Kingma and Ba (2015).
  double first_moment_decay = 0.9;
  double second_moment_decay = 0.999;
  float epsilon = 1e-8F;

  // Added to each gradient, so that the moments of an inactive unit do not decay into denormal
  // numbers, which are slow.
  float gradient_offset = 1e-15F;
  // Caps the absolute log-odds in the loss's exponential, which keeps the gradient normal too.
  float max_log_odds = 25;
  // Limits the rejection sampling of non-edges, of which a nearly complete graph has few.
  std::size_t max_draws_per_edge = 20;
  // Rows per task. It is independent of the thread count, so the order of summation is too.
  std::ptrdiff_t rows_per_block = 256;
  // The share of the progress bar for training. The rest is for ranking.
  double training_progress_share = 0.97;
};

struct GinEmbedding {
  // Z, in row-major order.
  std::vector<float> values;
  // One for each epoch.
  std::vector<double> losses;
};

// Minimises the cross-entropy of the edges and of as many non-edges, resampled in each epoch.
GinEmbedding train_gin(const Graph& graph, const GinOptions& options, Runtime& runtime);

struct GinGradient {
  double loss = 0;
  std::vector<float> gradient;
};

// `weights` and the gradient hold W1, b1, ..., W4, b4, each in row-major order.
GinGradient compute_gin_gradient(const Graph& graph, const std::vector<float>& weights,
                                 const std::vector<Pair>& non_edges, const GinOptions& options,
                                 Runtime& runtime);

struct RankedPair {
  RankedPair(Pair ranked_pair, float pair_log_odds) : pair(ranked_pair), log_odds(pair_log_odds) {}

  Pair pair;
  float log_odds;
};

// The `count` pairs of `pair_space` with the highest log-odds, in descending order. Both arcs of a
// pair have the same log-odds and are consecutive, with the arc from the lower index first.
std::vector<RankedPair> rank_gin_pairs(const GinEmbedding& embedding, const PairSpace& pair_space,
                                       bool is_directed, std::size_t count,
                                       const GinOptions& options, Runtime& runtime);

}  // namespace scheno
