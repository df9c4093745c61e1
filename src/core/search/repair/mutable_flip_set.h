#pragma once

#include <cstddef>
#include <set>

#include "core/constraints/protected_edge_counter.h"
#include "core/runtime/assertion.h"
#include "core/search/problem.h"

namespace scheno {

// Noise that changes one flip at a time, with an incremental check of the constraints. It does not
// check the budget.
class MutableFlipSet {
 public:
  explicit MutableFlipSet(const SearchProblem& problem)
      : problem_(problem), protected_edges_(problem.constraints) {}

  bool contains(Pair pair) const { return flips_.count(pair) != 0; }

  // A flip can always be undone.
  bool can_flip(Pair pair) const {
    if (contains(pair)) return true;
    if (!problem_.get_graph().has_edge(pair)) return problem_.constraints.can_add(pair);
    return !protected_edges_.is_last_protected_edge(pair) && problem_.constraints.can_remove(pair);
  }

  // Inserts `pair`, or erases it if it is present.
  void flip_pair(Pair pair) {
    SCHENO_ASSERT(can_flip(pair));
    const bool is_inserted = flips_.erase(pair) == 0;
    if (is_inserted) flips_.insert(pair);
    if (problem_.get_graph().get_unobserved().contains(pair))
      fill_count_ = is_inserted ? fill_count_ + 1 : fill_count_ - 1;
    if (problem_.get_graph().has_edge(pair)) protected_edges_.update_counts(pair, is_inserted);
  }

  // Without the fills.
  std::size_t get_flip_count() const { return flips_.size() - fill_count_; }
  Noise get_noise() const { return {flips_.begin(), flips_.end()}; }

 private:
  const SearchProblem& problem_;
  std::set<Pair> flips_;
  std::size_t fill_count_ = 0;
  ProtectedEdgeCounter protected_edges_;
};

}  // namespace scheno
