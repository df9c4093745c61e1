#include "core/kernels/path_tables.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/kernels/lanes.h"
#include "core/kernels/path_dag.h"
#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// Counts above 2^128 are scaled down by that factor, so that a product of four cannot overflow.
constexpr int kExponentStep = 128;
constexpr double kRescaleThreshold = 0x1p128;

double compute_power_of_two(int exponent) { return exponent == 0 ? 1 : std::ldexp(1, exponent); }

// For each node of a DAG, the number of paths of each length, in arcs, that end there or that start
// there: the vectors o and d of Feragen et al. (2013).
class PathCounts {
 public:
  // The counts are zero outside [`min_length`, `max_length`]. They and their `total` are in units
  // of 2^`exponent`.
  struct Summary {
    std::size_t min_length = 0;
    std::size_t max_length = 0;
    double total = 0;
    int exponent = 0;
  };

  void reset_counts(std::size_t node_count, std::size_t dag_height) {
    stride_ = dag_height + kLaneCount;
    counts_.assign(node_count * stride_, 0);
    summaries_.resize(node_count);
  }

  const double* get_counts(Vertex node) const { return counts_.data() + node * stride_; }
  const Summary& get_summary(Vertex node) const { return summaries_[node]; }

  // Extends the paths of `neighbours` by one arc to `node`. If `is_endpoint`, also counts the path
  // of length 0.
  void extend_paths(Vertex node, Span<Vertex> neighbours, bool is_endpoint) {
    Summary summary;
    summary.min_length = stride_;
    for (const Vertex neighbour : neighbours) {
      const Summary& neighbour_summary = summaries_[neighbour];
      summary.min_length = std::min(summary.min_length, neighbour_summary.min_length + 1);
      summary.max_length = std::max(summary.max_length, neighbour_summary.max_length + 1);
      summary.total += neighbour_summary.total;
      summary.exponent = std::max(summary.exponent, neighbour_summary.exponent);
    }
    SCHENO_ASSERT(summary.max_length + kLaneCount <= stride_);
    double* node_counts = counts_.data() + node * stride_;
    if (summary.exponent > 0 || summary.total > kRescaleThreshold) {
      extend_scaled_paths(node_counts, neighbours, summary);
    } else {
      for (std::size_t length = summary.min_length; length <= summary.max_length;
           length += kLaneCount) {
        Lanes sums;
        for (const Vertex neighbour : neighbours) {
          sums += Lanes::load_values(get_counts(neighbour) + length - 1);
        }
        sums.store_values(node_counts + length);
      }
    }
    if (is_endpoint) {
      node_counts[0] = compute_power_of_two(-summary.exponent);
      summary.min_length = 0;
      summary.total += node_counts[0];
    }
    summaries_[node] = summary;
  }

 private:
  void extend_scaled_paths(double* node_counts, Span<Vertex> neighbours, Summary& summary) const {
    const auto compute_factor = [&](Vertex neighbour) {
      return compute_power_of_two(summaries_[neighbour].exponent - summary.exponent);
    };
    summary.total = 0;
    for (const Vertex neighbour : neighbours) {
      summary.total += compute_factor(neighbour) * summaries_[neighbour].total;
    }
    if (summary.total > kRescaleThreshold) {
      summary.total /= kRescaleThreshold;
      summary.exponent += kExponentStep;
    }
    for (const Vertex neighbour : neighbours) {
      add_scaled_vector(node_counts + summary.min_length, compute_factor(neighbour),
                        get_counts(neighbour) + summary.min_length - 1,
                        summary.max_length - summary.min_length + 1);
    }
  }

  std::size_t stride_ = 0;
  std::vector<double> counts_;
  std::vector<Summary> summaries_;
};

// Sums the tables of one graph over its roots.
class TableBuilder {
 public:
  TableBuilder(std::size_t group_count, bool is_directed) : is_directed_(is_directed) {
    result_.tables.resize(group_count);
  }

  // Extends the layout to paths of `vertex_count` vertices. Returns the size of a full table.
  std::size_t extend_layout(std::size_t vertex_count) {
    while (offsets_.size() <= vertex_count) {
      const std::size_t length = offsets_.size() - 1;
      offsets_.push_back(offsets_.back() +
                         (is_directed_ ? length + 1 : length / 2 + 2 - length % 2));
    }
    return offsets_.back();
  }

