#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/constraints/pair_space.h"

namespace scheno {

// 0 for the `from` endpoint of a pair, and 1 for `to`.
using End = std::size_t;

inline Vertex get_endpoint(Pair pair, End end) { return end == 0 ? pair.from : pair.to; }
inline Pair make_pair_at(End end, Vertex vertex, Vertex partner) {
  return end == 0 ? Pair{vertex, partner} : Pair{partner, vertex};
}

enum class PairStatus : std::uint8_t { kAbsent, kLink, kUnobserved };

inline PairStatus get_pair_status(const ObservedGraph& graph, Pair pair) {
  return graph.has_edge(pair)                    ? PairStatus::kLink
         : graph.get_unobserved().contains(pair) ? PairStatus::kUnobserved
                                                 : PairStatus::kAbsent;
}

// One layer as a sparse matrix. The line of a vertex is its row at end 0, and its column at end 1.
// An undirected bipartite graph has side 0 in the rows.
class LinkMatrix {
 public:
  explicit LinkMatrix(const ObservedGraph& graph);

  const ObservedGraph& get_graph() const { return graph_; }
  const PairSpace& get_pair_space() const { return pair_space_; }
  Vertex get_vertex_count() const { return graph_.get_vertex_count(); }
  bool is_symmetric() const { return !graph_.is_directed() && graph_.get_sides().empty(); }

  std::size_t get_partner_side(Vertex vertex) const {
    return graph_.get_sides().empty() ? 0 : 1 - graph_.get_side(vertex);
  }

  // The form of `pair` that the other functions expect. In these two, an endpoint may be a new
  // vertex, which is numbered after those of the graph.
  Pair orient_pair(Pair pair) const {
    if (graph_.is_directed()) return pair;
    const bool is_oriented = is_symmetric() ? pair.from < pair.to : get_from_side(pair) == 0;
    return is_oriented ? pair : pair.reverse_direction();
  }
  bool is_admissible(Pair pair) const {
    return std::max(pair.from, Vertex{pair.to}) < get_vertex_count()
               ? pair_space_.contains(pair)
               : has_lines_[0][get_from_side(pair)];
  }

  PairStatus get_status(Pair pair) const { return get_pair_status(graph_, pair); }

  // The links of a line, sorted.
  Span<Vertex> get_partners(End end, Vertex vertex) const { return partners_[end].get(vertex); }
  // Its unobserved pairs outside whole lines.
  Span<Vertex> get_unobserved_partners(End end, Vertex vertex) const {
    return unobserved_partners_[end].get(vertex);
  }
  // False also if the sides of a bipartite graph leave the line no pair.
  bool is_line_observed(End end, Vertex vertex) const {
    return has_lines_[end][graph_.get_side(vertex)] &&
           (graph_.get_unobserved().get_whole_lines(vertex) & (end == 0 ? kOut : kIn)) == 0;
  }
  // The admissible pairs of a line, and the observed ones among them.
  double count_line_pairs(Vertex vertex) const;
  double count_observed_pairs(End end, Vertex vertex) const;
  // In all lines.
  double get_observed_pair_count() const { return observed_pair_count_; }

 private:
  class Lists {
   public:
    Lists() = default;
    Lists(const LinkMatrix& matrix, const Graph& graph, End end);
    Span<Vertex> get(Vertex vertex) const {
      return {entries_.data() + offsets_[vertex], entries_.data() + offsets_[vertex + 1]};
    }

   private:
    std::vector<std::size_t> offsets_{0};
    std::vector<Vertex> entries_;
  };

  // A new vertex is on the side opposite to its partner's.
  std::size_t get_from_side(Pair pair) const {
    return pair.from < get_vertex_count() ? graph_.get_side(pair.from) : get_partner_side(pair.to);
  }

  const ObservedGraph& graph_;
  PairSpace pair_space_;
  // Indexed by end and side.
  std::array<std::array<bool, 2>, 2> has_lines_{};
  std::array<std::array<double, 2>, 2> observed_line_counts_{};
  std::array<double, 2> side_sizes_{};
  double observed_pair_count_ = 0;
  std::array<Lists, 2> partners_;
  std::array<Lists, 2> unobserved_partners_;
};

// The indices of some pairs, grouped by one endpoint.
class PairGroups {
 public:
  PairGroups(Span<Pair> pairs, End end, Vertex vertex_count);

  Span<std::uint32_t> get_rows(Vertex vertex) const {
    return {rows_.data() + offsets_[vertex], rows_.data() + offsets_[vertex + 1]};
  }

 private:
  std::vector<std::uint32_t> offsets_;
  std::vector<std::uint32_t> rows_;
};

}  // namespace scheno
