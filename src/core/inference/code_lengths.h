#pragma once

#include <algorithm>
#include <map>

#include "core/graph/log2_factorial.h"
#include "core/inference/role_model.h"
#include "core/runtime/distributions.h"

// The elementary codes, in bits.
namespace scheno {

// A subset of `count` among `total` items, with its size. The arguments need not be whole.
inline double compute_subset_code_length(double count, double total) {
  count = std::min(count, total);
  return (compute_log_gamma(total + 2) - compute_log_gamma(count + 1) -
          compute_log_gamma(total - count + 1)) /
         kNatsPerBit;
}

// A sequence of labels, given how often each occurs in each group. Keys are (group, label).
inline double compute_arrangement_code_length(const std::map<Pair, std::size_t>& counts) {
  std::map<Vertex, std::size_t> group_sizes;
  double length = 0;
  for (const auto& [key, count] : counts) {
    group_sizes[key.from] += count;
    length -= compute_log2_factorial(count);
  }
  for (const auto& [group, size] : group_sizes) length += compute_log2_factorial(size);
  return length;
}

inline double compute_isolation_code_length(const RoleModel& model) {
  return compute_subset_code_length(static_cast<double>(model.get_linked_vertices().size()),
                                    model.get_graph().get_vertex_count());
}

}  // namespace scheno
