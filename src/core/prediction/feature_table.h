#pragma once

#include <cstddef>
#include <vector>

namespace scheno {

// A row of features for each of some pairs, in row-major order.
class FeatureTable {
 public:
  FeatureTable(std::size_t row_count, std::size_t column_count)
      : row_count_(row_count), column_count_(column_count), values_(row_count * column_count, 0) {}

  std::size_t get_row_count() const { return row_count_; }
  std::size_t get_column_count() const { return column_count_; }
  float* get_row(std::size_t row) { return values_.data() + row * column_count_; }
  const float* get_row(std::size_t row) const { return values_.data() + row * column_count_; }

 private:
  std::size_t row_count_;
  std::size_t column_count_;
  std::vector<float> values_;
};

}  // namespace scheno
