#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/graph/observed_graph.h"

namespace scheno {

// The twin classes of the observed graph, and a sketch of each vertex's neighbourhood.
class TwinIndex {
 public:
  explicit TwinIndex(const ObservedGraph& graph);

  // The smallest member of the twin class of `vertex`.
  Vertex get_representative(Vertex vertex) const { return representatives_[vertex]; }
  const std::vector<Vertex>& get_representatives() const { return representatives_; }
  // Includes `vertex`.
  Span<Vertex> get_twins(Vertex vertex) const {
    const Vertex representative = get_representative(vertex);
    return {vertices_by_class_.data() + offsets_[representative],
            vertices_by_class_.data() + offsets_[representative + 1]};
  }

  // In a directed graph, the in-degree plus the out-degree.
  std::uint32_t get_total_degree(Vertex vertex) const { return sketches_[vertex].total_degree; }

  // Whether its own row or column is unobserved, or a listed pair in them.
  bool has_unobserved_pairs(Vertex vertex) const { return sketches_[vertex].has_unobserved_pairs; }

  // A lower bound on the Hamming distance between the neighbourhoods of `a` and `b`. It takes
  // constant time, as the annealer needs one for every proposal.
  // The exact distance costs the search 1.5 to 2.6 times the instructions (little_rock, polblogs).
  std::uint32_t bound_hamming_distance(Vertex a, Vertex b) const;

 private:
  // An odd sketch: each edge toggles one hashed bit.
  struct Sketch {
    std::array<std::uint64_t, 3> bits{};
    std::uint32_t total_degree = 0;
    bool has_unobserved_pairs = false;
  };

  std::vector<Vertex> representatives_;
  std::vector<Vertex> offsets_;
  std::vector<Vertex> vertices_by_class_;
  std::vector<Sketch> sketches_;
};

inline std::uint32_t TwinIndex::bound_hamming_distance(Vertex a, Vertex b) const {
  const Sketch& first = sketches_[a];
  const Sketch& second = sketches_[b];
  // A SWAR population count, as the instruction is not in the x86-64 baseline. A nibble holds the
  // sum of three counts.
  std::uint64_t nibble_counts = 0;
  for (std::size_t i = 0; i < first.bits.size(); ++i) {
    std::uint64_t bits = first.bits[i] ^ second.bits[i];
    bits -= bits >> 1U & 0x5555555555555555ULL;
    nibble_counts += (bits & 0x3333333333333333ULL) + (bits >> 2U & 0x3333333333333333ULL);
  }
  const std::uint64_t byte_counts =
      (nibble_counts & 0x0f0f0f0f0f0f0f0fULL) + (nibble_counts >> 4U & 0x0f0f0f0f0f0f0f0fULL);
  const auto differing_bit_count =
      static_cast<std::uint32_t>(byte_counts * 0x0101010101010101ULL >> 56U);
  return std::max(differing_bit_count, std::max(first.total_degree, second.total_degree) -
                                           std::min(first.total_degree, second.total_degree));
}

}  // namespace scheno
