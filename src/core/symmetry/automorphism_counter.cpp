#include "core/symmetry/automorphism_counter.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/symmetry/component_decomposition.h"

namespace scheno {

AutomorphismGroup AutomorphismCounter::compute_group(ColouredGraph& graph) {
  DisjointSets orbits(graph.get_vertex_count());
  AutomorphismGroup group;
  group.log2_order = count_automorphisms(graph, &orbits);
  preprocessor_.lift_orbits_to_trees(orbits);
  group.orbits = orbits.compute_representatives();
  return group;
}

double AutomorphismCounter::count_automorphisms(ColouredGraph& graph, DisjointSets* orbits) {
  runtime_.throw_if_aborted();
  graph.reset_original_vertices();
  double log2_order = preprocessor_.reduce_graph(graph, orbits);
  if (graph.get_vertex_count() == 0) return log2_order;

  // The colouring is equitable, so the colour sets of two components are equal or disjoint. A class
  // holds the components of one colour set and vertex count. Only those can be isomorphic.
  find_components(graph);
  const auto get_class_key = [&](Span<Vertex> component) {
    return std::make_pair(min_colours_[component[0]], component.size());
  };
  const auto has_lower_key = [&](Span<Vertex> a, Span<Vertex> b) {
    return get_class_key(a) < get_class_key(b);
  };
  std::stable_sort(components_.begin(), components_.end(), has_lower_key);
  const Span<Span<Vertex>> components = components_;
  for (const Span<Vertex>* class_begin = components.begin(); class_begin != components.end();) {
    const Span<Span<Vertex>> component_class(
        class_begin, std::upper_bound(class_begin, components.end(), *class_begin, has_lower_key));
    log2_order += engine_ ? compute_class_order(graph, component_class, orbits)
                          : compute_class_bound(graph, component_class, orbits);
    class_begin = component_class.end();
  }
  return log2_order;
}

void AutomorphismCounter::find_components(const ColouredGraph& graph) {
  constexpr Colour kUnvisited = ~Colour{0};
  min_colours_.assign(graph.get_vertex_count(), kUnvisited);
  vertices_by_component_.resize(graph.get_vertex_count());
  components_.clear();
  Vertex* queue_end = vertices_by_component_.data();
  for (Vertex root = 0; root < graph.get_vertex_count(); ++root) {
    if (min_colours_[root] != kUnvisited) continue;
    Vertex* const component_begin = queue_end;
    *queue_end++ = root;
    min_colours_[root] = graph.colours[root];
    for (const Vertex* queue_head = component_begin; queue_head != queue_end; ++queue_head) {
      min_colours_[root] = std::min(min_colours_[root], graph.colours[*queue_head]);
      for (const AdjacencyEntry entry : graph.get_neighbours(*queue_head)) {
        if (min_colours_[entry.get_vertex()] != kUnvisited) continue;
        min_colours_[entry.get_vertex()] = 0;
        *queue_end++ = entry.get_vertex();
      }
    }
    std::sort(component_begin, queue_end);
    components_.emplace_back(component_begin, queue_end);
  }
}

// `vertices` must be a union of components.
void AutomorphismCounter::extract_subgraph(const ColouredGraph& graph, Span<Vertex> vertices) {
  subgraph_.assign_subgraph(graph, vertices, subgraph_indices_,
                            [](Vertex, AdjacencyEntry) { return true; });
}

void AutomorphismCounter::merge_subgraph_orbits(Span<Vertex> subgraph_orbits,
                                                DisjointSets& orbits) const {
  for (Vertex vertex = 0; vertex < subgraph_.get_vertex_count(); ++vertex) {
    orbits.unite_sets(subgraph_.original_vertices[vertex],
                      subgraph_.original_vertices[subgraph_orbits[vertex]]);
  }
}

// k isomorphic components give a wreath product of order k! |Aut|^k.
double AutomorphismCounter::compute_class_order(const ColouredGraph& graph,
                                                Span<Span<Vertex>> component_class,
                                                DisjointSets* orbits) {
  struct IsomorphismType {
    bool is_certified = false;
    std::size_t copy_count = 0;
    // The first copy's leaf, as original vertices. Empty if `orbits` is null.
    std::vector<Vertex> first_leaf;
  };
  std::map<std::vector<std::uint64_t>, IsomorphismType> types_by_certificate;
  std::vector<Vertex> uncertified_vertices;
  std::size_t search_depth = 0;
  double log2_order = 0;
  for (const Span<Vertex> component : component_class) {
    extract_subgraph(graph, component);
    const double log2_bound = search_tree_.traverse_first_path(subgraph_);
    IsomorphismType& type = types_by_certificate[search_tree_.get_certificate()];
    if (++type.copy_count == 1) {
      type.is_certified = search_tree_.certify_bound();
      if (type.is_certified && orbits != nullptr) {
        merge_subgraph_orbits(search_tree_.compute_orbits(), *orbits);
        for (const Vertex vertex : search_tree_.get_first_leaf())
          type.first_leaf.push_back(subgraph_.original_vertices[vertex]);
      }
    }
    if (!type.is_certified) {
      search_depth = std::max(search_depth, search_tree_.get_depth());
      uncertified_vertices.insert(uncertified_vertices.end(), component.begin(), component.end());
      continue;
    }
    log2_order += log2_bound + std::log2(type.copy_count);
    for (std::size_t i = 0; i < type.first_leaf.size(); ++i) {
      orbits->unite_sets(type.first_leaf[i],
                         subgraph_.original_vertices[search_tree_.get_first_leaf()[i]]);
    }
  }
  if (uncertified_vertices.empty()) return log2_order;

  std::sort(uncertified_vertices.begin(), uncertified_vertices.end());
  extract_subgraph(graph, uncertified_vertices);
  const AutomorphismGroup engine_group = compute_group_by_components(
      encode_as_simple_graph(subgraph_, search_depth), engine_, orbits != nullptr);
  if (orbits != nullptr) merge_subgraph_orbits(engine_group.orbits, *orbits);
  return log2_order + engine_group.log2_order;
}

// Assumes that all components of the class are isomorphic, and that each colour is one orbit.
double AutomorphismCounter::compute_class_bound(const ColouredGraph& graph,
                                                Span<Span<Vertex>> component_class,
                                                DisjointSets* orbits) {
  std::map<Colour, Vertex> representatives;
  double log2_bound = 0;
  std::size_t copy_count = 0;
  for (const Span<Vertex> component : component_class) {
    extract_subgraph(graph, component);
    log2_bound += search_tree_.traverse_first_path(subgraph_) + std::log2(++copy_count);
    for (Vertex vertex = 0; orbits != nullptr && vertex < subgraph_.get_vertex_count(); ++vertex) {
      const Vertex original_vertex = subgraph_.original_vertices[vertex];
      orbits->unite_sets(
          representatives.emplace(subgraph_.colours[vertex], original_vertex).first->second,
          original_vertex);
    }
  }
  return log2_bound;
}

}  // namespace scheno
