#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/graph/graph.h"
#include "core/models/vog_options.h"

namespace scheno {

// VoG's vocabulary, in the order of `vog_shapes` in R. A core is a bipartite core.
enum class VogShape { kStar, kClique, kNearClique, kCore, kNearCore, kChain };
constexpr std::size_t kVogShapeCount = 6;

struct VogStructure {
  VogShape shape = VogShape::kStar;
  // A star's hub, a core's first side, or all vertices of a clique or (in order) of a chain.
  std::vector<Vertex> first_side;
  // A star's spokes or a core's second side.
  std::vector<Vertex> second_side;
  // How many of the structure's pairs are adjacent in the graph.
  std::size_t edge_count = 0;

  // A near structure encodes which of its pairs are edges. A full one implies that all are.
  bool is_near() const { return shape == VogShape::kNearClique || shape == VogShape::kNearCore; }
  std::size_t get_vertex_count() const { return first_side.size() + second_side.size(); }

  // The number of pairs that the structure describes, which the paper calls its area.
  std::size_t get_pair_count() const {
    if (shape == VogShape::kChain) return first_side.size() - 1;
    return second_side.empty() ? count_pairs(first_side.size(), false)
                               : first_side.size() * second_side.size();
  }

  template <typename Visitor>
  void for_each_pair(const Visitor& visit_pair) const {
    for (std::size_t i = 0; i < first_side.size(); ++i) {
      for (const Vertex vertex : second_side) visit_pair(first_side[i], vertex);
      if (!second_side.empty()) continue;
      const std::size_t start = shape == VogShape::kChain && i > 0 ? i - 1 : 0;
      for (std::size_t j = start; j < i; ++j) visit_pair(first_side[j], first_side[i]);
    }
  }

  // The description length of the structure itself.
  double compute_bits(std::size_t graph_vertex_count) const;
};

// Finds the structure with the least description length for a set of vertices.
class StructureLabeller {
 public:
  StructureLabeller(const Graph& graph, const VogOptions& options)
      : graph_(graph), options_(options), local_indices_(graph.get_vertex_count(), kNoVertex) {}

  std::optional<VogStructure> find_best_structure(const std::vector<Vertex>& vertices);

 private:
  Graph build_induced_subgraph(const std::vector<Vertex>& vertices);
  double compute_local_bits(const VogStructure& structure, const Graph& subgraph) const;

  const Graph& graph_;
  const VogOptions& options_;
  // All kNoVertex between calls of build_induced_subgraph().
  std::vector<Vertex> local_indices_;
};

}  // namespace scheno
