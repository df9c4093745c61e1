#include "core/models/multigraph.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/runtime/assertion.h"
#include "core/runtime/random.h"

namespace scheno {
namespace {

// The rounds of colour refinement that define hash_pattern().
constexpr int kPatternHashRoundCount = 5;

// Colour refinement with hashes as colours. OrderedPartition would change the substructures of the
// fullerene C180, and with sorted signatures SUBDUE takes 1.1 to 1.4 times the instructions.
class PatternRefiner {
 public:
  PatternRefiner(const Pattern& pattern, bool is_directed)
      : pattern_(pattern),
        in_arc_salt_(is_directed ? kGoldenGamma : 0),
        signatures_(pattern.get_vertex_count()) {
    for (const Label label : pattern.labels) colours_.push_back(mix_hash(label + kGoldenGamma));
  }

  std::vector<std::uint64_t>& get_colours() { return colours_; }

  // One round.
  void refine_colours() {
    for (Vertex vertex = 0; vertex < pattern_.get_vertex_count(); ++vertex) {
      signatures_[vertex] = colours_[vertex] * kGoldenGamma;
    }
    for (const Pair edge : pattern_.edges) {
      const std::uint64_t loop_salt = edge.from == edge.to ? 1 : 0;
      signatures_[edge.from] += colours_[edge.to] + loop_salt;
      signatures_[edge.to] += colours_[edge.from] ^ in_arc_salt_;
    }
    for (Vertex vertex = 0; vertex < pattern_.get_vertex_count(); ++vertex) {
      colours_[vertex] = mix_hash(signatures_[vertex]);
    }
  }

 private:
  const Pattern& pattern_;
  std::uint64_t in_arc_salt_;
  std::vector<std::uint64_t> colours_;
  std::vector<std::uint64_t> signatures_;
};

}  // namespace

Multigraph::Multigraph(const Pattern& pattern, bool is_directed)
    : is_directed_(is_directed),
      edge_count_(pattern.edges.size()),
      labels_(pattern.labels),
      offsets_(pattern.labels.size() + 1, 0) {
  std::vector<std::pair<Pair, bool>> half_edges;
  for (const Pair edge : pattern.edges) {
    SCHENO_ASSERT(std::max(edge.from, edge.to) < get_vertex_count());
    half_edges.emplace_back(edge, true);
    if (edge.from != edge.to) half_edges.emplace_back(Pair{edge.to, edge.from}, !is_directed);
  }
  std::sort(half_edges.begin(), half_edges.end());
  for (std::size_t i = 0; i < half_edges.size(); ++i) {
    const auto [pair, is_outgoing] = half_edges[i];
    if (i == 0 || pair != half_edges[i - 1].first) {
      multi_edges_.emplace_back(pair.to);
      ++offsets_[pair.from + 1];
    }
    ++(is_outgoing ? multi_edges_.back().out_count : multi_edges_.back().in_count);
  }
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
}

MultiEdge Multigraph::find_multi_edge(Vertex from, Vertex to) const {
  const Span<MultiEdge> edges = get_multi_edges(from);
  const MultiEdge* match = std::partition_point(
      edges.begin(), edges.end(), [to](const MultiEdge& edge) { return edge.neighbour < to; });
  return match != edges.end() && match->neighbour == to ? *match : MultiEdge(to);
}

std::uint64_t hash_pattern(const Pattern& pattern, bool is_directed) {
  PatternRefiner refiner(pattern, is_directed);
  for (int round = 0; round < kPatternHashRoundCount; ++round) refiner.refine_colours();
  const std::vector<std::uint64_t>& colours = refiner.get_colours();
  return std::accumulate(colours.begin(), colours.end(), std::uint64_t{0});
}

HeuristicCanonicalForm::HeuristicCanonicalForm(const Pattern& pattern, bool is_directed)
    : order(pattern.get_vertex_count()) {
  PatternRefiner refiner(pattern, is_directed);
  std::vector<std::uint64_t>& colours = refiner.get_colours();
  const auto has_same_colour = [&](Vertex a, Vertex b) { return colours[a] == colours[b]; };
  std::iota(order.begin(), order.end(), 0);
  std::size_t previous_duplicate_count = order.size();
  while (true) {
    refiner.refine_colours();
    std::sort(order.begin(), order.end(), [&](Vertex a, Vertex b) {
      return std::pair(colours[a], a) < std::pair(colours[b], b);
    });
    std::size_t duplicate_count = 0;
    for (std::size_t i = 1; i < order.size(); ++i) {
      duplicate_count += has_same_colour(order[i - 1], order[i]);
    }
    if (duplicate_count == 0) break;
    // If the colouring is stable, individualises a vertex of the first non-singleton class.
    if (duplicate_count == previous_duplicate_count) {
      ++colours[*std::adjacent_find(order.begin(), order.end(), has_same_colour)];
    }
    previous_duplicate_count = duplicate_count;
  }

  std::vector<Vertex> new_indices(order.size());
  for (Vertex index = 0; index < pattern.get_vertex_count(); ++index) {
    new_indices[order[index]] = index;
    renumbered.labels.push_back(pattern.labels[order[index]]);
  }
  for (const Pair edge : pattern.edges) {
    Pair new_edge{new_indices[edge.from], new_indices[edge.to]};
    if (!is_directed && new_edge.from > new_edge.to) new_edge = new_edge.reverse_direction();
    renumbered.edges.push_back(new_edge);
  }
  std::sort(renumbered.edges.begin(), renumbered.edges.end());
}

}  // namespace scheno
