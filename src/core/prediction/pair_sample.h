#pragma once

#include <vector>

#include "core/prediction/link_matrix.h"
#include "core/prediction/logistic_regression.h"

namespace scheno {

// Observed pairs, sorted, each with the number of pairs that it stands for.
struct PairSample {
  std::vector<Pair> pairs;
  std::vector<float> weights;
};

// A deterministic sample of about `stratum_size` links, as many of the sorted `candidates`, which
// are absent pairs, and as many other absent pairs. A stratum that is smaller is taken whole.
PairSample sample_training_pairs(const LinkMatrix& matrix, Span<Pair> candidates,
                                 double stratum_size);

// The examples of `sample`, grouped by their endpoint at `end`.
Examples make_examples(const LinkMatrix& matrix, const PairSample& sample, End end,
                       FeatureTable features);

}  // namespace scheno
