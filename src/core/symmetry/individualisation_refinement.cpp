#include "core/symmetry/individualisation_refinement.h"

#include <algorithm>
#include <cmath>

#include "core/runtime/assertion.h"

namespace scheno {

double IndividualisationRefinement::traverse_first_path(const ColouredGraph& graph) {
  graph_ = &graph;
  partition_.assign_equitable(graph);
  levels_.clear();
  const double log2_bound = descend_to_leaf(0, &levels_);
  first_leaf_ = partition_.get_labelling();
  write_certificate(certificate_);
  return log2_bound;
}

// The cells before `first_cell` must be singletons. Appends the path to `levels` unless that is
// null, and returns log2 of the product of the target cell sizes.
double IndividualisationRefinement::descend_to_leaf(OrderedPartition::Cell first_cell,
                                                    std::vector<Level>* levels) {
  double log2_bound = 0;
  for (OrderedPartition::Cell target_cell = first_cell; !partition_.is_discrete();) {
    if (partition_.get_cell_size(target_cell) == 1) {
      ++target_cell;
      continue;
    }
    runtime_.throw_if_aborted();
    Level level;
    level.target_cell = target_cell;
    level.base_vertex = partition_.get_members(target_cell)[0];
    level.trail_size = partition_.get_trail_size();
    if (levels != nullptr) levels->push_back(level);
    log2_bound += std::log2(partition_.get_cell_size(target_cell));
    partition_.individualise_vertex(level.base_vertex);
  }
  SCHENO_ASSERT(partition_.is_consistent());
  return log2_bound;
}

void IndividualisationRefinement::write_certificate(std::vector<std::uint64_t>& certificate) const {
  certificate.clear();
  for (const Vertex vertex : partition_.get_labelling()) {
    certificate.push_back(graph_->colours[vertex]);
    certificate.push_back(graph_->get_degree(vertex));
    for (const AdjacencyEntry entry : graph_->get_neighbours(vertex)) {
      certificate.push_back(
          pack_colour(partition_.get_cell(entry.get_vertex()), entry.get_relation()));
    }
    std::sort(certificate.end() - graph_->get_degree(vertex), certificate.end());
  }
}

// Visits the levels bottom-up, so that every automorphism in `orbits_` fixes the base vertices of
// the levels above, and orbit pruning is valid.
bool IndividualisationRefinement::certify_bound(const CertificationOptions& options) {
  if (levels_.size() > options.max_exempt_depth &&
      levels_.size() * certificate_.size() > options.max_work) {
    return false;
  }
  orbits_.reset(graph_->get_vertex_count());
  for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
    partition_.undo_splits(level->trail_size);
    const Span<Vertex> members = partition_.get_members(level->target_cell);
    candidates_.assign(members.begin(), members.end());
    for (const Vertex candidate : candidates_) {
      if (orbits_.find_representative(candidate) == orbits_.find_representative(level->base_vertex))
        continue;
      partition_.individualise_vertex(candidate);
      descend_to_leaf(level->target_cell, nullptr);
      write_certificate(candidate_certificate_);
      if (candidate_certificate_ != certificate_) return false;
      for (Vertex i = 0; i < first_leaf_.size(); ++i)
        orbits_.unite_sets(first_leaf_[i], partition_.get_labelling()[i]);
      if (orbits_.find_representative(candidate) != orbits_.find_representative(level->base_vertex))
        return false;
      partition_.undo_splits(level->trail_size);
    }
  }
  return true;
}

}  // namespace scheno
