#include "core/kernels/hopper.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "core/kernels/gram.h"
#include "core/kernels/path_tables.h"
#include "core/kernels/table_block.h"

namespace scheno {
namespace {

// Groups of vertices with equal labels and features, which are equivalent under every vertex
// kernel. The groups are sorted by label.
struct VertexGroups {
  std::vector<Vertex> group_indices;    // By vertex.
  std::vector<Vertex> representatives;  // By group.
};

VertexGroups group_equivalent_vertices(const LabelledGraph& graph, std::size_t feature_count) {
  const auto is_less = [&](Vertex u, Vertex v) {
    if (graph.labels[u] != graph.labels[v]) return graph.labels[u] < graph.labels[v];
    const double* u_features = graph.features.data() + u * feature_count;
    const double* v_features = graph.features.data() + v * feature_count;
    return std::lexicographical_compare(u_features, u_features + feature_count, v_features,
                                        v_features + feature_count);
  };
  std::vector<Vertex> sorted_vertices(graph.graph.get_vertex_count());
  std::iota(sorted_vertices.begin(), sorted_vertices.end(), 0);
  std::sort(sorted_vertices.begin(), sorted_vertices.end(), is_less);
  VertexGroups groups;
  groups.group_indices.resize(sorted_vertices.size());
  for (const Vertex vertex : sorted_vertices) {
    if (groups.representatives.empty() || is_less(groups.representatives.back(), vertex)) {
      groups.representatives.push_back(vertex);
    }
    groups.group_indices[vertex] = static_cast<Vertex>(groups.representatives.size() - 1);
  }
  return groups;
}

class HopperKernel {
 public:
  HopperKernel(const GraphCollection& collection, const HopperOptions& options, Runtime& runtime)
      : collection_(collection),
        options_(options),
        runtime_(runtime),
        gaussian_dimension_(options.use_gaussian ? collection.feature_count : 0),
        terms_(collection.graphs.size()),
        exponents_(collection.graphs.size()),
        self_kernels_(collection.graphs.size()) {}

  void fill_matrix(const GramMatrix& gram) {
    run_phase(0, collection_.graphs.size(), [&](std::size_t index) { compute_terms(index); });
    multiply_blocks(gram);
    if (options_.should_normalise) {
      gram.normalise_entries(self_kernels_, runtime_);
    } else {
      gram.scale_entries(compute_scale_factors(), runtime_);
    }
  }

 private:
  // Phase 0 computes the tables and phase 1 their products. Each is half of the progress bar.
  template <typename Task>
  void run_phase(int phase, std::size_t task_count, const Task& run_task) {
    runtime_.parallel_for(task_count, [&](std::size_t index, int) {
      runtime_.report_progress(
          (phase + static_cast<double>(index) / static_cast<double>(task_count)) / 2);
      run_task(index);
    });
  }

  void record_allocation(std::size_t entry_count, std::size_t graph_index) {
    if ((total_entry_count_ += entry_count) > options_.max_entry_count) {
      throw KernelLimitError(graph_index, KernelLimitError::Reason::kMemory);
    }
  }

  void compute_terms(std::size_t graph_index) {
    const LabelledGraph& graph = collection_.graphs[graph_index];
    const std::size_t feature_count = collection_.feature_count;
    const VertexGroups groups = group_equivalent_vertices(graph, feature_count);
    std::optional<PathTables> path_tables = compute_path_tables(
        graph, groups.group_indices, options_.gap, options_.max_entry_count, runtime_);
    if (!path_tables) throw KernelLimitError(graph_index, KernelLimitError::Reason::kMemory);
    exponents_[graph_index] = path_tables->exponent;

    std::vector<HopperTerm>& terms = terms_[graph_index];
    for (std::size_t group = 0; group < groups.representatives.size(); ++group) {
      const Vertex representative = groups.representatives[group];
      const Label label = graph.labels[representative];
      const double* features = graph.features.data() + representative * feature_count;
      std::vector<double>& table = path_tables->tables[group];
      if (gaussian_dimension_ == feature_count) {
        record_allocation(table.size(), graph_index);
        HopperTerm& term = terms.emplace_back();
        term.key = label;
        term.table = std::move(table);
        term.features = features;
        continue;
      }
      // The linear kernel has an explicit feature map: one table for each label and feature.
      const std::uint64_t first_key = std::uint64_t{label} * feature_count;
      if (terms.empty() || terms.back().key < first_key) {
        for (std::size_t i = 0; i < feature_count; ++i) terms.emplace_back().key = first_key + i;
      }
      for (std::size_t i = 0; i < feature_count; ++i) {
        std::vector<double>& weighted_sum = terms[terms.size() - feature_count + i].table;
        if (weighted_sum.size() < table.size()) {
          record_allocation(table.size() - weighted_sum.size(), graph_index);
          weighted_sum.resize(table.size());
        }
        add_scaled_vector(weighted_sum.data(), features[i], table.data(), table.size());
      }
    }
    if (!collection_.is_square()) {
      const TableBlock block(&terms, 1, gaussian_dimension_);
      self_kernels_[graph_index] = compute_block_kernels(block, block)[0];
    }
  }

