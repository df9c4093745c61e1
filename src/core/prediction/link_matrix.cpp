#include "core/prediction/link_matrix.h"

#include <numeric>

namespace scheno {

LinkMatrix::Lists::Lists(const LinkMatrix& matrix, const Graph& graph, End end) {
  for (Vertex vertex = 0; vertex < matrix.get_vertex_count(); ++vertex) {
    if (vertex < graph.get_vertex_count() && matrix.is_line_observed(end, vertex)) {
      for (const AdjacencyEntry entry : graph.get_neighbours(vertex)) {
        if ((entry.get_relation() & (end == 0 ? kOut : kIn)) != 0)
          entries_.push_back(entry.get_vertex());
      }
    }
    offsets_.push_back(entries_.size());
  }
}

LinkMatrix::LinkMatrix(const ObservedGraph& graph) : graph_(graph), pair_space_(graph) {
  for (const Pair edge : graph.get_edges()) {
    for (End end = 0; end < 2; ++end)
      has_lines_[end][graph.get_side(get_endpoint(orient_pair(edge), end))] = true;
  }
  for (Vertex vertex = 0; vertex < get_vertex_count(); ++vertex) {
    ++side_sizes_[graph.get_side(vertex)];
    for (End end = 0; end < 2; ++end)
      observed_line_counts_[end][graph.get_side(vertex)] += is_line_observed(end, vertex) ? 1 : 0;
  }
  for (End end = 0; end < 2; ++end) {
    partners_[end] = Lists(*this, graph, end);
    unobserved_partners_[end] = Lists(*this, graph.get_unobserved().get_listed_pairs(), end);
  }
  for (Vertex vertex = 0; vertex < get_vertex_count(); ++vertex)
    observed_pair_count_ += count_observed_pairs(0, vertex) / (is_symmetric() ? 2 : 1);
}

double LinkMatrix::count_line_pairs(Vertex vertex) const {
  return side_sizes_[get_partner_side(vertex)] - (graph_.get_sides().empty() ? 1 : 0);
}

double LinkMatrix::count_observed_pairs(End end, Vertex vertex) const {
  if (!is_line_observed(end, vertex)) return 0;
  const bool has_diagonal = graph_.get_sides().empty() && is_line_observed(1 - end, vertex);
  return observed_line_counts_[1 - end][get_partner_side(vertex)] - (has_diagonal ? 1 : 0) -
         static_cast<double>(get_unobserved_partners(end, vertex).size());
}

PairGroups::PairGroups(Span<Pair> pairs, End end, Vertex vertex_count)
    : offsets_(std::size_t{vertex_count} + 2, 0), rows_(pairs.size()) {
  for (const Pair pair : pairs) ++offsets_[get_endpoint(pair, end) + 2];
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  for (std::uint32_t row = 0; row < pairs.size(); ++row)
    rows_[offsets_[get_endpoint(pairs[row], end) + 1]++] = row;
}

}  // namespace scheno
