#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/graph/log2_factorial.h"
#include "core/partition/block_state.h"
#include "core/search/twins/twin_index.h"

namespace scheno {

// The twin term of the score: 2 log2(k!) for each class of k vertices, less log2(j!) for each j of
// its members that are also twins in the observed graph, whose permutations are in the stabiliser.
class TwinScoreTracker {
 public:
  TwinScoreTracker(const BlockState& partition, const TwinIndex& twin_index, Vertex vertex_count)
      : partition_(partition),
        twin_index_(twin_index),
        overlaps_(vertex_count),
        moved_counts_(vertex_count, 0) {
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
      update_overlap(vertex, partition.get_class(vertex), 1);
  }

  // The change in the term if `vertices`, which share a class, move to `target`.
  double compute_gain(Span<Vertex> vertices, ClassId target) {
    const ClassId source = partition_.get_class(vertices[0]);
    double gain = 2 * compute_log2_order_change(partition_.get_class_size(source),
                                                partition_.get_class_size(target), vertices.size());
    for (const Vertex vertex : vertices) ++moved_counts_[twin_index_.get_representative(vertex)];
    for (const Vertex vertex : vertices) {
      const Vertex count = std::exchange(moved_counts_[twin_index_.get_representative(vertex)], 0);
      if (count == 0 || twin_index_.get_twins(vertex).size() == 1) continue;
      gain -= compute_log2_order_change(get_overlap(vertex, source), get_overlap(vertex, target),
                                        count);
    }
    return gain;
  }

  // Call before the partition changes.
  void record_move(Span<Vertex> vertices, ClassId target) {
    for (const Vertex vertex : vertices) {
      update_overlap(vertex, partition_.get_class(vertex), -1);
      update_overlap(vertex, target, 1);
    }
  }

  // The term from the partition alone, for assertions.
  double recompute_term() const {
    double term = 0;
    for (ClassId id = 0; id < partition_.get_class_count(); ++id) {
      std::map<Vertex, std::size_t> counts;
      for (const Vertex member : partition_.get_members(id))
        ++counts[twin_index_.get_representative(member)];
      term += 2 * compute_log2_factorial(partition_.get_class_size(id));
      for (const auto& [representative, count] : counts) term -= compute_log2_factorial(count);
    }
    return term;
  }

 private:
  // The size of the intersection of an observed twin class with the class `id`.
  struct Overlap {
    ClassId id;
    std::int32_t count;
  };

  static double compute_log2_order_change(std::size_t source_size, std::size_t target_size,
                                          std::size_t moved_count) {
    return compute_log2_factorial(target_size + moved_count) - compute_log2_factorial(target_size) -
           (compute_log2_factorial(source_size) -
            compute_log2_factorial(source_size - moved_count));
  }

  static std::vector<Overlap>::iterator find_overlap(std::vector<Overlap>& overlaps, ClassId id) {
    return std::find_if(overlaps.begin(), overlaps.end(),
                        [&](Overlap overlap) { return overlap.id == id; });
  }

  std::size_t get_overlap(Vertex vertex, ClassId id) {
    std::vector<Overlap>& overlaps = overlaps_[twin_index_.get_representative(vertex)];
    const auto overlap = find_overlap(overlaps, id);
    return overlap == overlaps.end() ? 0 : static_cast<std::size_t>(overlap->count);
  }

  void update_overlap(Vertex vertex, ClassId id, std::int32_t change) {
    if (twin_index_.get_twins(vertex).size() == 1) return;
    std::vector<Overlap>& overlaps = overlaps_[twin_index_.get_representative(vertex)];
    const auto overlap = find_overlap(overlaps, id);
    if (overlap == overlaps.end()) {
      overlaps.push_back({id, change});
    } else if ((overlap->count += change) == 0) {
      overlaps.erase(overlap);
    }
  }

  const BlockState& partition_;
  const TwinIndex& twin_index_;
  // Both indexed by the representative of an observed twin class. `moved_counts_` is zero between
  // calls.
  std::vector<std::vector<Overlap>> overlaps_;
  std::vector<Vertex> moved_counts_;
};

}  // namespace scheno
