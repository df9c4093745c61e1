#pragma once

#include <cstddef>
#include <vector>

#include "core/kernels/collection.h"
#include "core/runtime/runtime.h"

namespace scheno {

// A view of the Gram matrix of `collection` in the caller's column-major `values`.
class GramMatrix {
 public:
  GramMatrix(const GraphCollection& collection, double* values)
      : collection_(collection), values_(values) {}

  // Entry r is for the graph at get_row_offset() + r. In a square matrix the caller fills only the
  // upper triangle, r <= `column`; the two functions below copy it to the lower one.
  double* get_column(std::size_t column) const {
    return values_ + column * collection_.get_row_count();
  }

  // Multiplies each entry by the `factors` of its two graphs.
  void scale_entries(const std::vector<double>& factors, Runtime& runtime) const;

  // Divides k(G, H) by sqrt(k(G, G) k(H, H)). 0 / 0 becomes 0.
  void normalise_entries(const std::vector<double>& self_kernels, Runtime& runtime) const;

 private:
  void scale_and_clamp_entries(const std::vector<double>& factors, double bound,
                               Runtime& runtime) const;

  const GraphCollection& collection_;
  double* values_;
};

}  // namespace scheno
