#pragma once

#include <algorithm>
#include <cstdint>

#include "core/graph/observed_graph.h"

namespace scheno {

struct NoiseRates {
  // The probability that an edge of the schema is not observed.
  double missing = 0.5;
  // The probability that a non-edge of the schema is observed.
  double spurious = 0.5;
};

// The observed pairs that a schema adds to the graph and removes from it, or a change in their
// numbers.
struct FlipCount {
  std::int64_t added = 0;
  std::int64_t removed = 0;

  std::int64_t get_total() const { return added + removed; }
};

FlipCount count_flips(const ObservedGraph& graph, Span<Pair> noise);

// Independent flips. Costs are in bits, relative to the probability of no flip.
class NoiseModel {
 public:
  explicit NoiseModel(NoiseRates rates);

  NoiseRates get_rates() const { return rates_; }

  double compute_cost(FlipCount flips) const {
    return static_cast<double>(flips.added) * addition_cost_ +
           static_cast<double>(flips.removed) * removal_cost_;
  }

  double get_min_flip_cost() const { return std::min(addition_cost_, removal_cost_); }

  // The constant of equation 6 in Hibshman, Hoq and Weninger (2024).
  double compute_log2_no_noise_probability(const ObservedGraph& graph) const;

 private:
  NoiseRates rates_;
  double addition_cost_;
  double removal_cost_;
};

}  // namespace scheno
