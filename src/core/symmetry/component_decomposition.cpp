#include "core/symmetry/component_decomposition.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/graph/disjoint_sets.h"

namespace scheno {
namespace {

using Vertices = std::vector<Vertex>;

// Complements the edges between each pair of colours whose density exceeds 1/2. This preserves the
// automorphism group.
SimpleColouredGraph complement_dense_blocks(const SimpleColouredGraph& input) {
  std::map<Vertex, Vertices> cells;
  for (Vertex vertex = 0; vertex < input.graph.get_vertex_count(); ++vertex) {
    cells[input.colours[vertex]].push_back(vertex);
  }
  std::map<Pair, std::vector<Pair>> blocks;
  for (const Pair edge : input.graph.get_edges()) {
    const Pair colours =
        input.graph.normalise_pair(input.colours[edge.from], input.colours[edge.to]);
    blocks[colours].push_back(edge);
  }
  std::vector<Pair> edges;
  for (const auto& [colours, block_edges] : blocks) {
    const Vertices& tails = cells[colours.from];
    const Vertices& heads = cells[colours.to];
    const std::size_t pair_count =
        colours.from == colours.to ? count_pairs(tails.size(), false) : tails.size() * heads.size();
    if (2 * block_edges.size() <= pair_count) {
      edges.insert(edges.end(), block_edges.begin(), block_edges.end());
      continue;
    }
    for (const Vertex tail : tails) {
      for (const Vertex head : heads) {
        if (!input.graph.has_edge({tail, head})) edges.push_back({tail, head});
      }
    }
  }
  return SimpleColouredGraph(Graph(input.graph.get_vertex_count(), false, edges), input.colours,
                             input.search_depth);
}

std::map<Vertex, Vertices> group_vertices_by_component(const Graph& graph) {
  DisjointSets connected_sets(graph.get_vertex_count());
  for (const Pair edge : graph.get_edges()) connected_sets.unite_sets(edge.from, edge.to);
  std::map<Vertex, Vertices> components;
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    components[connected_sets.find_representative(vertex)].push_back(vertex);
  }
  return components;
}

// The component on `members`, in which members[i] becomes vertex i. `new_indices` is workspace.
SimpleColouredGraph extract_component(const SimpleColouredGraph& input, const Vertices& members,
                                      Vertices& new_indices) {
  for (Vertex i = 0; i < members.size(); ++i) new_indices[members[i]] = i;
  std::vector<Pair> edges;
  Vertices colours;
  for (const Vertex vertex : members) {
    colours.push_back(input.colours[vertex]);
    for (const AdjacencyEntry entry : input.graph.get_neighbours(vertex)) {
      if (vertex < entry.get_vertex())
        edges.push_back({new_indices[vertex], new_indices[entry.get_vertex()]});
    }
  }
  return SimpleColouredGraph(Graph(static_cast<Vertex>(members.size()), false, edges),
                             std::move(colours), input.search_depth);
}

// Each level of the recursion disconnects a dense block, so the recursion is shallow.
EngineResult solve_components(const SimpleColouredGraph& input, EngineOutputOptions outputs,
                              const AutomorphismEngine& engine) {
  EngineResult result;
  if (input.graph.get_vertex_count() == 1) {
    result.group.orbits = result.canonical_labelling = {0};
    return result;
  }
  const SimpleColouredGraph sparse_input = complement_dense_blocks(input);
  const std::map<Vertex, Vertices> components = group_vertices_by_component(sparse_input.graph);
  if (components.size() == 1) return engine(sparse_input, outputs);

  EngineOutputOptions component_outputs = outputs;
  component_outputs.needs_canonical_labelling = true;
  DisjointSets orbits(input.graph.get_vertex_count());
  Vertices new_indices(input.graph.get_vertex_count());
  // For each canonical form (colours, edges), the canonical labellings of its copies.
  std::map<std::pair<Vertices, std::vector<Pair>>, std::vector<Vertices>> copies_by_form;
  for (const auto& [root, members] : components) {
    const EngineResult component_result = solve_components(
        extract_component(sparse_input, members, new_indices), component_outputs, engine);
    Vertices labelling;
    for (const Vertex vertex : component_result.canonical_labelling)
      labelling.push_back(members[vertex]);
    const SimpleColouredGraph canonical_form =
        extract_component(sparse_input, labelling, new_indices);
    std::vector<Vertices>& copies =
        copies_by_form[{canonical_form.colours, canonical_form.graph.get_edges()}];
    copies.push_back(std::move(labelling));
    result.group.log2_order += component_result.group.log2_order + std::log2(copies.size());
    for (std::size_t i = 0; outputs.needs_orbits && i < members.size(); ++i) {
      orbits.unite_sets(members[i], members[component_result.group.orbits[i]]);
      orbits.unite_sets(copies.front()[i], copies.back()[i]);
    }
  }
  for (const auto& [canonical_form, copies] : copies_by_form) {
    for (const Vertices& labelling : copies) {
      result.canonical_labelling.insert(result.canonical_labelling.end(), labelling.begin(),
                                        labelling.end());
    }
  }
  result.group.orbits = orbits.compute_representatives();
  return result;
}

}  // namespace

AutomorphismGroup compute_group_by_components(const SimpleColouredGraph& input,
                                              const AutomorphismEngine& engine, bool needs_orbits) {
  EngineOutputOptions outputs;
  outputs.needs_orbits = needs_orbits;
  return solve_components(input, outputs, engine).group;
}

}  // namespace scheno
