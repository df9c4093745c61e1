#include "core/kernels/table_block.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

using Tile = std::array<double, kLaneCount * kLaneCount>;

// exp(-x) underflows to 0 for x at or above this.
constexpr double kExpUnderflowThreshold = 746;

// Sums combine_lanes(row, column) along two panels, for all 16 pairs of their lanes, in registers.
template <typename CombineLanes>
Tile reduce_panels(const std::vector<double>& rows, const std::vector<double>& columns,
                   const CombineLanes& combine_lanes) {
  Lanes sums0;
  Lanes sums1;
  Lanes sums2;
  Lanes sums3;
  for (std::size_t i = 0, end = std::min(rows.size(), columns.size()); i < end; i += kLaneCount) {
    const Lanes row = Lanes::load_values(&rows[i]);
    sums0 += combine_lanes(row, Lanes::broadcast_value(columns[i]));
    sums1 += combine_lanes(row, Lanes::broadcast_value(columns[i + 1]));
    sums2 += combine_lanes(row, Lanes::broadcast_value(columns[i + 2]));
    sums3 += combine_lanes(row, Lanes::broadcast_value(columns[i + 3]));
  }
  Tile tile;
  sums0.store_values(&tile[0]);
  sums1.store_values(&tile[kLaneCount]);
  sums2.store_values(&tile[2 * kLaneCount]);
  sums3.store_values(&tile[3 * kLaneCount]);
  return tile;
}

void interleave_values(std::vector<double>& panel, std::size_t lane, const double* values,
                       std::size_t value_count) {
  SCHENO_ASSERT(lane < kLaneCount);
  panel.resize(std::max(panel.size(), value_count * kLaneCount));
  for (std::size_t i = 0; i < value_count; ++i) panel[i * kLaneCount + lane] = values[i];
}

}  // namespace

TableBlock::TableBlock(const std::vector<HopperTerm>* graph_terms, std::size_t graph_count,
                       std::size_t feature_count)
    : graph_count_(graph_count), feature_count_(feature_count) {
  std::vector<std::pair<const HopperTerm*, std::size_t>> terms;
  for (std::size_t graph_index = 0; graph_index < graph_count; ++graph_index) {
    for (const HopperTerm& term : graph_terms[graph_index]) terms.emplace_back(&term, graph_index);
  }
  std::stable_sort(terms.begin(), terms.end(), [](const auto& x, const auto& y) {
    return x.first->key != y.first->key ? x.first->key < y.first->key
                                        : x.first->table.size() > y.first->table.size();
  });
  for (const auto& [term, graph_index] : terms) {
    if (panels_.empty() || panels_.back().key != term->key ||
        panels_.back().term_count == kLaneCount) {
      panels_.emplace_back().key = term->key;
    }
    Panel& panel = panels_.back();
    interleave_values(panel.tables, panel.term_count, term->table.data(), term->table.size());
    interleave_values(panel.features, panel.term_count, term->features, feature_count);
    panel.graph_indices[panel.term_count++] = graph_index;
  }
}

std::vector<double> TableBlock::compute_kernels(const TableBlock& columns,
                                                const Runtime& runtime) const {
  SCHENO_ASSERT(feature_count_ == columns.feature_count_);
  std::vector<double> kernels(graph_count_ * columns.graph_count_, 0);
  auto first_row = panels_.begin();
  for (const Panel& column : columns.panels_) {
    runtime.throw_if_aborted();
    while (first_row != panels_.end() && first_row->key < column.key) ++first_row;
    for (auto row = first_row; row != panels_.end() && row->key == column.key; ++row) {
      add_products(*row, column, kernels);
    }
  }
  return kernels;
}

void TableBlock::add_products(const Panel& rows, const Panel& columns,
                              std::vector<double>& kernels) const {
  Tile products = reduce_panels(rows.tables, columns.tables,
                                [](const Lanes& x, const Lanes& y) { return x * y; });
  if (feature_count_ > 0) {
    const Tile squared_distances =
        reduce_panels(rows.features, columns.features,
                      [](const Lanes& x, const Lanes& y) { return (x - y) * (x - y); });
    const double gamma = 1 / static_cast<double>(feature_count_);
    for (std::size_t i = 0; i < products.size(); ++i) {
      const double exponent = gamma * squared_distances[i];
      products[i] *= exponent < kExpUnderflowThreshold ? std::exp(-exponent) : 0;
    }
  }
  for (std::size_t column = 0; column < columns.term_count; ++column) {
    double* sums = &kernels[columns.graph_indices[column] * graph_count_];
    for (std::size_t row = 0; row < rows.term_count; ++row) {
      sums[rows.graph_indices[row]] += products[column * kLaneCount + row];
    }
  }
}

}  // namespace scheno
