#include "core/search/repair/percolation_matcher.h"

#include <algorithm>
#include <cmath>

#include "core/runtime/assertion.h"
#include "core/search/repair/work_model.h"

namespace scheno {
namespace {

bool exceeds_violation_ratio(const ApproximateAutomorphism& permutation, double ratio) {
  return static_cast<double>(permutation.violated_edges.size()) >
         ratio * static_cast<double>(permutation.conserved_edge_count);
}

}  // namespace

PercolationMatcher::PercolationMatcher(const SearchProblem& problem,
                                       const VertexSimilarity& similarity, RandomStream random,
                                       const PercolationMatcherOptions& options)
    : problem_(problem),
      graph_(problem.get_graph()),
      similarity_(similarity),
      options_(options),
      random_(random),
      jitter_(options.jitter),
      images_(graph_.get_vertex_count(), kNoVertex),
      preimages_(images_),
      mapped_neighbour_counts_(graph_.get_vertex_count()),
      image_neighbour_counts_(graph_.get_vertex_count()),
      is_pending_(graph_.get_vertex_count()),
      margins_(graph_.get_vertex_count()),
      witness_counts_(graph_.get_vertex_count()),
      work_(graph_.get_vertex_count()) {}

std::optional<ApproximateAutomorphism> PercolationMatcher::expand_seed(Pair seed) {
  match_pair(seed.from, seed.to);
  if (!run_percolation(/*allow_early_termination=*/true)) return std::nullopt;
  ApproximateAutomorphism incumbent = complete_permutation();
  if (exceeds_violation_ratio(incumbent, options_.max_initial_violation_ratio)) return std::nullopt;
  refine_matching(incumbent);
  // A flip repairs at most one violated edge, but a fill is free.
  const bool has_fills = !problem_.get_graph().get_unobserved().is_empty();
  if ((incumbent.violated_edges.size() > problem_.budget && !has_fills) ||
      exceeds_violation_ratio(incumbent, options_.max_violation_ratio)) {
    return std::nullopt;
  }
  return incumbent;
}

// Early matches had few witnesses, so those at violated edges are recomputed: for all edges at once
// until that stops improving, then for each edge with regions of growing size.
void PercolationMatcher::refine_matching(ApproximateAutomorphism& incumbent) {
  const std::vector<Pair>& violated_edges = incumbent.violated_edges;
  while (!violated_edges.empty() && rematch_region(violated_edges, /*nearby_count=*/0, incumbent)) {
  }
  if (!incumbent.is_global(graph_)) return;
  const double work_limit =
      std::min(options_.work_limit, work_ + options_.region_work_limit * problem_.effort);
  const std::size_t max_violation_count =
      options_.region_violation_ratio * problem_.budget + options_.region_violation_slack;
  for (std::size_t nearby_count = options_.min_nearby_count;
       nearby_count <= options_.max_nearby_count; nearby_count *= options_.region_growth_factor) {
    // A copy, because rematch_region() replaces `incumbent`.
    const std::vector<Pair> edges = incumbent.violated_edges;
    for (const Pair edge : edges) {
      if (work_ > work_limit || violated_edges.size() > max_violation_count) return;
      if (std::binary_search(violated_edges.begin(), violated_edges.end(), edge)) {
        rematch_region({&edge, &edge + 1}, nearby_count, incumbent);
      }
    }
  }
}

// Rematches the endpoints of `edges` and the next `nearby_count` vertices in breadth-first order.
// Restores the matching if the result is worse. Returns whether fewer edges are violated.
bool PercolationMatcher::rematch_region(Span<Pair> edges, std::size_t nearby_count,
                                        ApproximateAutomorphism& incumbent) {
  const std::vector<Vertex> saved_images = images_;
  std::vector<Vertex> region;
  for (const Pair edge : edges) region.insert(region.end(), {edge.from, Vertex{edge.to}});
  const std::size_t region_size = region.size() + nearby_count;
  for (std::size_t i = 0; i < region.size() && region.size() < region_size; ++i) {
    for (const AdjacencyEntry entry : graph_.get_neighbours(region[i])) {
      if (region.size() < region_size &&
          std::find(region.begin(), region.end(), entry.get_vertex()) == region.end()) {
        region.push_back(entry.get_vertex());
      }
    }
  }
  for (const Vertex vertex : region) unmatch_vertex(vertex);
  for (const Vertex vertex : region) enqueue_vertex(vertex);
  jitter_ = nearby_count > 0 ? options_.region_jitter : 0;
  run_percolation(/*allow_early_termination=*/false);
  ApproximateAutomorphism candidate = complete_permutation();
  if (candidate.violated_edges.size() <= incumbent.violated_edges.size() &&
      static_cast<double>(candidate.conserved_edge_count) >
          options_.min_conserved_share * static_cast<double>(incumbent.conserved_edge_count)) {
    const bool is_improved = candidate.violated_edges.size() < incumbent.violated_edges.size();
    incumbent = std::move(candidate);
    return is_improved;
  }
  for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
    if (images_[vertex] != saved_images[vertex]) unmatch_vertex(vertex);
  }
  for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
    if (images_[vertex] != saved_images[vertex]) assign_image(vertex, saved_images[vertex]);
  }
  return false;
}

