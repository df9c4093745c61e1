#include "core/models/slashburn.h"

#include <algorithm>
#include <iterator>
#include <queue>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

class SlashBurn {
 public:
  SlashBurn(const Graph& graph, const VogOptions& options, Runtime& runtime)
      : graph_(graph),
        options_(options),
        runtime_(runtime),
        is_removed_(graph.get_vertex_count(), false),
        neighbour_counts_(graph.get_vertex_count(), 0) {}

  std::vector<std::vector<Vertex>> find_candidates() {
    remove_hubs();
    add_component_candidates();
    return std::move(candidates_);
  }

 private:
  // The greatest has the highest degree, and then the lowest index.
  struct Hub {
    Hub(Vertex hub_vertex, Vertex hub_degree) : degree(hub_degree), vertex(hub_vertex) {}

    bool operator<(Hub other) const {
      return std::pair(degree, other.vertex) < std::pair(other.degree, vertex);
    }

    Vertex degree;
    Vertex vertex;
  };

  void add_candidate(const std::vector<Vertex>& vertices) {
    if (vertices.size() >= options_.min_vertex_count) candidates_.push_back(vertices);
  }

  void remove_hubs() {
    std::vector<Vertex> degrees(graph_.get_vertex_count());
    std::priority_queue<Hub> queue;
    for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
      degrees[vertex] = graph_.get_degree(vertex);
      queue.emplace(vertex, degrees[vertex]);
    }
    while (!queue.empty()) {
      runtime_.throw_if_aborted();
      const Hub hub = queue.top();
      queue.pop();
      if (hub.degree != degrees[hub.vertex]) {
        queue.emplace(hub.vertex, degrees[hub.vertex]);
        continue;
      }
      std::vector<Vertex> spokes;
      for (const AdjacencyEntry entry : graph_.get_neighbours(hub.vertex)) {
        if (is_removed_[entry.get_vertex()]) continue;
        spokes.push_back(entry.get_vertex());
        --degrees[entry.get_vertex()];
      }
      SCHENO_ASSERT(spokes.size() == hub.degree);
      add_hub_candidates(hub.vertex, std::move(spokes));
      is_removed_[hub.vertex] = true;
      hubs_.push_back(hub);
      runtime_.report_progress(options_.slashburn_progress_share *
                               static_cast<double>(hubs_.size()) / graph_.get_vertex_count());
    }
  }

  // The neighbourhood of `hub` covers only one star of a bipartite core. So a second candidate
  // joins the vertices adjacent to most `spokes` with the vertices adjacent to most of those.
  void add_hub_candidates(Vertex hub, std::vector<Vertex> spokes) {
    if (spokes.size() >= options_.min_core_spoke_count) {
      const std::vector<Vertex> hub_side = find_majority_neighbours(spokes);
      if (hub_side.size() >= options_.min_core_side_size) {
        const std::vector<Vertex> spoke_side = find_majority_neighbours(hub_side);
        std::vector<Vertex> core_vertices;
        std::set_union(hub_side.begin(), hub_side.end(), spoke_side.begin(), spoke_side.end(),
                       std::back_inserter(core_vertices));
        add_candidate(core_vertices);
      }
    }
    spokes.push_back(hub);
    add_candidate(spokes);
  }

  // The remaining vertices that are adjacent to more than half of `vertices`, sorted.
  std::vector<Vertex> find_majority_neighbours(const std::vector<Vertex>& vertices) {
    std::vector<Vertex> neighbours;
    for (const Vertex vertex : vertices) {
      for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
        const Vertex neighbour = entry.get_vertex();
        if (++neighbour_counts_[neighbour] == vertices.size() / 2 + 1 && !is_removed_[neighbour]) {
          neighbours.push_back(neighbour);
        }
      }
    }
    for (const Vertex vertex : vertices) {
      for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
        neighbour_counts_[entry.get_vertex()] = 0;
      }
    }
    std::sort(neighbours.begin(), neighbours.end());
    return neighbours;
  }

  // Reinserting the hubs in reverse order merges the components that each removal separated, so no
  // removal needs a graph traversal. Of the components that merge, all but the largest are added.
  void add_component_candidates() {
    std::vector<Vertex> component_ids(graph_.get_vertex_count(), kNoVertex);
    std::vector<std::vector<Vertex>> components(graph_.get_vertex_count());
    Vertex max_degree = 0;
    for (auto hub = hubs_.rbegin(); hub != hubs_.rend(); ++hub) {
      runtime_.throw_if_aborted();
      if (hub->degree > max_degree && max_degree <= options_.max_chain_degree) {
        for (const std::vector<Vertex>& component : components) add_candidate(component);
      }
      max_degree = hub->degree;

      Vertex largest_id = hub->vertex;
      for (const AdjacencyEntry entry : graph_.get_neighbours(hub->vertex)) {
        const Vertex id = component_ids[entry.get_vertex()];
        if (id != kNoVertex && components[id].size() > components[largest_id].size())
          largest_id = id;
      }
      std::vector<Vertex>& largest = components[largest_id];
      for (const AdjacencyEntry entry : graph_.get_neighbours(hub->vertex)) {
        const Vertex id = component_ids[entry.get_vertex()];
        if (id == kNoVertex || id == largest_id) continue;
        const std::vector<Vertex> component = std::exchange(components[id], {});
        add_candidate(component);
        for (const Vertex vertex : component) component_ids[vertex] = largest_id;
        largest.insert(largest.end(), component.begin(), component.end());
      }
      component_ids[hub->vertex] = largest_id;
      largest.push_back(hub->vertex);
    }
    for (const std::vector<Vertex>& component : components) add_candidate(component);
  }

  const Graph& graph_;
  const VogOptions& options_;
  Runtime& runtime_;
  std::vector<bool> is_removed_;
  // All zero between calls of find_majority_neighbours().
  std::vector<Vertex> neighbour_counts_;
  // In order of removal.
  std::vector<Hub> hubs_;
  std::vector<std::vector<Vertex>> candidates_;
};

}  // namespace

std::vector<std::vector<Vertex>> find_slashburn_candidates(const Graph& graph, Runtime& runtime,
                                                           const VogOptions& options) {
  return SlashBurn(graph, options, runtime).find_candidates();
}

}  // namespace scheno
