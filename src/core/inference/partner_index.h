#pragma once

#include <vector>

#include "core/inference/role_model.h"
#include "core/runtime/random.h"
#include "core/runtime/runtime.h"

namespace scheno {

struct PartnerOptions {
  // The nearest neighbours of a vertex in each direction.
  std::size_t neighbour_count = 12;
  // The probability that a partner is a nearest neighbour, if there is any.
  double neighbour_share = 0.7;
  // The window of NearestNeighbourOptions, which bounds the time next to a hub.
  std::size_t hub_window_size = 128;
};

// The proposal distribution of a vertex's partner, a vertex whose role it might share: a mixture of
// its nearest neighbours and of all vertices of its type. It does not depend on the partition.
class PartnerIndex {
 public:
  PartnerIndex(const RoleModel& model, Runtime& runtime, const PartnerOptions& options = {});

  // May return `vertex`.
  Vertex sample_partner(Vertex vertex, RandomStream& random) const {
    return random.sample_uniform() < get_neighbour_share(vertex)
               ? random.sample_element(neighbours_[vertex])
               : random.sample_element(model_.get_type_group(vertex));
  }

  // The probability that the partner is among the `count` vertices of that type for which
  // `is_member` is true.
  template <typename Predicate>
  double compute_probability(Vertex vertex, std::size_t count, const Predicate& is_member) const {
    const double share = get_neighbour_share(vertex);
    double neighbour_count = 0;
    for (const Vertex neighbour : neighbours_[vertex])
      neighbour_count += is_member(neighbour) ? 1 : 0;
    return (share == 0
                ? 0
                : share * neighbour_count / static_cast<double>(neighbours_[vertex].size())) +
           compute_min_probability(vertex, count);
  }

  // That probability if none of them is a nearest neighbour.
  double compute_min_probability(Vertex vertex, std::size_t count) const {
    return (1 - get_neighbour_share(vertex)) * static_cast<double>(count) /
           static_cast<double>(model_.get_type_group(vertex).size());
  }

 private:
  double get_neighbour_share(Vertex vertex) const {
    return neighbours_[vertex].empty() ? 0 : neighbour_share_;
  }

  const RoleModel& model_;
  double neighbour_share_;
  std::vector<std::vector<Vertex>> neighbours_;
};

}  // namespace scheno
