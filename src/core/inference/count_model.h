#pragma once

#include <array>
#include <vector>

#include "core/graph/observed_graph.h"

namespace scheno {

// How often the links of one layer are seen. The mean count of a link is the product of its
// endpoints' abundances. Counts are geometric, so a link with mean m is missed with probability
// 1 / (1 + m), and otherwise is seen 1 + m times on average.
class CountModel {
 public:
  explicit CountModel(const ObservedGraph& graph);

  // The logarithm of the factor by which the counts multiply the odds that the normalised `pair`
  // is noise. It is 0 without counts, and for an unobserved pair.
  double compute_log_bayes_factor(Pair pair) const;
  // `probability` of noise, given the counts too.
  double update_probability(Pair pair, double probability) const;

 private:
  double compute_mean(Pair pair) const {
    return overall_mean_ * abundances_[0][pair.from] * abundances_[to_index_][pair.to];
  }
  void update_abundances();

  const ObservedGraph& graph_;
  // The endpoints of an arc have separate abundances.
  std::size_t to_index_;
  double overall_mean_ = 0;
  std::array<std::vector<double>, 2> abundances_;
  // Over the observed links.
  double mean_miss_probability_ = 0;
};

}  // namespace scheno
