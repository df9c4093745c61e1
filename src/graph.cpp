#include <string>

#include "core/constraints/pair_space.h"
#include "core/graph/trophic_levels.h"
#include "core/symmetry/orbits.h"
#include "core/symmetry/twins.h"
#include "glue_score.h"

namespace scheno {
namespace {

// `space` is from new_pair_space() in R.
PairSpace as_pair_space(const Rcpp::List& space) {
  const Rcpp::LogicalVector sides = space["sides"];
  return {Rcpp::as<Vertex>(space["vertex_count"]), Rcpp::as<bool>(space["is_directed"]),
          std::vector<std::uint8_t>(sides.begin(), sides.end()), as_pairs(space["edges"])};
}

}  // namespace
}  // namespace scheno

// [[Rcpp::export(rng = false)]]
double core_count_space_pairs(const Rcpp::List& space) {
  return static_cast<double>(scheno::as_pair_space(space).get_pair_count());
}

// The rank of each row of `pairs`, from 1, or NA for a pair outside `space`.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_rank_pairs(const Rcpp::List& space, const Rcpp::IntegerMatrix& pairs) {
  using namespace scheno;
  const PairSpace pair_space = as_pair_space(space);
  return as_r_column<Pair>(as_pairs(pairs), [&](Pair pair) {
    return pair_space.contains(pair) ? static_cast<double>(pair_space.rank_pair(pair) + 1)
                                     : NA_REAL;
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix core_unrank_pairs(const Rcpp::List& space, const std::vector<double>& ranks) {
  using namespace scheno;
  const PairSpace pair_space = as_pair_space(space);
  std::vector<Pair> pairs(ranks.size());
  std::transform(ranks.begin(), ranks.end(), pairs.begin(), [&](double rank) {
    return pair_space.unrank_pair(static_cast<std::uint64_t>(rank) - 1);
  });
  return as_r_pair_matrix(pairs);
}

// For each of `partitions`, the smallest vertex of each vertex's class. "orbit" and "twin_class"
// are of the schema that `flips` give, and "observed_orbit" is of the graph.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_find_vertex_classes(const Rcpp::List& model, const Rcpp::IntegerMatrix& flips,
                                    const std::vector<std::string>& partitions,
                                    const Rcpp::List& settings) {
  using namespace scheno;
  Noise noise = as_pairs(flips);
  const auto classes = run_graph_job(
      model, settings,
      [&](const ObservedGraph& graph, const AutomorphismEngine& engine, Runtime& runtime) {
        normalise_pairs(graph, noise);
        const Graph schema = build_schema(graph, noise);
        std::vector<std::vector<Vertex>> results;
        results.reserve(partitions.size());
        for (const std::string& partition : partitions) {
          results.push_back(partition == "twin_class"
                                ? find_twin_representatives(schema, graph.get_types())
                                : find_orbit_representatives(partition == "orbit" ? schema : graph,
                                                             graph.get_types(), engine, runtime));
        }
        return results;
      });
  Rcpp::List results(static_cast<R_xlen_t>(classes.size()));
  std::transform(classes.begin(), classes.end(), results.begin(), as_r_indices);
  results.names() = partitions;
  return results;
}

// [[Rcpp::export(rng = false)]]
std::vector<double> core_compute_trophic_levels(int vertex_count, const Rcpp::IntegerMatrix& arcs,
                                                int max_iteration_count) {
  scheno::TrophicLevelOptions options;
  options.max_iteration_count = static_cast<std::size_t>(max_iteration_count);
  return scheno::compute_trophic_levels(static_cast<scheno::Vertex>(vertex_count),
                                        scheno::as_pairs(arcs), options);
}
