#include "core/models/vog.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <utility>

#include "core/models/code_length.h"
#include "core/models/slashburn.h"
#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// A full structure implies that its pairs are edges, and a near structure encodes them exactly. The
// coverage of a pair only increases, in this order.
enum Coverage : std::uint8_t { kUncovered, kImplied, kEncoded, kCoverageCount };

// The sufficient statistics of the description length.
struct VogStatistics {
  std::array<std::size_t, kVogShapeCount> shape_counts{};
  double structure_bits = 0;
  std::array<double, kCoverageCount> pair_counts{};
  std::array<double, kCoverageCount> edge_counts{};

  // `edge_count` of the `pair_count` pairs are edges.
  void move_pairs(Coverage from, Coverage to, double pair_count, double edge_count) {
    pair_counts[from] -= pair_count;
    edge_counts[from] -= edge_count;
    pair_counts[to] += pair_count;
    edge_counts[to] += edge_count;
    SCHENO_ASSERT(0 <= edge_counts[from] && edge_counts[from] <= pair_counts[from]);
  }

  // L(M) + L(E-) + L(E+).
  double compute_bits() const {
    const std::size_t structure_count =
        std::accumulate(shape_counts.begin(), shape_counts.end(), std::size_t{0});
    double bits = compute_universal_code_bits(structure_count + 1) +
                  compute_subset_bits(structure_count + kVogShapeCount - 1, kVogShapeCount - 1);
    for (const std::size_t shape_count : shape_counts) {
      const auto count = static_cast<double>(shape_count);
      if (shape_count > 0) bits += count * std::log2(static_cast<double>(structure_count) / count);
    }
    return bits + structure_bits +
           compute_prefix_code_bits(pair_counts[kUncovered], edge_counts[kUncovered]) +
           compute_prefix_code_bits(pair_counts[kImplied], edge_counts[kImplied]);
  }
};

class VogModel {
 public:
  VogModel(const Graph& graph, Runtime& runtime) : graph_(graph), runtime_(runtime) {
    const double vertex_count = graph.get_vertex_count();
    statistics_.pair_counts[kUncovered] = vertex_count * (vertex_count - 1) / 2;
    for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
      statistics_.edge_counts[kUncovered] += graph.get_degree(vertex) / 2.0;
    }
  }

  double compute_bits() const { return statistics_.compute_bits(); }

  // The description length with `structure` added, assuming that it overlaps no other.
  double estimate_bits_with(const VogStructure& structure) const {
    VogStatistics statistics = build_statistics_with(structure);
    const double edge_count =
        std::min(static_cast<double>(structure.edge_count), statistics.edge_counts[kUncovered]);
    const double non_edge_count =
        std::min(static_cast<double>(structure.get_pair_count() - structure.edge_count),
                 statistics.pair_counts[kUncovered] - statistics.edge_counts[kUncovered]);
    statistics.move_pairs(kUncovered, get_structure_coverage(structure),
                          edge_count + non_edge_count, edge_count);
    return statistics.compute_bits();
  }

  // Adds `structure` and returns true if that reduces the description length.
  bool try_add_structure(const VogStructure& structure) {
    const Coverage coverage = get_structure_coverage(structure);
    VogStatistics statistics = build_statistics_with(structure);
    structure.for_each_pair([&](Vertex a, Vertex b) {
      runtime_.throw_if_aborted();
      const Coverage previous = get_pair_coverage(a, b);
      if (previous < coverage) {
        statistics.move_pairs(previous, coverage, 1, graph_.get_relation(a, b) != 0 ? 1 : 0);
      }
    });
    if (statistics.compute_bits() >= compute_bits()) return false;
    statistics_ = statistics;
    structure.for_each_pair([&](Vertex a, Vertex b) {
      runtime_.throw_if_aborted();
      Coverage& current = coverages_[get_unordered_key(a, b)];
      if (current == kUncovered && !structure.is_near() && graph_.get_relation(a, b) == 0) {
        implied_non_edges_.push_back({a, b});
      }
      current = std::max(current, coverage);
    });
    SCHENO_ASSERT(static_cast<double>(coverages_.size()) ==
                  statistics_.pair_counts[kImplied] + statistics_.pair_counts[kEncoded]);
    return true;
  }

  void write_flips(VogSummary& summary) const {
    for (const Pair edge : graph_.get_edges()) {
      if (get_pair_coverage(edge.from, edge.to) == kUncovered)
        summary.removed_edges.push_back(edge);
    }
    for (const Pair pair : implied_non_edges_) {
      if (get_pair_coverage(pair.from, pair.to) == kImplied) summary.added_edges.push_back(pair);
    }
  }

 private:
  static std::uint64_t get_unordered_key(Vertex a, Vertex b) {
    return Pair{std::min(a, b), std::max(a, b)}.get_key();
  }

  static Coverage get_structure_coverage(const VogStructure& structure) {
    return structure.is_near() ? kEncoded : kImplied;
  }

  Coverage get_pair_coverage(Vertex a, Vertex b) const {
    const auto entry = coverages_.find(get_unordered_key(a, b));
    return entry == coverages_.end() ? kUncovered : entry->second;
  }

  // Counts the description of `structure`, but leaves the coverage of its pairs to the caller.
  VogStatistics build_statistics_with(const VogStructure& structure) const {
    VogStatistics statistics = statistics_;
    ++statistics.shape_counts[static_cast<std::size_t>(structure.shape)];
    statistics.structure_bits += structure.compute_bits(graph_.get_vertex_count());
    return statistics;
  }

  const Graph& graph_;
  Runtime& runtime_;
  VogStatistics statistics_;
  // Holds only the covered pairs.
  std::unordered_map<std::uint64_t, Coverage> coverages_;
  // A later near structure may encode some of these.
  std::vector<Pair> implied_non_edges_;
};

