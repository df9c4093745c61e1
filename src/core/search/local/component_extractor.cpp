#include "core/search/local/component_extractor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/constraints/protected_edge_counter.h"
#include "core/runtime/assertion.h"
#include "core/runtime/random.h"
#include "core/symmetry/twins.h"

namespace scheno {
namespace {

// The last element is kNoVertex if there are 2 vertices.
using VertexTuple = std::array<Vertex, kMaxExtractedComponentSize>;

Span<Vertex> get_vertices(const VertexTuple& tuple) {
  return {tuple.data(), tuple.data() + (tuple.back() == kNoVertex ? 2 : 3)};
}

struct Subgraph {
  VertexTuple tuple;
  // In bits: the cost of its cut and of the lost twin symmetry, minus its own symmetry.
  double cost;
};

class ComponentExtractor {
 public:
  ComponentExtractor(const SearchProblem& problem, const Noise& incumbent, double min_gain_per_flip,
                     const ComponentExtractorOptions& options)
      : problem_(problem),
        graph_(problem.get_graph()),
        options_(options),
        min_gain_per_flip_(min_gain_per_flip),
        twin_gains_(graph_.get_vertex_count(), 0),
        is_extracted_(graph_.get_vertex_count(), false),
        protected_edges_(problem.constraints) {
    const std::vector<Vertex> representatives =
        find_twin_representatives(build_schema(graph_, incumbent), graph_.get_types());
    std::vector<Vertex> class_sizes(graph_.get_vertex_count(), 0);
    for (const Vertex representative : representatives) ++class_sizes[representative];
    for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
      twin_gains_[vertex] = 2 * std::log2(class_sizes[representatives[vertex]]);
    }
    for (const Pair pair : incumbent) {
      for (const Vertex endpoint : {pair.from, Vertex{pair.to}}) {
        twin_gains_[endpoint] = std::max(0.0, twin_gains_[endpoint] - min_gain_per_flip);
      }
    }
  }

  Noise extract_components() {
    for (Vertex centre = 0;
         centre < graph_.get_vertex_count() && !problem_.runtime.is_stop_requested(); ++centre) {
      if (graph_.get_degree(centre) > options_.max_cut_size) continue;
      const Span<AdjacencyEntry> entries = graph_.get_neighbours(centre);
      for (std::size_t i = 0; i < entries.size(); ++i) {
        const Vertex neighbour = entries[i].get_vertex();
        if (centre < neighbour) add_subgraph({centre, neighbour, kNoVertex});
        for (std::size_t j = 0; j < i; ++j)
          add_subgraph({centre, neighbour, entries[j].get_vertex()});
      }
    }
    // The classes of 2 vertices come first: they cost least, and one large class gains most.
    for (auto& [key, subgraphs] : isomorphism_classes_) extract_best_prefix(subgraphs);
    normalise_pairs(graph_, noise_);
    SCHENO_ASSERT(problem_.is_feasible(noise_));
    return noise_;
  }

 private:
  // The edges that leave `tuple` and are not yet removed. Valid until the next call.
  const Noise& compute_cut(const VertexTuple& tuple) {
    cut_.clear();
    for (const Vertex vertex : get_vertices(tuple)) {
      for (const AdjacencyEntry entry : graph_.get_neighbours(vertex)) {
        const Vertex neighbour = entry.get_vertex();
        if (is_extracted_[neighbour] ||
            std::find(tuple.begin(), tuple.end(), neighbour) != tuple.end()) {
          continue;
        }
        graph_.for_each_edge(vertex, entry, [&](Pair edge) { cut_.push_back(edge); });
      }
    }
    return cut_;
  }

