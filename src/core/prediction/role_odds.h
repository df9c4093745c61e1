#pragma once

#include <vector>

#include "core/graph/nearest_neighbour_index.h"
#include "core/inference/role_model.h"
#include "core/inference/role_sample.h"

namespace scheno {

struct RoleOddsOptions {
  // An endpoint is reassigned to its role, a new one, and those of so many nearest neighbours in
  // each direction, except where the posterior probability is less than `min_role_probability`.
  std::size_t neighbour_count = 2;
  double min_role_probability = 1e-5;
};

// The odds of a link under the role model, given all other pairs.
//
// The samples depend on the pair, so its leave-one-out probability is their harmonic mean. That
// would miss an endpoint that has its role only because of this pair, so each endpoint's role is
// summed out in turn.
class RoleOdds {
 public:
  // The assignments of `samples` may be any labels.
  RoleOdds(const ObservedGraph& graph, std::vector<RoleSample> samples,
           const RoleOddsOptions& options = {});

  // `pairs` are in layer 0, and stand for those in `layer`, which has a link. The result is NaN
  // without samples, and where an endpoint has no role without the pair.
  std::vector<float> compute_log_odds(Layer layer, Span<Pair> pairs,
                                      const NearestNeighbourIndex& index, Runtime& runtime) const;

 private:
  RoleOddsOptions options_;
  RoleModel model_;
  std::vector<RoleSample> samples_;
};

}  // namespace scheno
