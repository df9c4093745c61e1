#include "core/models/edge_swaps.h"
#include "core/models/niche.h"
#include "glue.h"

namespace {

// R's generator. Valid only on the main thread, in a function exported with `rng = true`.
class RGenerator final : public scheno::RandomSource {
 public:
  double draw_uniform(double min, double max) override { return R::runif(min, max); }
  double draw_beta(double alpha, double beta) override { return R::rbeta(alpha, beta); }
};

}  // namespace

// Returns the matrix of (prey, predator) edges, or NULL if every attempt is rejected.
// [[Rcpp::export(rng = true)]]
Rcpp::RObject core_sample_niche_web(int species_count, int edge_count) {
  RGenerator generator;
  const auto edges =
      scheno::sample_niche_web(species_count, edge_count, generator, Rcpp::checkUserInterrupt);
  if (!edges) return R_NilValue;
  return Rcpp::wrap(scheno::as_r_pair_matrix(*edges));
}

// `graph` is from new_observed_graph() in R, and has one layer. `links` are simple, and keep their
// orientation if `is_oriented`.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix core_swap_links(const Rcpp::List& graph, const Rcpp::IntegerMatrix& links,
                                    bool is_oriented, double attempt_count, double seed,
                                    const Rcpp::List& settings) {
  using namespace scheno;
  const UnobservedPairs unobserved(Rcpp::as<Vertex>(graph["vertex_count"]),
                                   Rcpp::as<bool>(graph["is_directed"]),
                                   as_pairs(graph["unobserved"]));
  std::vector<Pair> edges = as_pairs(links);
  return as_r_pair_matrix(run_job(settings, [&](Runtime& runtime) {
    return swap_edges(std::move(edges), is_oriented, unobserved,
                      static_cast<std::uint64_t>(attempt_count),
                      RandomStream(static_cast<std::uint64_t>(seed)), runtime);
  }));
}
