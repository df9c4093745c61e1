#include "core/models/subdue_compression.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/models/code_length.h"
#include "core/runtime/assertion.h"

namespace scheno {

void CompressionEvaluator::RowStatistics::add_row(std::size_t length) {
  if (length >= length_histogram.size()) length_histogram.resize(length + 1, 0);
  ++length_histogram[length];
}

CompressionEvaluator::CompressionEvaluator(const Multigraph& graph, std::size_t label_count)
    : graph_(graph),
      label_count_(label_count),
      row_lengths_(graph.get_vertex_count(), 0),
      instance_indices_(graph.get_vertex_count(), kNoVertex),
      merged_edges_(graph.get_vertex_count()) {
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    for (const MultiEdge& edge : graph.get_multi_edges(vertex)) {
      if (!is_in_row(vertex, edge)) continue;
      ++row_lengths_[vertex];
      rows_.max_multiplicity = std::max(rows_.max_multiplicity, edge.out_count);
      if (edge.out_count > 1) {
        parallel_cells_.emplace_back(Pair{vertex, edge.neighbour}, edge.out_count);
      }
    }
    rows_.add_row(row_lengths_[vertex]);
  }
  std::sort(
      parallel_cells_.begin(), parallel_cells_.end(),
      [](const MatrixCell& a, const MatrixCell& b) { return a.multiplicity > b.multiplicity; });
  compressed_row_lengths_ = row_lengths_;
}

bool CompressionEvaluator::is_in_row(Vertex vertex, const MultiEdge& edge) const {
  return graph_.is_directed() ? edge.out_count > 0 : edge.neighbour >= vertex;
}

double CompressionEvaluator::compute_description_bits(const RowStatistics& rows,
                                                      std::size_t vertex_count,
                                                      std::size_t edge_count,
                                                      std::size_t label_count) {
  const std::vector<std::uint32_t>& histogram = rows.length_histogram;
  SCHENO_ASSERT(std::accumulate(histogram.begin(), histogram.end(), std::size_t{0}) ==
                vertex_count);
  double row_bits = 0;
  double cell_count = 0;
  double max_length = 0;
  for (std::size_t length = 1; length < histogram.size(); ++length) {
    if (histogram[length] == 0) continue;
    row_bits += histogram[length] * compute_subset_bits(vertex_count, length);
    max_length = static_cast<double>(length);
    cell_count += histogram[length] * max_length;
  }
  const auto row_count = static_cast<double>(vertex_count);
  const double label_bits = std::log2(static_cast<double>(label_count));
  return std::log2(row_count) + row_count * label_bits +
         (row_count + 1) * std::log2(max_length + 1) + row_bits +
         static_cast<double>(edge_count) * (1 + label_bits) +
         (cell_count + 1) * std::log2(std::max(rows.max_multiplicity, 1U));
}

double CompressionEvaluator::compute_graph_bits() const {
  return compute_description_bits(rows_, graph_.get_vertex_count(), graph_.get_edge_count(),
                                  label_count_);
}