  std::vector<double> compute_block_kernels(const TableBlock& rows,
                                            const TableBlock& columns) const {
    std::vector<double> kernels = rows.compute_kernels(columns, runtime_);
    // The tables of undirected graphs give half of the inner product; see PathTables.
    if (!collection_.graphs[0].graph.is_directed()) {
      for (double& kernel : kernels) kernel *= 2;
    }
    return kernels;
  }

  struct GraphBlock {
    GraphBlock(std::size_t offset, TableBlock block)
        : graph_offset(offset), tables(std::move(block)) {}

    std::size_t graph_offset;  // The index of its first graph in the collection.
    TableBlock tables;
  };

  // Moves the terms of the graphs from `begin` to `end` into blocks. The blocks do not depend on
  // the thread count, and so neither does the order of any sum.
  std::vector<GraphBlock> build_blocks(std::size_t begin, std::size_t end) {
    std::vector<GraphBlock> blocks;
    while (begin < end) {
      runtime_.throw_if_aborted();
      std::size_t graph_count = 0;
      std::size_t term_count = 0;
      for (; term_count < options_.block_term_count && begin + graph_count < end; ++graph_count) {
        term_count += terms_[begin + graph_count].size() + 1;
      }
      blocks.emplace_back(begin, TableBlock(&terms_[begin], graph_count, gaussian_dimension_));
      for (; graph_count > 0; --graph_count) terms_[begin++].clear();
    }
    return blocks;
  }

  void multiply_blocks(const GramMatrix& gram) {
    const bool is_square = collection_.is_square();
    const std::vector<GraphBlock> columns = build_blocks(0, collection_.column_count);
    const std::vector<GraphBlock> separate_rows =
        build_blocks(collection_.column_count, terms_.size());
    const std::vector<GraphBlock>& rows = is_square ? columns : separate_rows;
    run_phase(1, rows.size() * columns.size(), [&](std::size_t tile) {
      const GraphBlock& row = rows[tile % rows.size()];
      const GraphBlock& column = columns[tile / rows.size()];
      if (is_square && row.graph_offset > column.graph_offset) return;
      const std::vector<double> kernels = compute_block_kernels(row.tables, column.tables);
      const std::size_t row_count = row.tables.get_graph_count();
      const std::size_t first_row = row.graph_offset - collection_.get_row_offset();
      for (std::size_t i = 0; i < column.tables.get_graph_count(); ++i) {
        std::copy_n(&kernels[i * row_count], row_count,
                    gram.get_column(column.graph_offset + i) + first_row);
      }
    });
    for (std::size_t i = 0; is_square && i < self_kernels_.size(); ++i) {
      self_kernels_[i] = gram.get_column(i)[i];
    }
  }

  // For each graph, the factor 2^exponent that converts its table entries to path counts.
  std::vector<double> compute_scale_factors() const {
    std::vector<double> factors;
    for (std::size_t graph_index = 0; graph_index < exponents_.size(); ++graph_index) {
      const double factor = std::ldexp(1, exponents_[graph_index]);
      if (!std::isfinite(self_kernels_[graph_index] * factor * factor)) {
        throw KernelLimitError(graph_index, KernelLimitError::Reason::kOverflow);
      }
      factors.push_back(factor);
    }
    return factors;
  }

  const GraphCollection& collection_;
  const HopperOptions& options_;
  Runtime& runtime_;
  std::size_t gaussian_dimension_;  // 0 without features or with the linear kernel.
  std::vector<std::vector<HopperTerm>> terms_;
  std::vector<int> exponents_;
  std::vector<double> self_kernels_;
  std::atomic<std::size_t> total_entry_count_{0};
};

}  // namespace

void compute_hopper_kernel(const GraphCollection& collection, double* values, Runtime& runtime,
                           const HopperOptions& options) {
  HopperKernel(collection, options, runtime).fill_matrix(GramMatrix(collection, values));
}

}  // namespace scheno
