#include "core/symmetry/preprocessor.h"

#include <algorithm>

#include "core/graph/log2_factorial.h"

namespace scheno {
namespace {

// In `cell_degrees_`, marks a cell of removed leaves.
constexpr Vertex kRemovedCell = kNoVertex;

// `count` neighbours with one relation. Adding kCountUnit adds a neighbour.
constexpr std::uint64_t pack_count(Vertex count, Relation relation) {
  return pack_colour(count, relation);
}
constexpr std::uint64_t kCountUnit = pack_count(1, 0);

}  // namespace

double Preprocessor::reduce_graph(ColouredGraph& graph, DisjointSets* orbits) {
  orbits_ = orbits;
  pendant_vertices_.clear();
  double log2_order = 0;
  while (true) {
    prune_graph(graph);
    log2_order += remove_pendant_trees();
    log2_order += remove_isolated_cells(graph);
    const double log2_twin_order = graph.get_vertex_count() == 0 ? 0 : contract_twins(graph);
    if (log2_twin_order == 0) return log2_order;
    log2_order += log2_twin_order;
  }
}

const ColouredGraph& Preprocessor::prune_graph(const ColouredGraph& graph) {
  partition_.assign_equitable(graph);
  retained_vertices_.clear();
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    if (partition_.get_cell_size(partition_.get_cell(vertex)) > 1)
      retained_vertices_.push_back(vertex);
  }

  cell_neighbour_counts_.assign(graph.get_vertex_count(), 0);
  counted_neighbours_ = {};
  const auto is_retained = [&](Vertex vertex, AdjacencyEntry entry) {
    const Cell neighbour_cell = partition_.get_cell(entry.get_vertex());
    if (partition_.get_cell_size(neighbour_cell) == 1) return false;
    if (counted_neighbours_.begin() != graph.get_neighbours(vertex).begin())
      count_cell_neighbours(graph.get_neighbours(vertex));
    const Vertex max_neighbour_count = partition_.get_cell_size(neighbour_cell) -
                                       (neighbour_cell == partition_.get_cell(vertex) ? 1 : 0);
    return cell_neighbour_counts_[neighbour_cell] !=
           pack_count(max_neighbour_count, entry.get_relation());
  };
  pruned_graph_.assign_subgraph(graph, retained_vertices_, subgraph_indices_, is_retained);
  for (Vertex i = 0; i < retained_vertices_.size(); ++i)
    pruned_graph_.colours[i] = partition_.get_cell(retained_vertices_[i]);
  return pruned_graph_;
}

void Preprocessor::count_cell_neighbours(Span<AdjacencyEntry> neighbours) {
  for (const AdjacencyEntry entry : counted_neighbours_)
    cell_neighbour_counts_[partition_.get_cell(entry.get_vertex())] = 0;
  for (const AdjacencyEntry entry : neighbours) {
    std::uint64_t& packed_count = cell_neighbour_counts_[partition_.get_cell(entry.get_vertex())];
    if (packed_count == 0) packed_count = entry.get_relation();
    if (packed_count % kCountUnit == entry.get_relation()) packed_count += kCountUnit;
  }
  counted_neighbours_ = neighbours;
}

// The partition is equitable, so leaves form whole cells, and their removal keeps it equitable.
double Preprocessor::remove_pendant_trees() {
  cell_degrees_.assign(partition_.get_labelling().size(), 0);
  for (Vertex vertex = 0; vertex < pruned_graph_.get_vertex_count(); ++vertex) {
    const Vertex degree = pruned_graph_.get_degree(vertex);
    if (degree == 1 && cell_degrees_[get_cell(vertex)] == 0)
      leaf_cells_.push_back(get_cell(vertex));
    cell_degrees_[get_cell(vertex)] = degree;
  }
  double log2_order = 0;
  while (!leaf_cells_.empty()) {
    const Cell leaf_cell = leaf_cells_.back();
    leaf_cells_.pop_back();
    if (cell_degrees_[leaf_cell] != 1) continue;
    const Cell parent_cell = get_cell(find_parent(partition_.get_members(leaf_cell)[0]));
    if (parent_cell == leaf_cell) continue;
    const Vertex child_count =
        partition_.get_cell_size(leaf_cell) / partition_.get_cell_size(parent_cell);
    log2_order += partition_.get_cell_size(parent_cell) * compute_log2_factorial(child_count);
    if (orbits_ != nullptr) record_pendant_vertices(leaf_cell);
    cell_degrees_[leaf_cell] = kRemovedCell;
    cell_degrees_[parent_cell] -= child_count;
    if (cell_degrees_[parent_cell] == 1) leaf_cells_.push_back(parent_cell);
  }
  return log2_order;
}