// Returns whether both queues were emptied. A deferred vertex is matched once no vertex is pending,
// unless its margin has decreased.
bool PercolationMatcher::run_percolation(bool allow_early_termination) {
  while (!pending_queue_.empty() || !deferred_queue_.empty()) {
    if ((allow_early_termination && should_terminate_early()) || work_ > options_.work_limit ||
        problem_.runtime.is_stop_requested()) {
      return false;
    }
    const bool is_deferred = pending_queue_.empty();
    Vertex vertex = 0;
    if (is_deferred) {
      vertex = deferred_queue_.top().second;
      const bool is_stale = deferred_queue_.top().first != margins_[vertex];
      deferred_queue_.pop();
      if (is_stale) continue;
    } else {
      vertex = pending_queue_.top().second;
      pending_queue_.pop();
      is_pending_[vertex] = false;
    }
    if (images_[vertex] != kNoVertex) continue;
    const BestImage best = find_best_image(vertex);
    if (!is_deferred && mapped_neighbour_counts_[vertex] > 1) {
      ++(best.agreement_count > 1 ? closed_cycle_count_ : open_cycle_count_);
    }
    if (best.image == kNoVertex) continue;
    const double min_margin =
        is_deferred ? std::min(margins_[vertex], options_.min_margin) : options_.min_margin;
    if (best.margin >= min_margin) {
      agreement_count_ += best.agreement_count;
      conflict_count_ += mapped_neighbour_counts_[vertex] + image_neighbour_counts_[best.image] -
                         2 * best.agreement_count;
      match_pair(vertex, best.image);
    } else {
      margins_[vertex] = best.margin;
      deferred_queue_.emplace(best.margin, vertex);
    }
  }
  return true;
}

bool PercolationMatcher::should_terminate_early() const {
  const bool is_mismatched =
      open_cycle_count_ >
          options_.open_cycle_slack + options_.open_cycle_ratio * closed_cycle_count_ ||
      conflict_count_ > options_.conflict_slack + options_.conflict_ratio * agreement_count_ ||
      degree_difference_sum_ >
          options_.degree_difference_slack + degree_sum_ / options_.degree_difference_divisor;
  const double pass_work = compute_pass_work(graph_);
  const double vertex_work = pass_work / graph_.get_vertex_count() + options_.work_per_vertex;
  const double work_limit = options_.initial_work + options_.initial_pass_count * pass_work +
                            options_.evaluations_per_agreement * vertex_work * agreement_count_;
  return is_mismatched || work_ > work_limit;
}

// A witness of an image is a neighbour of `vertex` whose own image has the same relation to it.
PercolationMatcher::BestImage PercolationMatcher::find_best_image(Vertex vertex) {
  for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
    const Vertex neighbour_image = images_[entry.get_vertex()];
    if (neighbour_image == kNoVertex) continue;
    const Relation expected_relation = reverse_relation(entry.get_relation());
    work_ += graph_.get_degree(neighbour_image);
    for (const AdjacencyEntry image_entry : graph_.get_neighbours(neighbour_image)) {
      if (image_entry.get_relation() == expected_relation &&
          witness_counts_[image_entry.get_vertex()]++ == 0) {
        candidate_images_.push_back(image_entry.get_vertex());
      }
    }
  }
  work_ += graph_.get_degree(vertex) +
           options_.work_per_image * static_cast<double>(candidate_images_.size()) +
           options_.work_per_vertex;
  BestImage best;
  double best_log_odds = options_.min_log_odds;
  double second_log_odds = options_.min_log_odds;
  for (const Vertex image : candidate_images_) {
    const Vertex agreement_count = std::exchange(witness_counts_[image], 0);
    if (preimages_[image] != kNoVertex || !similarity_.is_same_type(vertex, image)) continue;
    const Vertex conflict_count =
        mapped_neighbour_counts_[vertex] + image_neighbour_counts_[image] - 2 * agreement_count;
    double log_odds =
        options_.agreement_weight * agreement_count - options_.conflict_weight * conflict_count;
    if (log_odds + similarity_.get_max_log_odds() <= second_log_odds) continue;
    log_odds += similarity_.compute_log_odds(vertex, image) + jitter_ * random_.sample_uniform();
    // Images in one orbit are equivalent, so they do not reduce each other's margin.
    if (best.image == kNoVertex || !similarity_.is_same_orbit(image, best.image)) {
      second_log_odds = std::max(second_log_odds, std::min(best_log_odds, log_odds));
    }
    if (log_odds > best_log_odds) {
      best_log_odds = log_odds;
      best.image = image;
      best.agreement_count = agreement_count;
    }
  }
  candidate_images_.clear();
  best.margin = best_log_odds - std::max(second_log_odds, options_.agreement_weight);
  return best;
}

