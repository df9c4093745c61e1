#include "core/prediction/candidate_pairs.h"

#include <algorithm>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// Accumulates the candidate pairs of one thread.
class PairProposer {
 public:
  void propose_pairs(const Graph& graph, const NearestNeighbourIndex& index, Vertex vertex,
                     Relation direction, const CandidatePairOptions& options) {
    vote_totals_.resize(graph.get_vertex_count());
    for (const NearestNeighbour& nearest : index.get_nearest_neighbours(vertex, direction)) {
      if (graph.get_degree(nearest.vertex) / options.max_degree_ratio > graph.get_degree(vertex))
        continue;
      const float weight = nearest.compute_total_weight();
      // A weight of 0 would put a vertex into `partners_` twice.
      SCHENO_ASSERT(weight > 0);
      for (const AdjacencyEntry entry : graph.get_neighbours(nearest.vertex)) {
        if ((entry.get_relation() & direction) == 0) continue;
        if (vote_totals_[entry.get_vertex()] == 0) partners_.push_back(entry.get_vertex());
        vote_totals_[entry.get_vertex()] += weight;
      }
    }
    // Excludes the self-loop and the observed edges.
    vote_totals_[vertex] = 0;
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex)) {
      if ((entry.get_relation() & direction) != 0) vote_totals_[entry.get_vertex()] = 0;
    }
    const std::size_t max_pair_count =
        options.base_pair_count +
        index.get_degree(vertex, direction) / options.edges_per_extra_pair;
    const std::size_t pair_count = std::min(max_pair_count, partners_.size());
    const auto has_higher_total = [&](Vertex a, Vertex b) {
      return vote_totals_[a] != vote_totals_[b] ? vote_totals_[a] > vote_totals_[b] : a < b;
    };
    std::nth_element(partners_.begin(), partners_.begin() + static_cast<std::ptrdiff_t>(pair_count),
                     partners_.end(), has_higher_total);
    for (std::size_t i = 0; i < pair_count; ++i) {
      const Vertex partner = partners_[i];
      if (vote_totals_[partner] == 0) continue;
      pairs_.push_back(direction == kOut ? graph.normalise_pair(vertex, partner)
                                         : Pair{partner, vertex});
      SCHENO_ASSERT(partner != vertex && !graph.has_edge(pairs_.back()));
    }
    for (const Vertex partner : partners_) vote_totals_[partner] = 0;
    partners_.clear();
  }

  const std::vector<Pair>& get_pairs() const { return pairs_; }

 private:
  // Indexed by vertex, and zero between calls.
  std::vector<float> vote_totals_;
  // The vertices that received a vote in the current call.
  std::vector<Vertex> partners_;
  std::vector<Pair> pairs_;
};

}  // namespace

std::vector<Pair> propose_absent_pairs(const Graph& graph, const NearestNeighbourIndex& index,
                                       Runtime& runtime, const CandidatePairOptions& options) {
  std::vector<PairProposer> proposers(static_cast<std::size_t>(runtime.get_thread_count()));
  runtime.parallel_for(graph.get_vertex_count(), [&](std::size_t vertex, int worker_index) {
    runtime.throw_if_aborted();
    for (const Relation direction : {kOut, kIn}) {
      if (direction == kIn && !graph.is_directed()) break;
      proposers[static_cast<std::size_t>(worker_index)].propose_pairs(
          graph, index, static_cast<Vertex>(vertex), direction, options);
    }
  });
  std::vector<Pair> pairs;
  for (const PairProposer& proposer : proposers) {
    pairs.insert(pairs.end(), proposer.get_pairs().begin(), proposer.get_pairs().end());
  }
  std::sort(pairs.begin(), pairs.end());
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return pairs;
}

}  // namespace scheno