// `leaf` is a vertex of `partition_`. The result is a vertex of `pruned_graph_`.
Vertex Preprocessor::find_parent(Vertex leaf) const {
  const Span<AdjacencyEntry> neighbours = pruned_graph_.get_neighbours(subgraph_indices_[leaf]);
  const auto is_retained = [&](AdjacencyEntry entry) {
    return cell_degrees_[get_cell(entry.get_vertex())] != kRemovedCell;
  };
  return std::find_if(neighbours.begin(), neighbours.end(), is_retained)->get_vertex();
}

void Preprocessor::record_pendant_vertices(Cell leaf_cell) {
  PendantVertex pendant;
  pendant.cell_begin = pendant_vertices_.size();
  for (const Vertex leaf : partition_.get_members(leaf_cell)) {
    pendant.vertex = pruned_graph_.original_vertices[subgraph_indices_[leaf]];
    pendant.parent = pruned_graph_.original_vertices[find_parent(leaf)];
    pendant_vertices_.push_back(pendant);
  }
}

void Preprocessor::lift_orbits_to_trees(DisjointSets& orbits) {
  while (!pendant_vertices_.empty()) {
    const auto cell_begin = pendant_vertices_.begin() +
                            static_cast<std::ptrdiff_t>(pendant_vertices_.back().cell_begin);
    const auto cell_end = pendant_vertices_.end();
    for (auto leaf = cell_begin; leaf != cell_end; ++leaf)
      leaf->parent = orbits.find_representative(leaf->parent);
    std::sort(cell_begin, cell_end,
              [](const PendantVertex& a, const PendantVertex& b) { return a.parent < b.parent; });
    for (auto leaf = cell_begin + 1; leaf != cell_end; ++leaf) {
      if (leaf->parent == (leaf - 1)->parent) orbits.unite_sets(leaf->vertex, (leaf - 1)->vertex);
    }
    pendant_vertices_.erase(cell_begin, cell_end);
  }
}

// A cell of degree 0 contributes its symmetric group. Writes the remaining cells to `graph`.
double Preprocessor::remove_isolated_cells(ColouredGraph& graph) {
  double log2_order = 0;
  retained_vertices_.clear();
  for (Vertex vertex = 0; vertex < pruned_graph_.get_vertex_count(); ++vertex) {
    const Cell cell = get_cell(vertex);
    if (cell_degrees_[cell] == 0) {
      const Vertex representative = subgraph_indices_[partition_.get_members(cell)[0]];
      if (representative == vertex)
        log2_order += compute_log2_factorial(partition_.get_cell_size(cell));
      if (orbits_ != nullptr) {
        orbits_->unite_sets(pruned_graph_.original_vertices[representative],
                            pruned_graph_.original_vertices[vertex]);
      }
    } else if (cell_degrees_[cell] != kRemovedCell) {
      retained_vertices_.push_back(vertex);
    }
  }
  const auto is_retained = [&](Vertex, AdjacencyEntry entry) {
    return cell_degrees_[get_cell(entry.get_vertex())] != kRemovedCell;
  };
  graph.assign_subgraph(pruned_graph_, retained_vertices_, subgraph_indices_, is_retained);
  return log2_order;
}

// Contracts each twin class to one vertex, coloured by the class's size and internal relation.
double Preprocessor::contract_twins(ColouredGraph& graph) {
  const std::vector<Vertex>& representatives = twin_finder_.find_representatives(graph);
  twin_counts_.assign(graph.get_vertex_count(), 0);
  retained_vertices_.clear();
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    const Vertex representative = representatives[vertex];
    if (representative == vertex) {
      retained_vertices_.push_back(vertex);
    } else {
      const auto twin_count = static_cast<Vertex>(twin_counts_[representative] / kCountUnit + 1);
      twin_counts_[representative] =
          pack_count(twin_count, graph.get_relation(representative, vertex));
      if (orbits_ != nullptr)
        orbits_->unite_sets(graph.original_vertices[representative],
                            graph.original_vertices[vertex]);
    }
  }
  if (retained_vertices_.size() == graph.get_vertex_count()) return 0;

  double log2_order = 0;
  for (const Vertex representative : retained_vertices_) {
    log2_order += compute_log2_factorial(twin_counts_[representative] / kCountUnit + 1);
    // A cell is a position, and the sum is another position in that cell.
    graph.colours[representative] =
        pack_count(static_cast<Cell>(graph.colours[representative]), 0) +
        twin_counts_[representative];
  }
  const auto is_retained = [&](Vertex, AdjacencyEntry entry) {
    return representatives[entry.get_vertex()] == entry.get_vertex();
  };
  pruned_graph_.assign_subgraph(graph, retained_vertices_, subgraph_indices_, is_retained);
  std::swap(graph, pruned_graph_);
  return log2_order;
}

}  // namespace scheno
