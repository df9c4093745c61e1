#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/kernels/collection.h"
#include "core/runtime/runtime.h"

namespace scheno {

// GraphHopper's M(v)[i, j], the number of paths of j vertices that have v at position i, summed
// over each group of vertices. Entries are in order of j, so a shorter table is a prefix of a
// longer one and their inner product needs no padding.
//
// In an undirected graph, positions i and j + 1 - i have equal counts. Its tables hold the first
// half of each path, and give half of the inner product: the middle position is stored as two
// halves, since 2 (x / 2)(y / 2) = xy / 2.
struct PathTables {
  std::vector<std::vector<double>> tables;
  int exponent = 0;  // The counts are the entries times 2^exponent, and can overflow a double.
};

// `group_indices` has the zero-based group of each vertex. Returns nullopt if the tables or a
// workspace would have more than `max_entry_count` entries.
std::optional<PathTables> compute_path_tables(const LabelledGraph& graph,
                                              const std::vector<Vertex>& group_indices,
                                              std::size_t gap, std::size_t max_entry_count,
                                              const Runtime& runtime);

}  // namespace scheno
