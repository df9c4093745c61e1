#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/constraints/constraints.h"
#include "core/runtime/assertion.h"

namespace scheno {

// The number of protected edges that each endpoint has left, as edges are removed and restored.
class ProtectedEdgeCounter {
 public:
  using EndpointId = Constraints::EndpointId;

  explicit ProtectedEdgeCounter(const Constraints& constraints)
      : constraints_(constraints), counts_(constraints.get_protected_edge_counts()) {}

  // Records that the observed `edge` was removed or, if not `is_removed`, restored.
  void update_counts(Pair edge, bool is_removed) {
    for (const EndpointId endpoint : constraints_.get_protecting_endpoints(edge)) {
      if (endpoint == Constraints::kNoEndpoint) continue;
      counts_[endpoint] = is_removed ? counts_[endpoint] - 1 : counts_[endpoint] + 1;
      SCHENO_ASSERT(counts_[endpoint] <= constraints_.get_protected_edge_counts()[endpoint]);
    }
  }

  bool is_last_protected_edge(Pair edge) const {
    const auto endpoints = constraints_.get_protecting_endpoints(edge);
    return std::any_of(endpoints.begin(), endpoints.end(), [&](EndpointId endpoint) {
      return endpoint != Constraints::kNoEndpoint && counts_[endpoint] == 1;
    });
  }

  bool has_no_protected_edge(EndpointId endpoint) const {
    return endpoint != Constraints::kNoEndpoint && counts_[endpoint] == 0;
  }

 private:
  const Constraints& constraints_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace scheno
