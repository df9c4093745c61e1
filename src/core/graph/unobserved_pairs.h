#pragma once

#include <cstdint>
#include <vector>

#include "core/graph/graph.h"

namespace scheno {

// The pairs of which it is unknown whether they are edges: whole rows and columns of each layer's
// adjacency matrix, and a list of other pairs.
class UnobservedPairs {
 public:
  // As one endpoint of an entry, it stands for a whole row or column.
  static constexpr Vertex kEveryVertex = Pair::kMaxVertex;

  // `entries` may overlap.
  UnobservedPairs(Vertex vertex_count, bool is_directed, std::vector<Pair> entries,
                  Layer layer_count = 1);

  bool is_empty() const { return entries_.empty(); }
  const std::vector<Pair>& get_entries() const { return entries_; }

  // `pair` may be an entry.
  bool contains(Pair pair) const {
    if (is_empty()) return false;
    return is_in_whole_line(pair) ||
           (pair.from != kEveryVertex && pair.to != kEveryVertex && listed_pairs_.has_edge(pair));
  }

  // Has kOut in the layers in which the row of `vertex` is unobserved, and kIn for its column.
  Relation get_whole_lines(Vertex vertex) const {
    return vertex < whole_lines_.size() ? whole_lines_[vertex] : 0;
  }
  // The pairs outside the whole rows and columns. It has no vertices if is_empty().
  const Graph& get_listed_pairs() const { return listed_pairs_; }

  // How many of `pairs` it contains.
  std::size_t count_contained(Span<Pair> pairs) const;

 private:
  bool is_in_whole_line(Pair pair) const {
    const Relation lines = (get_whole_lines(pair.from) | get_whole_lines(pair.to) >> 1U);
    return (lines >> 2 * pair.layer & 1U) != 0;
  }

  std::vector<Pair> entries_;
  std::vector<Relation> whole_lines_;
  Graph listed_pairs_;
};

// The size of a set of vertices in a one-layer graph, without the unobserved rows and columns.
struct ObservedSize {
  ObservedSize() = default;
  // Of one vertex with these UnobservedPairs::get_whole_lines().
  explicit ObservedSize(Relation whole_lines)
      : row_count((whole_lines & kOut) == 0 ? 1 : 0),
        column_count((whole_lines & kIn) == 0 ? 1 : 0),
        diagonal_count(whole_lines == 0 ? 1 : 0) {}

  // Of vertices whose rows and columns are all observed.
  static ObservedSize make_whole(std::int64_t vertex_count) {
    ObservedSize size;
    size.row_count = size.column_count = size.diagonal_count = vertex_count;
    return size;
  }

  std::int64_t row_count = 0;
  std::int64_t column_count = 0;
  // The vertices with both an observed row and an observed column.
  std::int64_t diagonal_count = 0;

  ObservedSize add_size(ObservedSize other, std::int64_t sign = 1) const {
    ObservedSize sum = *this;
    sum.row_count += sign * other.row_count;
    sum.column_count += sign * other.column_count;
    sum.diagonal_count += sign * other.diagonal_count;
    return sum;
  }

  // The ordered pairs to a disjoint set, for `direction` 0, or from it.
  std::int64_t count_pairs_with(ObservedSize other, std::size_t direction) const {
    return direction == 0 ? row_count * other.column_count : column_count * other.row_count;
  }
  std::int64_t count_inner_pairs() const { return row_count * column_count - diagonal_count; }
};

}  // namespace scheno
