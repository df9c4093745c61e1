#include "core/symmetry/stabiliser_counter.h"

#include "core/graph/log2_factorial.h"
#include "core/runtime/random.h"
#include "core/symmetry/flip_marks.h"

namespace scheno {

StabiliserCounter::StabiliserCounter(const Graph& graph, const GroupFactorisation& factorisation,
                                     AutomorphismCounter& counter,
                                     const StabiliserCounterOptions& options)
    : graph_(graph),
      factorisation_(factorisation),
      counter_(counter),
      options_(options),
      cache_(std::size_t{1} << options.log2_cache_size),
      added_vertex_counts_(factorisation.factors.size(), 0),
      subgraph_indices_(graph.get_vertex_count(), kNoVertex) {}

// By the orbit-stabiliser theorem.
double StabiliserCounter::compute_log2_order(Span<Pair> noise) {
  const std::vector<Vertex>& factor_indices = factorisation_.factor_indices;
  movable_flips_.resize(noise.size());
  std::size_t movable_count = 0;
  for (const Pair flip : noise) {
    const std::uint64_t is_movable =
        (factor_indices[flip.from] & factor_indices[flip.to]) != kNoVertex ? 1 : 0;
    movable_flips_[movable_count] = flip;
    movable_count += is_movable;
  }
  movable_flips_.resize(movable_count);
  if (movable_count > options_.max_cached_flip_count)
    return factorisation_.log2_order - compute_log2_orbit_size();
  std::uint64_t hash = 0;
  for (const Pair flip : movable_flips_) hash += mix_hash(flip.get_key());
  CacheEntry& cache_entry = cache_[hash & (cache_.size() - 1)];
  if (cache_entry.flips != movable_flips_) {
    cache_entry.log2_orbit_size = compute_log2_orbit_size();
    cache_entry.flips = movable_flips_;
  }
  return factorisation_.log2_order - cache_entry.log2_orbit_size;
}

// Returns the index of `vertex` in the subgraph, and adds it if it is absent.
Vertex StabiliserCounter::add_vertex(Vertex vertex) {
  if (subgraph_indices_[vertex] != kNoVertex) return subgraph_indices_[vertex];
  subgraph_indices_[vertex] = static_cast<Vertex>(subgraph_vertices_.size());
  subgraph_vertices_.push_back(vertex);
  const Vertex factor_index = factorisation_.factor_indices[vertex];
  if (factor_index != kNoVertex && added_vertex_counts_[factor_index]++ == 0)
    touched_factors_.push_back(factor_index);
  return subgraph_indices_[vertex];
}

// The orbit is that of the set `movable_flips_`. The subgraph has the touched factors' edges and
// the flips.
double StabiliserCounter::compute_log2_orbit_size() {
  subgraph_vertices_.clear();
  touched_factors_.clear();
  subgraph_edges_.clear();
  for (const Pair flip : movable_flips_) {
    add_vertex(flip.from);
    add_vertex(flip.to);
  }
  double log2_touched_order = 0;
  for (const Vertex factor_index : touched_factors_) {
    const GroupFactorisation::Factor& factor = factorisation_.factors[factor_index];
    for (const LabelledEdge edge : factor.edges)
      subgraph_edges_.push_back({add_vertex(edge.from), add_vertex(edge.to), edge.relation});
    // Only a twin class has vertices outside the subgraph, and these remain twins.
    log2_touched_order +=
        factor.log2_order -
        compute_log2_factorial(factor.vertices.size() - added_vertex_counts_[factor_index]);
    added_vertex_counts_[factor_index] = 0;
  }
  subgraph_.colours.clear();
  for (const Vertex vertex : subgraph_vertices_)
    subgraph_.colours.push_back(factorisation_.orbit_representatives[vertex]);
  assign_with_flips(
      graph_, movable_flips_, [&](Vertex vertex) { return subgraph_indices_[vertex]; },
      subgraph_edges_, subgraph_);
  for (const Vertex vertex : subgraph_vertices_) subgraph_indices_[vertex] = kNoVertex;
  return log2_touched_order - counter_.compute_log2_order(subgraph_);
}

}  // namespace scheno
