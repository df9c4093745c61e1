#include "core/models/gin.h"
#include "core/models/subdue.h"
#include "core/models/truss.h"
#include "core/models/vog.h"
#include "glue.h"

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix core_find_truss_noise(const Rcpp::List& graph, int k,
                                          const Rcpp::List& settings) {
  const scheno::Graph input = scheno::as_graph(graph);
  return scheno::as_r_pair_matrix(scheno::run_job(settings, [&](scheno::Runtime& runtime) {
    return scheno::find_edges_outside_truss(input, k, runtime);
  }));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_summarise_vog(const Rcpp::List& graph, int min_vertex_count,
                              const Rcpp::List& settings) {
  const scheno::Graph input = scheno::as_graph(graph);
  scheno::VogOptions options;
  options.min_vertex_count = min_vertex_count;
  const scheno::VogSummary summary = scheno::run_job(settings, [&](scheno::Runtime& runtime) {
    return scheno::summarise_vog(input, runtime, options);
  });
  const auto structure_count = static_cast<R_xlen_t>(summary.structures.size());
  Rcpp::IntegerVector shapes(structure_count);
  Rcpp::IntegerVector edge_counts(structure_count);
  Rcpp::NumericVector pair_counts(structure_count);
  Rcpp::List first_sides(structure_count);
  Rcpp::List second_sides(structure_count);
  for (R_xlen_t i = 0; i < structure_count; ++i) {
    const scheno::VogStructure& structure = summary.structures[i];
    shapes[i] = static_cast<int>(structure.shape) + 1;
    edge_counts[i] = static_cast<int>(structure.edge_count);
    pair_counts[i] = static_cast<double>(structure.get_pair_count());
    first_sides[i] = scheno::as_r_indices(structure.first_side);
    second_sides[i] = scheno::as_r_indices(structure.second_side);
  }
  using Rcpp::Named;
  return Rcpp::List::create(
      Named("shapes") = shapes, Named("edge_counts") = edge_counts,
      Named("pair_counts") = pair_counts, Named("first_sides") = first_sides,
      Named("second_sides") = second_sides, Named("description_bits") = summary.description_bits,
      Named("removed_edges") = scheno::as_r_pair_matrix(summary.removed_edges),
      Named("added_edges") = scheno::as_r_pair_matrix(summary.added_edges));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_run_subdue(const Rcpp::List& graph, int beam_width, int max_parent_count,
                           int iteration_count, const Rcpp::List& settings) {
  const scheno::ObservedGraph observed(scheno::as_observed_graph_input(graph));
  // Label values enter the hashed colours, so an offset other than 1 can permute the instances.
  std::vector<scheno::Label> labels = observed.get_types();
  for (scheno::Label& label : labels) ++label;
  scheno::SubdueOptions options;
  options.beam_width = beam_width;
  options.max_parent_count = max_parent_count;
  options.iteration_count = iteration_count;
  const scheno::SubdueResults results = scheno::run_job(settings, [&](scheno::Runtime& runtime) {
    return scheno::discover_substructures(observed, labels, runtime, options);
  });
  using Rcpp::Named;
  Rcpp::List substructures;
  for (const scheno::DiscoveredSubstructure& substructure : results.substructures) {
    std::vector<scheno::Vertex> vertices;
    for (const std::vector<scheno::Vertex>& instance : substructure.instances) {
      vertices.insert(vertices.end(), instance.begin(), instance.end());
    }
    substructures.push_back(Rcpp::List::create(
        Named("compression") = substructure.compression,
        Named("instance_vertices") = scheno::as_r_indices(vertices),
        Named("instance_count") = static_cast<int>(substructure.instances.size()),
        Named("first_instance_edges") =
            scheno::as_r_pair_matrix(substructure.first_instance_edges)));
  }
  return Rcpp::List::create(
      Named("substructures") = substructures,
      Named("removed_edges") = scheno::as_r_pair_matrix(results.removed_edges));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_rank_gin_pairs(const Rcpp::List& graph, const Rcpp::List& gin_options,
                               int pair_count, const Rcpp::List& settings) {
  const scheno::ObservedGraph observed(scheno::as_observed_graph_input(graph));
  const scheno::PairSpace pair_space(observed);
  scheno::GinOptions options;
  options.hidden_width = Rcpp::as<std::size_t>(gin_options["hidden_width"]);
  options.output_width = Rcpp::as<std::size_t>(gin_options["output_width"]);
  options.epoch_count = Rcpp::as<std::size_t>(gin_options["epoch_count"]);
  options.initial_learning_rate = Rcpp::as<double>(gin_options["initial_learning_rate"]);
  options.decay_factor = Rcpp::as<double>(gin_options["decay_factor"]);
  options.decay_interval = Rcpp::as<std::size_t>(gin_options["decay_interval"]);
  options.seed = Rcpp::as<std::uint32_t>(gin_options["seed"]);
  scheno::GinEmbedding embedding;
  const auto ranking = scheno::run_job(settings, [&](scheno::Runtime& runtime) {
    embedding = scheno::train_gin(observed, options, runtime);
    return scheno::rank_gin_pairs(embedding, pair_space, observed.is_directed(), pair_count,
                                  options, runtime);
  });
  std::vector<scheno::Pair> pairs;
  std::vector<double> log_odds;
  for (const scheno::RankedPair& ranked_pair : ranking) {
    pairs.push_back(ranked_pair.pair);
    log_odds.push_back(ranked_pair.log_odds);
  }
  using Rcpp::Named;
  return Rcpp::List::create(Named("pairs") = scheno::as_r_pair_matrix(pairs),
                            Named("log_odds") = log_odds, Named("embedding") = embedding.values,
                            Named("losses") = embedding.losses);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_compute_gin_gradient(const Rcpp::List& graph, int hidden_width, int output_width,
                                     const std::vector<float>& weights,
                                     const Rcpp::IntegerMatrix& non_edges,
                                     const Rcpp::List& settings) {
  const scheno::Graph input = scheno::as_graph(graph);
  scheno::GinOptions options;
  options.hidden_width = hidden_width;
  options.output_width = output_width;
  const std::vector<scheno::Pair> pairs = scheno::as_pairs(non_edges);
  const scheno::GinGradient result = scheno::run_job(settings, [&](scheno::Runtime& runtime) {
    return scheno::compute_gin_gradient(input, weights, pairs, options, runtime);
  });
  return Rcpp::List::create(Rcpp::Named("loss") = result.loss,
                            Rcpp::Named("gradient") = result.gradient);
}