// (estimated bits, index) of the `structures` that are estimated to reduce the description length,
// in ascending order.
std::vector<std::pair<double, std::size_t>> rank_improving_structures(
    const VogModel& model, const std::vector<std::optional<VogStructure>>& structures) {
  const double current_bits = model.compute_bits();
  std::vector<std::pair<double, std::size_t>> ranking;
  for (std::size_t index = 0; index < structures.size(); ++index) {
    const std::optional<VogStructure>& structure = structures[index];
    const double bits = structure ? model.estimate_bits_with(*structure) : current_bits;
    if (bits < current_bits) ranking.emplace_back(bits, index);
  }
  std::sort(ranking.begin(), ranking.end());
  return ranking;
}

}  // namespace

VogSummary summarise_vog(const Graph& graph, Runtime& runtime, const VogOptions& options) {
  const std::vector<std::vector<Vertex>> candidates =
      find_slashburn_candidates(graph, runtime, options);
  const auto candidate_count = static_cast<double>(candidates.size());

  std::vector<std::optional<StructureLabeller>> labellers(runtime.get_thread_count());
  std::vector<std::optional<VogStructure>> structures(candidates.size());
  runtime.parallel_for(candidates.size(), [&](std::size_t index, int worker_index) {
    if (!labellers[worker_index]) labellers[worker_index].emplace(graph, options);
    structures[index] = labellers[worker_index]->find_best_structure(candidates[index]);
    runtime.report_progress(options.slashburn_progress_share + options.labelling_progress_share *
                                                                   static_cast<double>(index) /
                                                                   candidate_count);
  });

  VogModel model(graph, runtime);
  VogSummary summary;
  summary.description_bits.push_back(model.compute_bits());
  // Greedy'nForget: tries the structures best first, and keeps each that reduces the description
  // length. The cost of an uncovered edge rises as their number falls, so the untried structures
  // are ranked again after each pass.
  const double initial_progress =
      options.slashburn_progress_share + options.labelling_progress_share;
  double tried_count = 0;
  for (auto ranking = rank_improving_structures(model, structures); !ranking.empty();
       ranking = rank_improving_structures(model, structures)) {
    for (const auto& [bits, index] : ranking) {
      runtime.report_progress(initial_progress +
                              (1 - initial_progress) * ++tried_count / candidate_count);
      std::optional<VogStructure> structure = std::exchange(structures[index], std::nullopt);
      if (!structure || !model.try_add_structure(*structure)) continue;
      summary.structures.push_back(std::move(*structure));
      summary.description_bits.push_back(model.compute_bits());
    }
  }
  model.write_flips(summary);
  return summary;
}

}  // namespace scheno
