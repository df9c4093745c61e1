#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/runtime/random.h"
#include "core/search/repair/mutable_graph.h"

namespace scheno {

// A histogram of vertex pairs by path signature: a hash of the number of short paths between them,
// for each length and each sequence of directions. A symmetric graph has few signatures, all of
// them frequent, and a flip creates rare ones. Only one source's signatures are stored at a time.
// A path here is a non-backtracking walk that does not return to its source.
class PathHistogram {
 public:
  static constexpr unsigned kMaxPathLength = 8;

  // Counts paths of up to `path_length` edges, which is in 2..kMaxPathLength. `graph` is not
  // copied.
  PathHistogram(const MutableGraph& graph, unsigned path_length, RandomStream& random);

  // Estimates the frequency of each signature from the paths that start at `sources`.
  void recount_bins(Span<Vertex> sources);

  // Sets the source to which the next four functions refer.
  void count_paths_from(Vertex source);
  Span<Vertex> get_reached_vertices() const { return row_.vertices; }
  bool is_reached(Vertex vertex) const { return row_.distances[vertex] != 0; }
  // Over the reached vertices, in nats.
  double compute_total_surprisal() const;
  // The decrease in that total if the source's relation to `target` changes.
  double compute_gain(Vertex target, Relation old_relation, Relation new_relation);

  // The number of path extensions so far.
  double get_work() const { return static_cast<double>(work_); }

  // For assertions: a checksum of the signatures from `pair.from`, as compute_gain() predicts them
  // after the relation of `pair` changes. It sets the source, and counts no work.
  std::uint64_t compute_checksum(Pair pair, Relation old_relation, Relation new_relation);

 private:
  // A sparse accumulator. A vertex's signature is the sum of the weights of the paths to it.
  struct SparseRow {
    std::vector<std::uint64_t> signatures;
    // Zero for a vertex that is not reached.
    std::vector<std::uint8_t> distances;
    std::vector<Vertex> vertices;

    void clear();
    void add_path(Vertex target, std::uint64_t weight, unsigned length);
  };

  // Signatures may collide in a bin, which only adds error to the estimate.
  static constexpr unsigned kBinIndexBits = 13;
  static std::size_t get_bin(std::uint64_t signature) { return signature >> (64 - kBinIndexBits); }
  float get_surprisal(std::uint64_t signature) const { return surprisals_[get_bin(signature)]; }

  void extend_path(SparseRow& row, Vertex previous, Vertex vertex, std::uint64_t weight,
                   unsigned length);

  const MutableGraph& graph_;
  unsigned path_length_;
  // Random, indexed by position in the path and by relation. A path's weight is their product.
  std::array<std::array<std::uint64_t, kMutual + 1>, kMaxPathLength> weights_{};
  std::vector<float> surprisals_;
  Vertex source_ = 0;
  SparseRow row_;
  // The change to `row_` in the last compute_gain().
  SparseRow delta_row_;
  std::uint64_t work_ = 0;
};

}  // namespace scheno
