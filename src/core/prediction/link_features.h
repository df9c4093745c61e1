#pragma once

#include <vector>

#include "core/prediction/degree_features.h"
#include "core/prediction/feature_table.h"
#include "core/prediction/low_rank.h"
#include "core/prediction/neighbour_votes.h"

namespace scheno {

// The structural features of pairs. None depends on whether the pair itself is a link, so every
// observed pair is a held-out example. The prior was trained on exactly these features: after a
// change, run data-raw/link-prior.R.
//
// A row has the features of `from`, those of `to`, and those of the pair.
class LinkFeatures {
 public:
  static constexpr std::size_t kEndpointFeatureCount = LowRankFeatures::kEndpointFeatureCount +
                                                       DegreeFeatures::kEndpointFeatureCount +
                                                       NeighbourVotes::kFeatureCount;
  static constexpr std::size_t kPairFeatureCount =
      DegreeFeatures::kPairFeatureCount + LowRankFeatures::kPairFeatureCount;
  static constexpr std::size_t kFeatureCount = 2 * kEndpointFeatureCount + kPairFeatureCount;

  // `matrix` has a link.
  LinkFeatures(const LinkMatrix& matrix, Runtime& runtime)
      : matrix_(matrix), degrees_(matrix), low_rank_(matrix, runtime) {}

  FeatureTable compute_features(Span<Pair> pairs, Runtime& runtime) const;

 private:
  const LinkMatrix& matrix_;
  DegreeFeatures degrees_;
  LowRankFeatures low_rank_;
};

}  // namespace scheno
