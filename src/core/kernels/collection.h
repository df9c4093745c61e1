#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <utility>
#include <vector>

#include "core/graph/graph.h"

namespace scheno {

struct LabelledGraph {
  explicit LabelledGraph(Graph unlabelled_graph) : graph(std::move(unlabelled_graph)) {}

  Graph graph;
  std::vector<Label> labels;
  std::vector<double> features;      // GraphCollection::feature_count values for each vertex.
  std::vector<double> edge_lengths;  // In the order of graph.get_edges(); empty if all are equal.
};

// The graphs of one Gram matrix, all directed or all undirected. The first `column_count` graphs
// are its columns. The others are its rows; if there are none, the matrix is square.
struct GraphCollection {
  std::vector<LabelledGraph> graphs;
  std::size_t column_count = 0;
  std::size_t feature_count = 0;

  bool is_square() const { return column_count == graphs.size(); }
  // The index in `graphs` of row 0.
  std::size_t get_row_offset() const { return is_square() ? 0 : column_count; }
  std::size_t get_row_count() const { return graphs.size() - get_row_offset(); }
};

// The kernel of the graph at `graph_index` exceeds the memory limit or the range of a double.
struct KernelLimitError : std::exception {
  enum class Reason { kMemory, kOverflow };

  KernelLimitError(std::size_t index, Reason failure_reason)
      : graph_index(index), reason(failure_reason) {}
  const char* what() const noexcept override {
    return reason == Reason::kMemory ? "the path tables exceed `max_entry_count`"
                                     : "the unnormalised kernel overflows a double";
  }

  std::size_t graph_index;
  Reason reason;
};

// The degree of each vertex: in-degree plus out-degree if `graph` is directed.
std::vector<Label> compute_degree_labels(const Graph& graph);

// The length of each of graph.get_edges(), from the `pair_lengths` of the `pairs` that `graph` was
// built from. Parallel edges take their minimum length.
std::vector<double> compute_edge_lengths(const Graph& graph, Span<Pair> pairs,
                                         Span<double> pair_lengths);

}  // namespace scheno
