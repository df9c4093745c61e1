#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/graph/adjacency.h"

namespace scheno {

// Union-find. The representative of a set is its smallest member.
class DisjointSets {
 public:
  explicit DisjointSets(Vertex item_count = 0) { reset(item_count); }

  void reset(Vertex item_count) {
    parent_.resize(item_count);
    std::iota(parent_.begin(), parent_.end(), Vertex{0});
  }

  Vertex find_representative(Vertex item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }

  void unite_sets(Vertex a, Vertex b) {
    a = find_representative(a);
    b = find_representative(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

  // The representative of each item.
  const std::vector<Vertex>& compute_representatives() {
    for (Vertex& parent : parent_) parent = parent_[parent];
    return parent_;
  }

 private:
  std::vector<Vertex> parent_;
};

}  // namespace scheno
