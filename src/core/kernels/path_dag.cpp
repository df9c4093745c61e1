#include "core/kernels/path_dag.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>
#include <queue>
#include <utility>

#include "core/runtime/assertion.h"

namespace scheno {
namespace {

// Path lengths within this relative tolerance are equal, such as 0.1 + 0.2 and 0.3.
constexpr double kLengthTolerance = 1e-12;

// A counting sort in two passes of visit_arcs(add_arc), which calls add_arc(from, to) for each arc.
// In the second pass, add_arc() returns the arc's index in `lists.targets`.
template <typename VisitArcs>
void fill_adjacency_lists(PathDag::AdjacencyLists& lists, std::size_t list_count,
                          const VisitArcs& visit_arcs) {
  lists.offsets.assign(list_count + 2, 0);
  visit_arcs([&](Vertex from, Vertex) { return lists.offsets[from + 2]++; });
  std::partial_sum(lists.offsets.begin(), lists.offsets.end(), lists.offsets.begin());
  lists.targets.resize(lists.offsets.back());
  visit_arcs([&](Vertex from, Vertex to) {
    lists.targets[lists.offsets[from + 1]] = to;
    return lists.offsets[from + 1]++;
  });
}

}  // namespace

PathDag::PathDag(const LabelledGraph& graph) : nodes_(graph.graph.get_vertex_count(), kNoVertex) {
  const std::vector<Pair>& edges = graph.graph.get_edges();
  const bool is_directed = graph.graph.is_directed();
  arc_lengths_.resize(graph.edge_lengths.size() * (is_directed ? 1 : 2));
  fill_adjacency_lists(arcs_, graph.graph.get_vertex_count(), [&](const auto& add_arc) {
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const std::size_t arc = add_arc(edges[i].from, edges[i].to);
      const std::size_t reverse_arc = is_directed ? arc : add_arc(edges[i].to, edges[i].from);
      if (!arc_lengths_.empty()) {
        arc_lengths_[arc] = arc_lengths_[reverse_arc] = graph.edge_lengths[i];
      }
    }
  });
  if (!arc_lengths_.empty()) {
    distances_.assign(graph.graph.get_vertex_count(), std::numeric_limits<double>::infinity());
  }
}

void PathDag::find_shortest_paths(Vertex root) {
  for (const Vertex vertex : vertices_) nodes_[vertex] = kNoVertex;
  vertices_.clear();
  children_.offsets.assign(1, 0);
  children_.targets.resize(std::max(children_.targets.size(), arcs_.targets.size()));
  if (arc_lengths_.empty()) {
    run_bfs(root);
  } else {
    run_dijkstra(root);
  }
  SCHENO_ASSERT(children_.offsets.size() == vertices_.size() + 1);
}

void PathDag::add_node(Vertex vertex) {
  nodes_[vertex] = get_node_count();
  vertices_.push_back(vertex);
}

void PathDag::run_bfs(Vertex root) {
  add_node(root);
  std::size_t arc_count = 0;
  Vertex next_level_begin = 0;
  for (Vertex node = 0; node < get_node_count(); ++node) {
    if (node == next_level_begin) next_level_begin = get_node_count();
    for (const Vertex to : arcs_[vertices_[node]]) {
      if (nodes_[to] == kNoVertex) add_node(to);
      children_.targets[arc_count] = nodes_[to];
      arc_count += nodes_[to] >= next_level_begin ? 1 : 0;
    }
    children_.offsets.push_back(arc_count);
  }
}

void PathDag::run_dijkstra(Vertex root) {
  using QueueEntry = std::pair<double, Vertex>;
  std::priority_queue<QueueEntry, std::vector<QueueEntry>, std::greater<>> queue;
  distances_[root] = 0;
  queue.emplace(0, root);
  while (!queue.empty()) {
    const auto [distance, from] = queue.top();
    queue.pop();
    if (nodes_[from] != kNoVertex) continue;
    add_node(from);
    for (std::size_t arc = arcs_.offsets[from]; arc < arcs_.offsets[from + 1]; ++arc) {
      const Vertex to = arcs_.targets[arc];
      if (distance + arc_lengths_[arc] >= distances_[to]) continue;
      distances_[to] = distance + arc_lengths_[arc];
      queue.emplace(distances_[to], to);
    }
  }

  std::size_t arc_count = 0;
  for (const Vertex from : vertices_) {
    for (std::size_t arc = arcs_.offsets[from]; arc < arcs_.offsets[from + 1]; ++arc) {
      const Vertex to = arcs_.targets[arc];
      const double excess = distances_[from] + arc_lengths_[arc] - distances_[to];
      // The cap at half of the arc's length excludes a very short arc between equidistant vertices.
      const double tolerance = std::min(kLengthTolerance * distances_[to], arc_lengths_[arc] / 2);
      if (excess <= tolerance && nodes_[to] > nodes_[from]) {
        children_.targets[arc_count++] = nodes_[to];
      }
    }
    children_.offsets.push_back(arc_count);
  }
  for (const Vertex vertex : vertices_) {
    distances_[vertex] = std::numeric_limits<double>::infinity();
  }
}

// A breadth-first search of depth `gap` + 1 from each node, with the output list as its queue.
bool PathDag::add_gap_arcs(std::size_t gap, std::size_t max_arc_count, const Runtime& runtime) {
  if (gap == 0) return true;
  std::vector<Vertex>& last_sources = workspace_;
  last_sources.assign(get_node_count(), kNoVertex);
  gap_children_.offsets.assign(1, 0);
  std::vector<Vertex>& targets = gap_children_.targets;
  std::size_t arc_count = 0;
  for (Vertex node = 0; node < get_node_count(); ++node) {
    runtime.throw_if_aborted();
    if (arc_count > max_arc_count) return false;
    if (targets.size() < arc_count + get_node_count()) targets.resize(arc_count + get_node_count());
    const auto enqueue_children = [&](Vertex parent) {
      for (const Vertex child : children_[parent]) {
        targets[arc_count] = child;
        arc_count += last_sources[child] != node ? 1 : 0;
        last_sources[child] = node;
      }
    };
    std::size_t queue_head = arc_count;
    enqueue_children(node);
    for (std::size_t depth = 0; depth < gap && queue_head < arc_count; ++depth) {
      for (const std::size_t level_end = arc_count; queue_head < level_end; ++queue_head) {
        enqueue_children(targets[queue_head]);
      }
    }
    gap_children_.offsets.push_back(arc_count);
  }
  std::swap(children_, gap_children_);
  return true;
}

const PathDag::AdjacencyLists& PathDag::find_parents() {
  fill_adjacency_lists(parents_, get_node_count(), [&](const auto& add_arc) {
    for (Vertex node = 0; node < get_node_count(); ++node) {
      for (const Vertex child : children_[node]) {
        SCHENO_ASSERT(node < child && child < get_node_count());
        add_arc(child, node);
      }
    }
  });
  return parents_;
}

std::size_t PathDag::compute_height() {
  std::vector<Vertex>& heights = workspace_;
  heights.resize(get_node_count());
  for (Vertex node = get_node_count(); node-- > 0;) {
    Vertex child_height = 0;
    for (const Vertex child : children_[node])
      child_height = std::max(child_height, heights[child]);
    heights[node] = child_height + 1;
  }
  return heights[0];
}

}  // namespace scheno
