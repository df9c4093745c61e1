#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/models/multigraph.h"

namespace scheno {

// A connected pattern and its vertex-disjoint instances in a graph.
struct Substructure {
  // Each vertex after the first is adjacent to one with a lower index.
  Pattern pattern;
  // For each instance in turn, the image of each vertex of `pattern`.
  std::vector<Vertex> instance_vertices;
  // DL(G) / (DL(S) + DL(G|S)): above 1 if the substructure compresses the graph.
  double compression = 0;

  std::size_t get_instance_count() const {
    return instance_vertices.size() / pattern.get_vertex_count();
  }
  bool is_repeated() const { return get_instance_count() >= 2; }
  Span<Vertex> get_instance(std::size_t index) const {
    const Vertex* begin = instance_vertices.data() + index * pattern.get_vertex_count();
    return {begin, begin + pattern.get_vertex_count()};
  }
};

// Description lengths after Cook and Holder (1994), who encode the labels, the rows of the
// adjacency matrix and the edge multiplicity of each cell. An undirected edge lies in the row of
// its endpoint with the lower index. In a compressed graph the contracted instances come first.
class CompressionEvaluator {
 public:
  // `label_count` is the number of vertex labels in use, plus one for the edges.
  CompressionEvaluator(const Multigraph& graph, std::size_t label_count);

  // Takes time in proportion to the edges incident to the instances, not to the whole graph.
  double compute_compression(const Substructure& substructure);

 private:
  // The length of a row is its number of non-zero cells.
  struct RowStatistics {
    std::vector<std::uint32_t> length_histogram;
    std::uint32_t max_multiplicity = 0;

    void add_row(std::size_t length);
  };

  struct MatrixCell {
    MatrixCell(Pair cell_pair, std::uint32_t edge_count)
        : pair(cell_pair), multiplicity(edge_count) {}

    Pair pair;
    std::uint32_t multiplicity;
  };

  static double compute_description_bits(const RowStatistics& rows, std::size_t vertex_count,
                                         std::size_t edge_count, std::size_t label_count);
  double compute_graph_bits() const;
  double compute_compressed_bits(const Substructure& substructure);
  bool is_in_row(Vertex vertex, const MultiEdge& edge) const;
  std::size_t add_instance_row(const Substructure& substructure, Vertex index);

  const Multigraph& graph_;
  std::size_t label_count_;
  RowStatistics rows_;
  std::vector<std::uint32_t> row_lengths_;
  // The cells with parallel edges, by descending multiplicity.
  std::vector<MatrixCell> parallel_cells_;

  // The workspace of compute_compressed_bits(), which describes the compressed graph during a call.
  RowStatistics compressed_rows_;
  // For each vertex, the instance that contains it, or kNoVertex.
  std::vector<Vertex> instance_indices_;
  // The edges of one contracted instance by neighbour, and the neighbours that have any.
  std::vector<MultiEdge> merged_edges_;
  std::vector<Vertex> merged_neighbours_;
  // Equal to `row_lengths_` except at `shortened_rows_`.
  std::vector<std::uint32_t> compressed_row_lengths_;
  std::vector<Vertex> shortened_rows_;
};

}  // namespace scheno
