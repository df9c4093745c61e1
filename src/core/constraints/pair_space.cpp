#include "core/constraints/pair_space.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {

PairSpace::PairSpace(Vertex vertex_count, bool is_directed, std::vector<std::uint8_t> sides,
                     Span<Pair> edges)
    : vertex_count_(vertex_count), is_directed_(is_directed), sides_(std::move(sides)) {
  if (sides_.empty()) return;
  is_source_side_.fill(!is_directed);
  for (const Pair edge : edges) {
    if (edge.from != edge.to) is_source_side_[sides_[edge.from]] = true;
  }
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    std::vector<Vertex>& members = side_members_[sides_[vertex]];
    member_indices_.push_back(static_cast<Vertex>(members.size()));
    members.push_back(vertex);
  }
}

std::uint64_t PairSpace::get_pair_count() const {
  if (sides_.empty()) return count_pairs(vertex_count_, is_directed_);
  if (!is_directed_) return count_crossing_pairs();
  return count_crossing_pairs() * ((is_source_side_[0] ? 1U : 0U) + (is_source_side_[1] ? 1U : 0U));
}

// Crossing pairs are in row-major order with side 0 in the rows, and the arcs from side 0 come
// first. Other arcs are in lexicographic order, and other edges in colexicographic order.
std::uint64_t PairSpace::rank_pair(Pair pair) const {
  SCHENO_ASSERT(pair.from != pair.to && contains(pair));
  if (!sides_.empty()) {
    const bool is_reversed = sides_[pair.from] == 1;
    if (is_reversed) pair = pair.reverse_direction();
    const std::uint64_t offset =
        is_reversed && is_directed_ && is_source_side_[0] ? count_crossing_pairs() : 0;
    return offset + std::uint64_t{member_indices_[pair.from]} * side_members_[1].size() +
           member_indices_[pair.to];
  }
  if (is_directed_) {
    return std::uint64_t{pair.from} * (vertex_count_ - 1) + pair.to - (pair.to > pair.from ? 1 : 0);
  }
  return count_pairs(std::max<Vertex>(pair.from, pair.to), false) +
         std::min<Vertex>(pair.from, pair.to);
}

Pair PairSpace::unrank_pair(std::uint64_t rank) const {
  SCHENO_ASSERT(rank < get_pair_count());
  if (!sides_.empty()) {
    const std::uint64_t index = rank % count_crossing_pairs();
    const Vertex row = side_members_[0][index / side_members_[1].size()];
    const Vertex column = side_members_[1][index % side_members_[1].size()];
    return index == rank && is_source_side_[0] ? Pair{row, column} : Pair{column, row};
  }
  if (is_directed_) {
    const auto from = static_cast<Vertex>(rank / (vertex_count_ - 1));
    const auto to = static_cast<Vertex>(rank % (vertex_count_ - 1));
    return {from, to + (to >= from ? 1 : 0)};
  }
  // The square root gives an upper bound on `to`.
  auto to = static_cast<Vertex>(std::sqrt(2 * static_cast<double>(rank))) + 2;
  while (count_pairs(to, false) > rank) --to;
  return {static_cast<Vertex>(rank - count_pairs(to, false)), to};
}

}  // namespace scheno
