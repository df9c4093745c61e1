#pragma once

#include <cstdint>
#include <vector>

#include "core/graph/disjoint_sets.h"
#include "core/runtime/runtime.h"
#include "core/symmetry/ordered_partition.h"

namespace scheno {

struct CertificationOptions {
  // Certification costs about one path for each level. It is skipped if the depth times the
  // certificate's length in words exceeds this, because an engine is then faster.
  std::size_t max_work = 20'000'000;
  // `max_work` does not apply to a first path with at most this many levels.
  std::size_t max_exempt_depth = 2;
};

// Individualisation-refinement without backtracking search. The target cell is the first
// non-singleton cell. The product of the target cell sizes on the first path is an upper bound on
// the group order (the paper's Weisfeiler-Lehman approximation). It is tight if each target cell is
// an orbit of the pointwise stabiliser of the base vertices before it.
class IndividualisationRefinement {
 public:
  explicit IndividualisationRefinement(const Runtime& runtime) : runtime_(runtime) {}

  // Follows the first path of the search tree to its leaf, and returns log2 of the bound. `graph`
  // must outlive the calls below.
  double traverse_first_path(const ColouredGraph& graph);

  // The vertices in the order of the first path's discrete partition.
  const std::vector<Vertex>& get_first_leaf() const { return first_leaf_; }

  // The graph relabelled by the first leaf. Equal certificates imply isomorphic graphs. If the
  // bound is tight, the certificate is a canonical form.
  const std::vector<std::uint64_t>& get_certificate() const { return certificate_; }

  // True if it finds automorphisms that prove the bound tight. False is inconclusive.
  bool certify_bound(const CertificationOptions& options = {});

  // Each vertex's orbit representative. Requires that certify_bound() returned true.
  const std::vector<Vertex>& compute_orbits() { return orbits_.compute_representatives(); }

  std::size_t get_depth() const { return levels_.size(); }

 private:
  struct Level {
    OrderedPartition::Cell target_cell;
    Vertex base_vertex;
    // Before `base_vertex` is individualised.
    std::size_t trail_size;
  };

  double descend_to_leaf(OrderedPartition::Cell first_cell, std::vector<Level>* levels);
  void write_certificate(std::vector<std::uint64_t>& certificate) const;

  const Runtime& runtime_;
  const ColouredGraph* graph_ = nullptr;
  OrderedPartition partition_;
  DisjointSets orbits_;
  std::vector<Level> levels_;
  std::vector<Vertex> first_leaf_;
  std::vector<Vertex> candidates_;
  std::vector<std::uint64_t> certificate_;
  std::vector<std::uint64_t> candidate_certificate_;
};

}  // namespace scheno
