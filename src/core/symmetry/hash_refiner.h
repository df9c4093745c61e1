#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/graph/flipped_graph.h"
#include "core/symmetry/coloured_graph.h"

namespace scheno {

// These trade hash rounds against exact refinement. The defaults are empirical; bench/scorer.R
// measures their effect.
struct HashRefinerOptions {
  // If the bound exceeds this multiple of `min_log2_order`, most cells will split, so one round
  // precedes the first twin test.
  double twin_deferral_ratio = 2;
  // Rounds continue while each leaves at most this share of the active vertices active.
  double max_active_share = 0.875;
  // The number of passes over the BFS layers, in alternating directions.
  int layer_pass_count = 3;
  // The minimum number of hash table slots for each vertex.
  std::size_t slots_per_vertex = 4;
  // A bit filter precedes the hash table if the last graph had less than this share of active
  // vertices.
  double max_filtered_share = 0.2;
  std::size_t filter_bits_per_vertex = 16;
  // log2 of the minimum number of slots.
  unsigned min_log2_slot_count = 6;
};

// Incremental colour refinement on hashes, the first stage in counting the automorphisms of a
// flipped graph. Each vertex has a hash of its neighbourhood, updated from that in the base graph,
// and equal hashes form a cell. Hashes are invariant under automorphisms, so a singleton cell is a
// fixed vertex, and a collision only enlarges the residual graph. A vertex is active until its cell
// is known to be a singleton or a twin class.
// With OrderedPartition alone, a score takes 2.4 to 22 times the instructions.
class HashRefiner {
 public:
  // `graph` must have no flips yet.
  HashRefiner(FlippedGraph& graph, Span<Vertex> types, const HashRefinerOptions& options = {});

  // Starts from the graph's current flips. Returns an upper bound on log2 of its group order.
  double initialise_cells();

  // Deactivates twin classes and splits the other cells, until progress stalls or the bound is
  // below `min_log2_order`. Returns the new bound.
  double refine_cells(double min_log2_order);

  // If refine_cells() returned at least `min_log2_order`, the group order is
  // 2^get_log2_twin_order() times that of the residual graph.
  double get_log2_twin_order() const { return log2_twin_order_; }
  bool has_residual_graph() const { return !active_vertices_.empty(); }
  // Returns log2 of the factor by which the group is larger than that of `residual_graph`. With
  // `flips`, the group is their stabiliser, and initialise_cells() must be the next call.
  double write_residual_graph(ColouredGraph& residual_graph, Span<Pair> flips = {});

 private:
  std::uint64_t compute_degree_hash(Vertex vertex) const;
  Span<Vertex> filter_singletons();
  double partition_by_hash(Span<Vertex> vertices);
  void deactivate_twin_classes();
  void rehash_vertices(Span<Vertex> vertices);
  bool find_bfs_layers();
  void rehash_bfs_layers();

  FlippedGraph& graph_;
  Span<Vertex> types_;
  HashRefinerOptions options_;
  std::vector<std::uint64_t> base_degree_hashes_;
  std::vector<std::uint64_t> base_hashes_;
  // The degree hashes of the touched vertices in initialise_cells(), and the next hashes in
  // rehash_vertices().
  std::vector<std::uint64_t> hash_buffer_;
  std::vector<std::uint64_t> hashes_;
  std::vector<Vertex> all_vertices_;
  std::vector<Vertex> hash_table_;
  bool has_few_active_vertices_ = false;
  // The bits that at least one hash selects, and those that two do.
  std::vector<std::array<std::uint64_t, 2>> filter_;
  std::vector<Vertex> filtered_vertices_;
  // The first vertex of each vertex's cell.
  std::vector<Vertex> representatives_;
  // A cell's size at the index of its representative, and 0 at its other members.
  std::vector<Vertex> cell_sizes_;
  std::vector<Vertex> active_vertices_;
  std::vector<Vertex> non_representatives_;
  std::vector<Vertex> bfs_queue_;
  std::vector<Vertex> is_unvisited_;
  std::vector<Span<Vertex>> bfs_layers_;
  std::vector<Vertex> residual_indices_;
  std::vector<LabelledEdge> residual_edges_;
  double log2_twin_order_ = 0;
  double log2_active_bound_ = 0;
};

}  // namespace scheno
