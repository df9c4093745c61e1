#include "core/prediction/candidate_pairs.h"
#include "core/symmetry/orbits.h"
#include "core/symmetry/twins.h"
#include "glue_score.h"

namespace scheno {
namespace {

// Selects the nearest neighbours that R receives, and that the reason for a suspect cites.
struct NeighbourMatrixOptions {
  std::size_t column_count = 3;
  // A nearest neighbour is omitted if its total weight is below the weight of this Jaccard index,
  // as it is too dissimilar to justify a suspect.
  float min_similarity = 0.25F;
};

// A row for each vertex with its nearest neighbours in `direction`, padded with NA.
Rcpp::IntegerMatrix as_r_neighbour_matrix(const NearestNeighbourIndex& index, Vertex vertex_count,
                                          Relation direction,
                                          const NeighbourMatrixOptions& options = {}) {
  const float min_weight = NearestNeighbour::compute_weight(options.min_similarity);
  Rcpp::IntegerMatrix matrix(static_cast<int>(vertex_count),
                             static_cast<int>(options.column_count));
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    const Span<NearestNeighbour> list = index.get_nearest_neighbours(vertex, direction);
    for (std::size_t i = 0; i < options.column_count; ++i) {
      const bool is_similar = i < list.size() && list[i].compute_total_weight() >= min_weight;
      matrix(vertex, i) = is_similar ? static_cast<int>(list[i].vertex) + 1 : NA_INTEGER;
    }
  }
  return matrix;
}

}  // namespace
}  // namespace scheno

// The candidates for suspects in one layer, with the constraints on each and the schema's vertex
// classes. They are all pairs if `has_all_pairs`, and otherwise `flips`, the graph's edges and the
// absent pairs that nearest neighbours propose.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_list_candidates(const Rcpp::List& model, const Rcpp::IntegerMatrix& flips,
                                bool has_all_pairs, bool keep_linked, const Rcpp::List& settings) {
  using namespace scheno;
  Noise noise = as_pairs(flips);
  std::vector<Pair> pairs;
  std::vector<bool> can_flip;
  std::vector<bool> is_last_protected_edge;
  std::vector<Vertex> orbits;
  std::vector<Vertex> twin_classes;
  const NearestNeighbourIndex index = run_graph_job(
      model, settings,
      [&](const ObservedGraph& graph, const AutomorphismEngine& engine, Runtime& runtime) {
        NearestNeighbourIndex result(graph, graph.get_types(), runtime);
        const PairSpace space(graph);
        for (std::uint64_t rank = 0; has_all_pairs && rank < space.get_pair_count(); ++rank)
          pairs.push_back(space.unrank_pair(rank));
        if (!has_all_pairs) pairs = propose_absent_pairs(graph, result, runtime);
        pairs.insert(pairs.end(), noise.begin(), noise.end());
        pairs.insert(pairs.end(), graph.get_edges().begin(), graph.get_edges().end());
        normalise_pairs(graph, pairs);

        ConstraintOptions constraint_options;
        constraint_options.keep_linked = keep_linked;
        const Constraints constraints(graph, std::move(constraint_options));
        for (const Pair& pair : pairs) {
          can_flip.push_back(constraints.can_flip(pair));
          is_last_protected_edge.push_back(!constraints.keeps_protected_edges({&pair, &pair + 1}));
        }

        normalise_pairs(graph, noise);
        const Graph schema = build_schema(graph, noise);
        orbits = find_orbit_representatives(schema, graph.get_types(), engine, runtime);
        twin_classes = find_twin_representatives(schema, graph.get_types());
        return result;
      });
  const auto vertex_count = Rcpp::as<Vertex>(model["vertex_count"]);
  using Rcpp::Named;
  return Rcpp::List::create(
      Named("pairs") = as_r_pair_matrix(pairs), Named("can_flip") = can_flip,
      Named("is_last_protected_edge") = is_last_protected_edge,
      Named("orbits") = as_r_indices(orbits), Named("twin_classes") = as_r_indices(twin_classes),
      Named("nearest_outgoing") = as_r_neighbour_matrix(index, vertex_count, kOut),
      Named("nearest_incoming") = as_r_neighbour_matrix(index, vertex_count, kIn));
}
