#include "core/graph/unobserved_pairs.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace scheno {

UnobservedPairs::UnobservedPairs(Vertex vertex_count, bool is_directed, std::vector<Pair> entries,
                                 Layer layer_count)
    : entries_(std::move(entries)), listed_pairs_(0, is_directed, {}) {
  if (is_empty()) return;
  whole_lines_.assign(vertex_count, 0);
  for (const Pair entry : entries_) {
    const Relation relation = listed_pairs_.get_edge_relation(entry.layer);
    if (entry.to == kEveryVertex) whole_lines_[entry.from] |= relation;
    if (entry.from == kEveryVertex) whole_lines_[entry.to] |= reverse_relation(relation);
  }
  std::vector<Pair> pairs;
  std::copy_if(entries_.begin(), entries_.end(), std::back_inserter(pairs),
               [&](Pair entry) { return !is_in_whole_line(entry); });
  listed_pairs_ = Graph(vertex_count, is_directed, pairs, layer_count);
}

std::size_t UnobservedPairs::count_contained(Span<Pair> pairs) const {
  if (is_empty()) return 0;
  return static_cast<std::size_t>(
      std::count_if(pairs.begin(), pairs.end(), [&](Pair pair) { return contains(pair); }));
}

}  // namespace scheno