  // Adds the subgraph on `tuple` to its isomorphism class, if its cut is small and can be removed.
  void add_subgraph(VertexTuple tuple) {
    const std::size_t vertex_count = get_vertices(tuple).size();
    std::size_t degree_sum = 0;
    double cost = 0;
    for (const Vertex vertex : get_vertices(tuple)) {
      degree_sum += graph_.get_degree(vertex);
      cost += twin_gains_[vertex];
    }
    if (degree_sum > options_.max_cut_size + 2 * (vertex_count - 1)) return;
    if (!try_remove_edges(compute_cut(tuple))) return;
    truncate_noise(0);
    cost += min_gain_per_flip_ * static_cast<double>(cut_.size());

    // The canonical hash is the minimum over all vertex orders. Each order that attains it is an
    // automorphism.
    const auto end = tuple.begin() + static_cast<std::ptrdiff_t>(vertex_count);
    std::partial_sort(tuple.begin(), end, end);
    std::uint64_t canonical_hash = ~std::uint64_t{0};
    int automorphism_count = 0;
    do {
      std::uint64_t hash = 0;
      for (std::size_t i = 0; i < vertex_count; ++i) {
        const Relation relation = graph_.get_relation(tuple[i], tuple[(i + 1) % vertex_count]);
        hash = mix_hash(hash, pack_colour(graph_.get_types()[tuple[i]], relation));
      }
      automorphism_count =
          hash < canonical_hash ? 1 : automorphism_count + (hash == canonical_hash ? 1 : 0);
      canonical_hash = std::min(canonical_hash, hash);
    } while (std::next_permutation(tuple.begin(), end));
    cost -= 2 * std::log2(automorphism_count);
    isomorphism_classes_[{vertex_count, canonical_hash}].push_back(Subgraph{tuple, cost});
  }

  // Appends all of `edges` to the noise or, if the budget or a constraint forbids one, none.
  bool try_remove_edges(const Noise& edges) {
    const std::size_t flip_count = noise_.size();
    if (flip_count + edges.size() > problem_.budget) return false;
    for (const Pair edge : edges) {
      if (!problem_.constraints.can_remove(edge) || protected_edges_.is_last_protected_edge(edge)) {
        truncate_noise(flip_count);
        return false;
      }
      noise_.push_back(edge);
      protected_edges_.update_counts(edge, /*is_removed=*/true);
    }
    return true;
  }

  void truncate_noise(std::size_t flip_count) {
    for (; noise_.size() > flip_count; noise_.pop_back()) {
      protected_edges_.update_counts(noise_.back(), /*is_removed=*/false);
    }
  }

  // Copy k gains 2 log2(k) bits, so the first copies have a net loss. Extracts disjoint subgraphs
  // in order of cost, then keeps the prefix with the highest total gain.
  void extract_best_prefix(std::vector<Subgraph>& subgraphs) {
    std::stable_sort(subgraphs.begin(), subgraphs.end(),
                     [](const Subgraph& a, const Subgraph& b) { return a.cost < b.cost; });
    const auto is_extracted = [&](Vertex vertex) -> bool { return is_extracted_[vertex]; };
    std::vector<Vertex> extracted_vertices;
    std::size_t copy_count = 0;
    double gain = 0;
    double best_gain = 0;
    std::size_t best_vertex_count = 0;
    std::size_t best_flip_count = noise_.size();
    for (const Subgraph& subgraph : subgraphs) {
      const Span<Vertex> vertices = get_vertices(subgraph.tuple);
      if (std::any_of(vertices.begin(), vertices.end(), is_extracted) ||
          !try_remove_edges(compute_cut(subgraph.tuple))) {
        continue;
      }
      for (const Vertex vertex : vertices) is_extracted_[vertex] = true;
      extracted_vertices.insert(extracted_vertices.end(), vertices.begin(), vertices.end());
      gain += 2 * std::log2(++copy_count) - subgraph.cost;
      if (gain > best_gain) {
        best_gain = gain;
        best_vertex_count = extracted_vertices.size();
        best_flip_count = noise_.size();
      }
    }
    truncate_noise(best_flip_count);
    for (std::size_t i = best_vertex_count; i < extracted_vertices.size(); ++i) {
      is_extracted_[extracted_vertices[i]] = false;
    }
  }

  const SearchProblem& problem_;
  const ObservedGraph& graph_;
  ComponentExtractorOptions options_;
  double min_gain_per_flip_;
  // The bits that each vertex gains as a twin under the incumbent, net of the flips at it.
  std::vector<double> twin_gains_;
  std::vector<bool> is_extracted_;
  ProtectedEdgeCounter protected_edges_;
  // Keyed by vertex count and canonical hash.
  std::map<std::pair<std::size_t, std::uint64_t>, std::vector<Subgraph>> isomorphism_classes_;
  Noise cut_;
  Noise noise_;
};

}  // namespace

Noise extract_isomorphic_components(const SearchProblem& problem, const Noise& incumbent,
                                    double min_gain_per_flip,
                                    const ComponentExtractorOptions& options) {
  return ComponentExtractor(problem, incumbent, min_gain_per_flip, options).extract_components();
}

}  // namespace scheno