// Adds the row of the vertex that replaces instance `index`, and shortens the rows of its
// neighbours. Returns the degree of that vertex, in which a self-loop counts twice.
std::size_t CompressionEvaluator::add_instance_row(const Substructure& substructure, Vertex index) {
  const bool is_directed = graph_.is_directed();
  const std::size_t stride = substructure.pattern.get_vertex_count();
  const auto shorten_row = [&](Vertex vertex) {
    if (compressed_row_lengths_[vertex]-- == row_lengths_[vertex])
      shortened_rows_.push_back(vertex);
  };
  std::size_t internal_degree = 0;
  merged_neighbours_.clear();
  for (const Vertex vertex : substructure.get_instance(index)) {
    --compressed_rows_.length_histogram[row_lengths_[vertex]];
    for (const MultiEdge& edge : graph_.get_multi_edges(vertex)) {
      const Vertex other_index = instance_indices_[edge.neighbour];
      if (other_index == index) {
        internal_degree +=
            std::size_t{edge.out_count} * (edge.neighbour == vertex ? 2 : 1) + edge.in_count;
        continue;
      }
      // The first vertex of an instance is its representative.
      const Vertex neighbour = other_index == kNoVertex
                                   ? edge.neighbour
                                   : substructure.instance_vertices[other_index * stride];
      MultiEdge& merged = merged_edges_[neighbour];
      if (merged.out_count + merged.in_count == 0) merged_neighbours_.push_back(neighbour);
      if (other_index == kNoVertex &&
          (is_directed ? edge.in_count > 0 && merged.in_count > 0 : neighbour < vertex)) {
        shorten_row(neighbour);
      }
      merged.out_count += edge.out_count;
      merged.in_count += edge.in_count;
    }
  }

  const auto loop_count =
      static_cast<std::uint32_t>(internal_degree / 2 - substructure.pattern.edges.size());
  std::size_t degree = std::size_t{2} * loop_count;
  std::size_t row_length = loop_count > 0 ? 1 : 0;
  std::uint32_t max_multiplicity = loop_count;
  for (const Vertex neighbour : merged_neighbours_) {
    const MultiEdge merged = std::exchange(merged_edges_[neighbour], MultiEdge());
    row_length += is_directed ? merged.out_count > 0 : instance_indices_[neighbour] > index;
    degree += merged.out_count + merged.in_count;
    max_multiplicity = std::max({max_multiplicity, merged.out_count, merged.in_count});
  }
  compressed_rows_.add_row(row_length);
  compressed_rows_.max_multiplicity = std::max(compressed_rows_.max_multiplicity, max_multiplicity);
  return degree;
}

// DL(G|S).
double CompressionEvaluator::compute_compressed_bits(const Substructure& substructure) {
  const std::size_t instance_count = substructure.get_instance_count();
  const Vertex pattern_vertex_count = substructure.pattern.get_vertex_count();
  for (Vertex index = 0; index < instance_count; ++index) {
    for (const Vertex vertex : substructure.get_instance(index)) {
      SCHENO_ASSERT(instance_indices_[vertex] == kNoVertex);
      instance_indices_[vertex] = index;
    }
  }
  compressed_rows_.length_histogram = rows_.length_histogram;
  const auto unchanged_cell =
      std::find_if(parallel_cells_.begin(), parallel_cells_.end(), [&](const MatrixCell& cell) {
        return instance_indices_[cell.pair.from] == kNoVertex &&
               instance_indices_[cell.pair.to] == kNoVertex;
      });
  compressed_rows_.max_multiplicity =
      unchanged_cell == parallel_cells_.end() ? 1 : unchanged_cell->multiplicity;

  std::size_t degree_sum = 0;
  for (Vertex index = 0; index < instance_count; ++index) {
    degree_sum += add_instance_row(substructure, index);
  }
  for (const Vertex vertex : shortened_rows_) {
    --compressed_rows_.length_histogram[row_lengths_[vertex]];
    compressed_rows_.add_row(std::exchange(compressed_row_lengths_[vertex], row_lengths_[vertex]));
  }
  shortened_rows_.clear();
  for (const Vertex vertex : substructure.instance_vertices) instance_indices_[vertex] = kNoVertex;

  // Each endpoint at a contracted instance also encodes its vertex within the instance.
  return compute_description_bits(
             compressed_rows_,
             graph_.get_vertex_count() - instance_count * (pattern_vertex_count - 1),
             graph_.get_edge_count() - instance_count * substructure.pattern.edges.size(),
             label_count_ + 1) +
         static_cast<double>(degree_sum) * std::log2(pattern_vertex_count);
}

double CompressionEvaluator::compute_compression(const Substructure& substructure) {
  const Multigraph pattern(substructure.pattern, graph_.is_directed());
  return compute_graph_bits() / (CompressionEvaluator(pattern, label_count_).compute_graph_bits() +
                                 compute_compressed_bits(substructure));
}

}  // namespace scheno
