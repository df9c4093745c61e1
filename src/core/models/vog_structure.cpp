#include "core/models/vog_structure.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>

#include "core/models/code_length.h"
#include "core/runtime/assertion.h"

namespace scheno {
namespace {

Vertex find_max_degree_vertex(const Graph& subgraph) {
  Vertex hub = 0;
  for (Vertex vertex = 1; vertex < subgraph.get_vertex_count(); ++vertex) {
    if (subgraph.get_degree(vertex) > subgraph.get_degree(hub)) hub = vertex;
  }
  return hub;
}

VogStructure fit_star(const Graph& subgraph) {
  const Vertex hub = find_max_degree_vertex(subgraph);
  VogStructure star;
  star.shape = VogShape::kStar;
  star.first_side = {hub};
  for (const AdjacencyEntry entry : subgraph.get_neighbours(hub)) {
    star.second_side.push_back(entry.get_vertex());
  }
  star.edge_count = star.second_side.size();
  return star;
}

// The side of each vertex: 0 in a clique, and 0 or 1 in a core.
using SideAssignment = std::vector<std::uint8_t>;
constexpr std::uint8_t kNoSide = 2;

Vertex count_neighbours_on_side(const Graph& subgraph, const SideAssignment& sides, Vertex vertex,
                                int side) {
  Vertex count = 0;
  for (const AdjacencyEntry entry : subgraph.get_neighbours(vertex)) {
    count += sides[entry.get_vertex()] == side;
  }
  return count;
}

// A clique or core without the vertices whose degree in it is under half the mean of their side.
VogStructure fit_block(const Graph& subgraph, SideAssignment sides, VogShape shape) {
  const auto compute_block_degree = [&](Vertex vertex) -> std::size_t {
    return count_neighbours_on_side(subgraph, sides, vertex,
                                    shape == VogShape::kClique ? 0 : 1 - sides[vertex]);
  };
  std::vector<std::size_t> degrees(subgraph.get_vertex_count());
  std::array<std::size_t, 2> side_sizes{};
  std::array<std::size_t, 2> degree_sums{};
  for (Vertex vertex = 0; vertex < subgraph.get_vertex_count(); ++vertex) {
    degrees[vertex] = compute_block_degree(vertex);
    ++side_sizes[sides[vertex]];
    degree_sums[sides[vertex]] += degrees[vertex];
  }
  VogStructure block;
  block.shape = shape;
  for (Vertex vertex = 0; vertex < subgraph.get_vertex_count(); ++vertex) {
    const std::uint8_t side = sides[vertex];
    if (2 * degrees[vertex] * side_sizes[side] < degree_sums[side]) {
      sides[vertex] = kNoSide;
    } else {
      (side == 0 ? block.first_side : block.second_side).push_back(vertex);
    }
  }
  for (const Vertex vertex : block.first_side) block.edge_count += compute_block_degree(vertex);
  if (shape == VogShape::kClique) block.edge_count /= 2;
  return block;
}

// Local search for a maximum cut. Side 1 starts as the hub's neighbours, and a vertex changes side
// if most of its neighbours are on its side.
SideAssignment find_bipartition(const Graph& subgraph, int max_rounds) {
  SideAssignment sides(subgraph.get_vertex_count(), 0);
  for (const AdjacencyEntry entry : subgraph.get_neighbours(find_max_degree_vertex(subgraph))) {
    sides[entry.get_vertex()] = 1;
  }
  bool has_changed = true;
  for (int round = 0; has_changed && round < max_rounds; ++round) {
    has_changed = false;
    for (Vertex vertex = 0; vertex < subgraph.get_vertex_count(); ++vertex) {
      const Vertex same_side_count =
          count_neighbours_on_side(subgraph, sides, vertex, sides[vertex]);
      if (2 * same_side_count <= subgraph.get_degree(vertex)) continue;
      sides[vertex] ^= 1U;
      has_changed = true;
    }
  }
  return sides;
}

// A shortest path to `start` from the vertex farthest from it, avoiding the vertices `excluded`.
std::vector<Vertex> find_path_from_farthest(const Graph& subgraph, Vertex start,
                                            const std::vector<Vertex>& excluded) {
  std::vector<Vertex> parents(subgraph.get_vertex_count(), kNoVertex);
  for (const Vertex vertex : excluded) parents[vertex] = vertex;
  parents[start] = start;
  std::vector<Vertex> queue{start};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const AdjacencyEntry entry : subgraph.get_neighbours(queue[head])) {
      if (parents[entry.get_vertex()] != kNoVertex) continue;
      parents[entry.get_vertex()] = queue[head];
      queue.push_back(entry.get_vertex());
    }
  }
  std::vector<Vertex> path{queue.back()};
  while (path.back() != start) path.push_back(parents[path.back()]);
  return path;
}

