#pragma once

#include <cstdint>
#include <vector>

#include "core/symmetry/group_factorisation.h"

namespace scheno {

struct StabiliserCounterOptions {
  // log2 of the number of entries in the direct-mapped cache.
  unsigned log2_cache_size = 12;
  // A set of more flips bypasses the cache, which bounds the cache's memory.
  std::size_t max_cached_flip_count = 256;
};

// Counts the setwise stabiliser of a set of flips in a graph's automorphism group: the
// automorphisms that the graph and its schema share. It recounts only the factors that contain an
// endpoint of a flip.
class StabiliserCounter {
 public:
  StabiliserCounter(const Graph& graph, const GroupFactorisation& factorisation,
                    AutomorphismCounter& counter, const StabiliserCounterOptions& options = {});

  double compute_log2_order(Span<Pair> noise);

 private:
  struct CacheEntry {
    std::vector<Pair> flips;
    double log2_orbit_size = 0;
  };

  double compute_log2_orbit_size();
  Vertex add_vertex(Vertex vertex);

  const Graph& graph_;
  const GroupFactorisation& factorisation_;
  AutomorphismCounter& counter_;
  StabiliserCounterOptions options_;
  // Keyed by `movable_flips_`, since a search's candidates differ mostly in the other flips.
  std::vector<CacheEntry> cache_;
  // The flips with an endpoint that some automorphism moves.
  std::vector<Pair> movable_flips_;
  std::vector<Vertex> touched_factors_;
  // For each factor, the number of its vertices in `subgraph_vertices_`.
  std::vector<Vertex> added_vertex_counts_;
  std::vector<Vertex> subgraph_vertices_;
  std::vector<Vertex> subgraph_indices_;
  std::vector<LabelledEdge> subgraph_edges_;
  ColouredGraph subgraph_;
};

}  // namespace scheno
