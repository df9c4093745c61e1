#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/score/noise_model.h"

namespace scheno {

// The states of a block, as indices into StateValues.
constexpr std::size_t kEmptyBlock = 0;
constexpr std::size_t kFullBlock = 1;
constexpr std::size_t kIrregularBlock = 2;
using StateValues = std::array<double, 3>;

// This makes dense blocks unlikely to be irregular, so that they are full ones with noise.
constexpr std::int64_t kSecondDensityShape = 5;

struct LayerParameters {
  NoiseRates rates;
  // The prior probabilities of the states, for blocks between two roles and for those within one.
  std::array<StateValues, 2> state_weights{};
  // The density of an irregular block has the prior Beta(density_shape, kSecondDensityShape).
  double density_shape = 1;
};

struct RoleParameters {
  // For each of RoleModel::get_layers().
  std::vector<LayerParameters> layers;
  // Of the Chinese restaurant process.
  double concentration = 1;
};

// The data of a block: its observed pairs, and the edges among them.
struct BlockCounts {
  BlockCounts(std::int64_t edges, std::int64_t pairs, bool is_within_role)
      : edge_count(edges), pair_count(pairs), is_inner(is_within_role) {}

  std::int64_t edge_count;
  std::int64_t pair_count;
  bool is_inner;
};

// The log-likelihood of an irregular block, with its density integrated out. Not for use by several
// threads.
class IrregularLikelihood {
 public:
  explicit IrregularLikelihood(double density_shape);

  double compute_log_likelihood(BlockCounts block) const;
  double compute_mean_density(BlockCounts block) const {
    return (static_cast<double>(block.edge_count) + density_shape_) /
           (static_cast<double>(block.pair_count + kSecondDensityShape) + density_shape_);
  }

 private:
  // log(Gamma(count + density_shape_)).
  double get_log_gamma(std::int64_t count) const;

  double density_shape_;
  // The values of get_log_gamma() so far, or 0.
  mutable std::array<double, 1024> log_gammas_{};
  double log_normaliser_;
};

// The likelihood of a block, summed over its states. Logarithms are natural.
class BlockLikelihood {
 public:
  explicit BlockLikelihood(const LayerParameters& parameters);

  // Relative to the likelihood of the same data in an empty block.
  double compute_log_ratio(BlockCounts block) const;
  StateValues compute_state_probabilities(BlockCounts block) const;
  // The posterior mean density of `block` if it is irregular.
  double compute_irregular_density(BlockCounts block) const {
    return irregular_likelihood_.compute_mean_density(block);
  }

  double compute_empty_log_likelihood(double edge_count, double pair_count) const {
    return edge_count * empty_edge_term_ + pair_count * empty_pair_term_;
  }

 private:
  StateValues compute_log_terms(BlockCounts block) const;

  std::array<StateValues, 2> log_weights_{};
  IrregularLikelihood irregular_likelihood_;
  // The log-likelihood of a block is edge_term * edges + pair_term * pairs.
  double empty_edge_term_;
  double empty_pair_term_;
  double full_edge_term_;
  double full_pair_term_;
};

}  // namespace scheno