  // Adds the paths through `node` to the table of `group`: the outer product of the counts of its
  // `prefixes`, from the root, and of its `suffixes`.
  void add_paths(Vertex group, Vertex node, const PathCounts& prefixes,
                 const PathCounts& suffixes) {
    const PathCounts::Summary& prefix = prefixes.get_summary(node);
    const PathCounts::Summary& suffix = suffixes.get_summary(node);
    const std::size_t max_position =
        is_directed_ ? prefix.max_length : std::min(prefix.max_length, suffix.max_length);
    if (prefix.min_length > max_position) return;
    const int exponent = prefix.exponent + suffix.exponent;
    if (exponent > result_.exponent) rescale_tables(exponent);
    const double factor = compute_power_of_two(exponent - result_.exponent);

    std::vector<double>& table = result_.tables[group];
    SCHENO_ASSERT(max_position + suffix.max_length + 1 < offsets_.size());
    table.resize(std::max(table.size(), offsets_[max_position + suffix.max_length + 1]));
    const double* prefix_counts = prefixes.get_counts(node);
    const double* suffix_counts = suffixes.get_counts(node);
    for (std::size_t position = prefix.min_length; position <= max_position; ++position) {
      const double prefix_count = factor * prefix_counts[position];
      const std::size_t* offsets = offsets_.data() + position;
      double* entries = table.data() + position;
      for (std::size_t length = is_directed_ ? 0 : position; length <= suffix.max_length;
           ++length) {
        entries[offsets[length]] += prefix_count * suffix_counts[length];
      }
    }
  }

  // Splits the middle positions of an undirected graph into two halves; see PathTables.
  PathTables finalise_tables() {
    if (is_directed_) return std::move(result_);
    for (std::vector<double>& table : result_.tables) {
      for (std::size_t length = 0; offsets_[length] < table.size(); length += 2) {
        const std::size_t middle_index = offsets_[length] + length / 2;
        table[middle_index + 1] = table[middle_index] /= 2;
        if (offsets_[length + 1] == table.size()) break;
      }
    }
    return std::move(result_);
  }

 private:
  void rescale_tables(int exponent) {
    const double factor = compute_power_of_two(result_.exponent - exponent);
    for (std::vector<double>& table : result_.tables) {
      for (double& entry : table) entry *= factor;
    }
    result_.exponent = exponent;
  }

  bool is_directed_;
  std::vector<std::size_t> offsets_{0};  // The first table index for each path length, in arcs.
  PathTables result_;
};

}  // namespace

std::optional<PathTables> compute_path_tables(const LabelledGraph& graph,
                                              const std::vector<Vertex>& group_indices,
                                              std::size_t gap, std::size_t max_entry_count,
                                              const Runtime& runtime) {
  if (group_indices.empty()) return PathTables{};
  const std::size_t group_count =
      *std::max_element(group_indices.begin(), group_indices.end()) + std::size_t{1};
  TableBuilder builder(group_count, graph.graph.is_directed());
  PathDag dag(graph);
  PathCounts prefixes;
  PathCounts suffixes;
  for (Vertex root = 0; root < graph.graph.get_vertex_count(); ++root) {
    dag.find_shortest_paths(root);
    const std::size_t height = dag.compute_height();
    // The limit applies to the tables, to `prefixes` and `suffixes` together, and to the arcs.
    if (builder.extend_layout(height) > max_entry_count / group_count ||
        2 * height > max_entry_count / dag.get_node_count() ||
        !dag.add_gap_arcs(gap, max_entry_count, runtime)) {
      return std::nullopt;
    }
    prefixes.reset_counts(dag.get_node_count(), height);
    suffixes.reset_counts(dag.get_node_count(), height);
    for (Vertex node = dag.get_node_count(); node-- > 0;) {
      runtime.throw_if_aborted();
      suffixes.extend_paths(node, dag.get_children()[node], true);
    }
    const PathDag::AdjacencyLists& parents = dag.find_parents();
    for (Vertex node = 0; node < dag.get_node_count(); ++node) {
      runtime.throw_if_aborted();
      prefixes.extend_paths(node, parents[node], node == 0);
      builder.add_paths(group_indices[dag.get_vertex(node)], node, prefixes, suffixes);
    }
  }
  return builder.finalise_tables();
}

}  // namespace scheno
