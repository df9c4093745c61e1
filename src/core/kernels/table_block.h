#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/kernels/lanes.h"
#include "core/runtime/runtime.h"

namespace scheno {

// One term of a graph in the GraphHopper sum. Two terms with the same `key` contribute the inner
// product of their tables, times the Gaussian kernel of their `features` if they have any.
struct HopperTerm {
  std::uint64_t key = 0;
  std::vector<double> table;
  const double* features = nullptr;
};

// The terms of consecutive graphs, packed for a blocked matrix product. Tables differ in length and
// match by key; BLAS would need them padded to the longest and split by key.
class TableBlock {
 public:
  // `graph_terms` points to `graph_count` vectors. Each term has `feature_count` features, or none.
  TableBlock(const std::vector<HopperTerm>* graph_terms, std::size_t graph_count,
             std::size_t feature_count);

  std::size_t get_graph_count() const { return graph_count_; }

  // The column-major matrix of kernels between this block's graphs (rows) and those of `columns`.
  std::vector<double> compute_kernels(const TableBlock& columns, const Runtime& runtime) const;

 private:
  // Up to kLaneCount terms of one key and of similar length, with their values interleaved.
  struct Panel {
    std::uint64_t key = 0;
    std::size_t term_count = 0;
    std::array<std::size_t, kLaneCount> graph_indices{};
    std::vector<double> tables;
    std::vector<double> features;
  };

  void add_products(const Panel& rows, const Panel& columns, std::vector<double>& kernels) const;

  std::size_t graph_count_;
  std::size_t feature_count_;
  std::vector<Panel> panels_;  // Sorted by key.
};

}  // namespace scheno