void PercolationMatcher::match_pair(Vertex vertex, Vertex image) {
  assign_image(vertex, image);
  if (vertex == image) return;
  if (options_.is_involution) assign_image(image, vertex);
  degree_sum_ += graph_.get_degree(vertex) + graph_.get_degree(image);
  degree_difference_sum_ +=
      std::abs(static_cast<double>(graph_.get_degree(vertex)) - graph_.get_degree(image));
}

void PercolationMatcher::assign_image(Vertex vertex, Vertex image) {
  SCHENO_ASSERT(images_[vertex] == kNoVertex && preimages_[image] == kNoVertex);
  SCHENO_ASSERT(similarity_.is_same_type(vertex, image));
  images_[vertex] = image;
  preimages_[image] = vertex;
  work_ += graph_.get_degree(vertex) + graph_.get_degree(image);
  for (const AdjacencyEntry entry : graph_.get_neighbours(image)) {
    ++image_neighbour_counts_[entry.get_vertex()];
  }
  for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
    const Vertex neighbour = entry.get_vertex();
    ++mapped_neighbour_counts_[neighbour];
    // A fixed point enqueues no neighbour, so the work is limited to the permutation's support.
    if (vertex != image) enqueue_vertex(neighbour);
  }
}

void PercolationMatcher::enqueue_vertex(Vertex vertex) {
  if (images_[vertex] != kNoVertex || is_pending_[vertex]) return;
  is_pending_[vertex] = true;
  pending_queue_.emplace(mapped_neighbour_counts_[vertex], vertex);
}

void PercolationMatcher::unmatch_vertex(Vertex vertex) {
  const Vertex image = std::exchange(images_[vertex], kNoVertex);
  if (image == kNoVertex) return;
  preimages_[image] = kNoVertex;
  for (const AdjacencyEntry entry : graph_.get_neighbours(image)) {
    --image_neighbour_counts_[entry.get_vertex()];
  }
  for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
    --mapped_neighbour_counts_[entry.get_vertex()];
  }
  enqueue_vertex(vertex);
  if (options_.is_involution) unmatch_vertex(image);
}

// Closes each chain of the partial permutation into a cycle. A vertex in no chain is a fixed point.
ApproximateAutomorphism PercolationMatcher::complete_permutation() {
  SCHENO_ASSERT(has_consistent_counts());
  ApproximateAutomorphism permutation;
  permutation.images = images_;
  for (Vertex first = 0; first < graph_.get_vertex_count(); ++first) {
    if (preimages_[first] != kNoVertex) continue;
    Vertex last = first;
    while (images_[last] != kNoVertex) last = images_[last];
    permutation.images[last] = first;
  }
  for (const Pair edge : graph_.get_edges()) {
    const Pair image = graph_.normalise_pair(permutation.images[edge.from],
                                             permutation.images[edge.to], edge.layer);
    if (image == edge) continue;
    if (graph_.has_edge(image)) {
      ++permutation.conserved_edge_count;
    } else {
      permutation.violated_edges.push_back(edge);
    }
  }
  work_ += compute_pass_work(graph_);
  return permutation;
}

// Whether the incremental neighbour counts equal a recount.
bool PercolationMatcher::has_consistent_counts() const {
  for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
    Vertex mapped_count = 0;
    Vertex image_count = 0;
    for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
      mapped_count += images_[entry.get_vertex()] != kNoVertex ? 1 : 0;
      image_count += preimages_[entry.get_vertex()] != kNoVertex ? 1 : 0;
    }
    if (mapped_count != mapped_neighbour_counts_[vertex] ||
        image_count != image_neighbour_counts_[vertex]) {
      return false;
    }
  }
  return true;
}

}  // namespace scheno
