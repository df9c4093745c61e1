#include "core/search/repair/path_histogram.h"

#include <algorithm>
#include <cmath>

#include "core/runtime/assertion.h"

namespace scheno {

void PathHistogram::SparseRow::clear() {
  for (const Vertex vertex : vertices) signatures[vertex] = distances[vertex] = 0;
  vertices.clear();
}

inline void PathHistogram::SparseRow::add_path(Vertex target, std::uint64_t weight,
                                               unsigned length) {
  if (distances[target] == 0) vertices.push_back(target);
  if (distances[target] == 0 || length < distances[target]) {
    distances[target] = static_cast<std::uint8_t>(length);
  }
  signatures[target] += weight;
}

PathHistogram::PathHistogram(const MutableGraph& graph, unsigned path_length, RandomStream& random)
    : graph_(graph), path_length_(path_length), surprisals_(std::size_t{1} << kBinIndexBits) {
  SCHENO_ASSERT(path_length >= 2 && path_length <= kMaxPathLength);
  for (auto& position_weights : weights_) {
    for (const Relation relation : {kOut, kIn, kMutual}) {
      position_weights[relation] = random.sample_uint64() | 1U;
    }
  }
  row_.signatures.resize(graph.get_vertex_count());
  row_.distances.resize(graph.get_vertex_count());
  delta_row_ = row_;
}

// No path returns to the source, so the signatures are linear in the weights of the source's edges.
// compute_gain() relies on this.
void PathHistogram::extend_path(SparseRow& row, Vertex previous, Vertex vertex,
                                std::uint64_t weight, unsigned length) {
  row.add_path(vertex, weight, length);
  work_ += graph_.get_neighbours(vertex).size() + 1;
  for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
    if (entry.get_vertex() == previous || entry.get_vertex() == source_) continue;
    const std::uint64_t extended_weight = weight * weights_[length][entry.get_relation()];
    if (length + 1 == path_length_) {
      row.add_path(entry.get_vertex(), extended_weight, path_length_);
    } else {
      extend_path(row, vertex, entry.get_vertex(), extended_weight, length + 1);
    }
  }
}

void PathHistogram::count_paths_from(Vertex source) {
  source_ = source;
  row_.clear();
  for (const AdjacencyEntry entry : graph_.get_neighbours(source)) {
    extend_path(row_, source, entry.get_vertex(), weights_[0][entry.get_relation()], 1);
  }
}

void PathHistogram::recount_bins(Span<Vertex> sources) {
  std::vector<std::uint8_t> bin_distances(surprisals_.size());
  // Indexed by distance.
  std::array<float, kMaxPathLength + 1> max_counts{};
  std::vector<float>& counts = surprisals_;
  std::fill(counts.begin(), counts.end(), 0.0F);
  for (const Vertex source : sources) {
    count_paths_from(source);
    for (const Vertex vertex : row_.vertices) {
      const std::size_t bin = get_bin(row_.signatures[vertex]);
      if (counts[bin] == 0) bin_distances[bin] = row_.distances[vertex];
      max_counts[bin_distances[bin]] = std::max(max_counts[bin_distances[bin]], ++counts[bin]);
    }
  }
  // Surprisal is relative to the largest bin at the same distance, and 0 for a pair without paths.
  // Plain entropy would favour the graph without edges.
  const float empty_bin_surprisal =
      std::log(1 + *std::max_element(max_counts.begin(), max_counts.end()));
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    surprisals_[bin] = counts[bin] == 0 ? empty_bin_surprisal
                                        : std::log(max_counts[bin_distances[bin]] / counts[bin]);
  }
  surprisals_[get_bin(0)] = 0;
  work_ += counts.size() / 2;
}

double PathHistogram::compute_total_surprisal() const {
  double total = 0;
  for (const Vertex vertex : row_.vertices) total += get_surprisal(row_.signatures[vertex]);
  return total;
}

double PathHistogram::compute_gain(Vertex target, Relation old_relation, Relation new_relation) {
  delta_row_.clear();
  extend_path(delta_row_, source_, target, weights_[0][new_relation] - weights_[0][old_relation],
              1);
  float gain = 0;
  for (const Vertex vertex : delta_row_.vertices) {
    const std::uint64_t signature = row_.signatures[vertex];
    gain += get_surprisal(signature) - get_surprisal(signature + delta_row_.signatures[vertex]);
  }
  return gain;
}

std::uint64_t PathHistogram::compute_checksum(Pair pair, Relation old_relation,
                                              Relation new_relation) {
  const std::uint64_t saved_work = work_;
  count_paths_from(pair.from);
  compute_gain(pair.to, old_relation, new_relation);
  work_ = saved_work;
  std::uint64_t checksum = 0;
  for (const SparseRow* row : {&row_, &delta_row_}) {
    for (const Vertex vertex : row->vertices) {
      checksum += row->signatures[vertex] * mix_hash(vertex + kGoldenGamma);
    }
  }
  return checksum;
}

}  // namespace scheno
