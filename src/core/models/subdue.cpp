#include "core/models/subdue.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/models/subdue_beam.h"
#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// A graph in which instances are contracted to single vertices, with the map to the original graph.
class CompressedGraph {
 public:
  CompressedGraph(const Graph& graph, const std::vector<Label>& labels)
      : graph_(graph), original_edges_(graph.get_edges()), subgraphs_(graph.get_vertex_count()) {
    pattern_.labels = labels;
    pattern_.edges = graph.get_edges();
    for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
      subgraphs_[vertex].vertices = {vertex};
      next_label_ = std::max(next_label_, labels[vertex] + 1);
    }
  }

  const Pattern& get_pattern() const { return pattern_; }
  const std::vector<Pair>& get_original_edges() const { return original_edges_; }

  // Replaces each instance by one vertex with a new label. These vertices come first.
  DiscoveredSubstructure contract_instances(const Substructure& substructure) {
    const std::size_t instance_count = substructure.get_instance_count();
    std::vector<Vertex> new_indices(pattern_.get_vertex_count(), kNoVertex);
    std::vector<Subgraph> subgraphs(instance_count);
    Pattern contracted;
    contracted.labels.assign(instance_count, next_label_++);
    std::multiset<Pair> instance_edges;
    for (Vertex index = 0; index < instance_count; ++index) {
      const Span<Vertex> instance = substructure.get_instance(index);
      for (const Vertex vertex : instance) {
        SCHENO_ASSERT(new_indices[vertex] == kNoVertex);
        new_indices[vertex] = index;
        subgraphs[index].append_subgraph(subgraphs_[vertex]);
      }
      for (const Pair edge : substructure.pattern.edges) {
        instance_edges.insert(graph_.normalise_pair(instance[edge.from], instance[edge.to]));
      }
    }
    for (Vertex vertex = 0; vertex < pattern_.get_vertex_count(); ++vertex) {
      if (new_indices[vertex] != kNoVertex) continue;
      new_indices[vertex] = contracted.get_vertex_count();
      contracted.labels.push_back(pattern_.labels[vertex]);
      subgraphs.push_back(std::move(subgraphs_[vertex]));
    }

    std::vector<Pair> original_edges;
    for (std::size_t i = 0; i < original_edges_.size(); ++i) {
      const Pair edge = pattern_.edges[i];
      const auto match = instance_edges.find(graph_.normalise_pair(edge.from, edge.to));
      if (match != instance_edges.end()) {
        instance_edges.erase(match);
        subgraphs[new_indices[edge.from]].edges.push_back(original_edges_[i]);
      } else {
        contracted.edges.push_back({new_indices[edge.from], new_indices[edge.to]});
        original_edges.push_back(original_edges_[i]);
      }
    }
    SCHENO_ASSERT(instance_edges.empty());
    pattern_ = std::move(contracted);
    original_edges_ = std::move(original_edges);
    subgraphs_ = std::move(subgraphs);

    DiscoveredSubstructure result;
    result.compression = substructure.compression;
    result.first_instance_edges = subgraphs_[0].edges;
    for (Vertex index = 0; index < instance_count; ++index) {
      result.instances.push_back(subgraphs_[index].vertices);
    }
    return result;
  }

 private:
  struct Subgraph {
    std::vector<Vertex> vertices;
    std::vector<Pair> edges;

    void append_subgraph(const Subgraph& other) {
      vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
      edges.insert(edges.end(), other.edges.begin(), other.edges.end());
    }
  };

  const Graph& graph_;
  Pattern pattern_;
  // For each edge and each vertex of `pattern_`, what it represents in `graph_`.
  std::vector<Pair> original_edges_;
  std::vector<Subgraph> subgraphs_;
  Label next_label_ = 0;
};

// One substructure for each label, by descending instance count.
std::vector<Substructure> build_single_vertex_substructures(const Multigraph& graph) {
  std::map<Label, std::vector<Vertex>> vertices_by_label;
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    vertices_by_label[graph.get_label(vertex)].push_back(vertex);
  }
  std::vector<Substructure> substructures;
  for (auto& [label, vertices] : vertices_by_label) {
    // Instances are extended greedily in this order, and ascending degree keeps more disjoint.
    std::stable_sort(vertices.begin(), vertices.end(), [&](Vertex a, Vertex b) {
      return graph.get_multi_edges(a).size() < graph.get_multi_edges(b).size();
    });
    Substructure& substructure = substructures.emplace_back();
    substructure.pattern.labels = {label};
    substructure.instance_vertices = std::move(vertices);
  }
  std::stable_sort(substructures.begin(), substructures.end(),
                   [](const Substructure& a, const Substructure& b) {
                     return a.get_instance_count() > b.get_instance_count();
                   });
  return substructures;
}

std::optional<Substructure> find_best_substructure(const Multigraph& graph,
                                                   const SubdueOptions& options,
                                                   std::size_t iteration, Runtime& runtime) {
  std::vector<Substructure> parents = build_single_vertex_substructures(graph);
  // All edges share one label.
  const std::size_t label_count = parents.size() + 1;
  SubdueBeam beam(graph, label_count, options, runtime);
  while (!parents.empty() && !parents.back().is_repeated()) parents.pop_back();

  std::optional<Substructure> best;
  std::size_t parent_count = 0;
  while (parent_count < options.max_parent_count && !parents.empty()) {
    parents.resize(std::min(parents.size(), options.max_parent_count - parent_count));
    parent_count += parents.size();
    parents = beam.extend_substructures(parents);
    if (!parents.empty() && (!best || parents.front().compression > best->compression)) {
      best = parents.front();
    }
    const double search_progress =
        static_cast<double>(parent_count) / static_cast<double>(options.max_parent_count);
    runtime.report_progress((static_cast<double>(iteration) + search_progress) /
                            static_cast<double>(options.iteration_count));
  }
  return best;
}

}  // namespace

SubdueResults discover_substructures(const Graph& graph, const std::vector<Label>& labels,
                                     Runtime& runtime, const SubdueOptions& options) {
  CompressedGraph compressed(graph, labels);
  SubdueResults results;
  for (std::size_t iteration = 0; iteration < options.iteration_count; ++iteration) {
    const Multigraph multigraph(compressed.get_pattern(), graph.is_directed());
    const std::optional<Substructure> best =
        find_best_substructure(multigraph, options, iteration, runtime);
    if (!best) break;
    results.substructures.push_back(compressed.contract_instances(*best));
  }
  results.removed_edges = compressed.get_original_edges();
  return results;
}

}  // namespace scheno