// The path of a double-sweep breadth-first search, extended at each end.
VogStructure fit_chain(const Graph& subgraph) {
  const Vertex endpoint =
      find_path_from_farthest(subgraph, find_max_degree_vertex(subgraph), {}).front();
  std::vector<Vertex> path = find_path_from_farthest(subgraph, endpoint, {});
  for (int end = 0; end < 2; ++end) {
    const std::vector<Vertex> extension = find_path_from_farthest(subgraph, path.back(), path);
    path.insert(path.end(), extension.rbegin() + 1, extension.rend());
    std::reverse(path.begin(), path.end());
  }
  VogStructure chain;
  chain.shape = VogShape::kChain;
  chain.edge_count = path.size() - 1;
  chain.first_side = std::move(path);
  return chain;
}

}  // namespace

double VogStructure::compute_bits(std::size_t graph_vertex_count) const {
  if (shape == VogShape::kChain) {
    return compute_universal_code_bits(get_vertex_count() - 1) +
           compute_log2_factorial(graph_vertex_count) -
           compute_log2_factorial(graph_vertex_count - get_vertex_count());
  }
  double bits = compute_subset_bits(graph_vertex_count, first_side.size());
  if (shape != VogShape::kStar) bits += compute_universal_code_bits(first_side.size());
  if (!second_side.empty()) {
    bits += compute_universal_code_bits(second_side.size()) +
            compute_subset_bits(graph_vertex_count - first_side.size(), second_side.size());
  }
  if (is_near()) {
    bits += compute_prefix_code_bits(static_cast<double>(get_pair_count()),
                                     static_cast<double>(edge_count));
  }
  return bits;
}

// The subgraph is undirected, and its vertex i is `vertices[i]`.
Graph StructureLabeller::build_induced_subgraph(const std::vector<Vertex>& vertices) {
  const auto vertex_count = static_cast<Vertex>(vertices.size());
  for (Vertex i = 0; i < vertex_count; ++i) {
    SCHENO_ASSERT(local_indices_[vertices[i]] == kNoVertex);
    local_indices_[vertices[i]] = i;
  }
  std::vector<Pair> edges;
  for (Vertex i = 0; i < vertex_count; ++i) {
    for (const AdjacencyEntry entry : graph_.get_neighbours(vertices[i])) {
      const Vertex j = local_indices_[entry.get_vertex()];
      if (j < i) edges.push_back({j, i});
    }
  }
  for (const Vertex vertex : vertices) local_indices_[vertex] = kNoVertex;
  return Graph(vertex_count, /*is_directed=*/false, edges);
}

// The description length of all of `subgraph`, so that shapes are comparable: `structure`, the
// vertices and edges that it omits, and the non-edges that it implies.
double StructureLabeller::compute_local_bits(const VogStructure& structure,
                                             const Graph& subgraph) const {
  const auto compute_error_bits = [](std::size_t cell_count, std::size_t error_count) {
    return compute_universal_code_bits(error_count + 1) +
           compute_subset_bits(cell_count, error_count);
  };
  const std::size_t pair_count = structure.get_pair_count();
  SCHENO_ASSERT(structure.edge_count <= std::min(pair_count, subgraph.get_edges().size()));
  return structure.compute_bits(graph_.get_vertex_count()) +
         compute_subset_bits(graph_.get_vertex_count() - structure.get_vertex_count(),
                             subgraph.get_vertex_count() - structure.get_vertex_count()) +
         compute_error_bits(count_pairs(subgraph.get_vertex_count(), false) - pair_count,
                            subgraph.get_edges().size() - structure.edge_count) +
         (structure.is_near() ? 0
                              : compute_error_bits(pair_count, pair_count - structure.edge_count));
}

std::optional<VogStructure> StructureLabeller::find_best_structure(
    const std::vector<Vertex>& vertices) {
  const Graph subgraph = build_induced_subgraph(vertices);
  std::optional<VogStructure> best;
  double best_bits = std::numeric_limits<double>::infinity();
  const auto update_best = [&](const VogStructure& structure) {
    // A block of density at most 1/2 is rarely one structure, and would mask those inside it.
    if (structure.get_vertex_count() < options_.min_vertex_count ||
        2 * structure.edge_count <= structure.get_pair_count()) {
      return;
    }
    const double bits = compute_local_bits(structure, subgraph);
    if (bits >= best_bits) return;
    best_bits = bits;
    best = structure;
  };
  const auto update_best_with_block = [&](VogStructure block, VogShape near_shape) {
    update_best(block);
    block.shape = near_shape;
    if (block.edge_count < block.get_pair_count()) update_best(block);
  };

  update_best(fit_star(subgraph));
  update_best(fit_chain(subgraph));
  update_best_with_block(
      fit_block(subgraph, SideAssignment(subgraph.get_vertex_count(), 0), VogShape::kClique),
      VogShape::kNearClique);
  VogStructure core = fit_block(
      subgraph, find_bipartition(subgraph, options_.max_bipartition_rounds), VogShape::kCore);
  if (std::min(core.first_side.size(), core.second_side.size()) >= options_.min_core_side_size) {
    update_best_with_block(std::move(core), VogShape::kNearCore);
  }

  if (best) {
    for (Vertex& vertex : best->first_side) vertex = vertices[vertex];
    for (Vertex& vertex : best->second_side) vertex = vertices[vertex];
  }
  return best;
}

}  // namespace scheno
