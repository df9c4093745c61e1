#include "core/kernels/hopper.h"
#include "core/kernels/weisfeiler_lehman.h"
#include "glue.h"

namespace {

// `input` is from new_kernel_input() in R. Its labels, features and lengths are concatenated over
// the graphs.
scheno::GraphCollection as_graph_collection(const Rcpp::List& input) {
  const Rcpp::List graphs = input["graphs"];
  const Rcpp::IntegerVector labels = input["labels"];
  const Rcpp::NumericMatrix features = input["features"];
  const Rcpp::NumericVector lengths = input["lengths"];
  const int* next_label = labels.begin();
  const double* next_feature = features.begin();
  const double* next_length = lengths.begin();

  scheno::GraphCollection collection;
  collection.column_count = Rcpp::as<std::size_t>(input["column_count"]);
  collection.feature_count = static_cast<std::size_t>(features.nrow());
  collection.graphs.reserve(static_cast<std::size_t>(graphs.size()));
  for (const Rcpp::List r_graph : graphs) {
    scheno::LabelledGraph& graph = collection.graphs.emplace_back(scheno::as_graph(r_graph));
    const std::size_t vertex_count = graph.graph.get_vertex_count();
    if (labels.size() == 0) {
      graph.labels = scheno::compute_degree_labels(graph.graph);
    } else {
      graph.labels.assign(next_label, next_label + vertex_count);
      next_label += vertex_count;
    }
    if (collection.feature_count > 0) {
      graph.features.assign(next_feature, next_feature + vertex_count * collection.feature_count);
      next_feature += graph.features.size();
    }
    if (lengths.size() > 0) {
      const std::vector<scheno::Pair> pairs = scheno::as_pairs(r_graph["edges"]);
      graph.edge_lengths = scheno::compute_edge_lengths(graph.graph, pairs,
                                                        {next_length, next_length + pairs.size()});
      next_length += pairs.size();
    }
  }
  return collection;
}

// Returns the matrix that compute_kernel(collection, values, runtime, options) fills, or a list of
// `graph_index` and `is_overflow` if it throws KernelLimitError.
template <typename ComputeKernel, typename Options>
SEXP compute_gram_matrix(const Rcpp::List& input, const Rcpp::List& settings,
                         const ComputeKernel& compute_kernel, const Options& options) {
  const scheno::GraphCollection collection = as_graph_collection(input);
  Rcpp::NumericMatrix gram(Rcpp::unwindProtect([&] {
    return Rf_allocMatrix(REALSXP, static_cast<int>(collection.get_row_count()),
                          static_cast<int>(collection.column_count));
  }));
  gram.attr("dimnames") = input["dimnames"];
  double* values = gram.begin();
  scheno::Runtime runtime(scheno::as_runtime_options(settings));
  try {
    scheno::run_job(settings, runtime,
                    [&] { compute_kernel(collection, values, runtime, options); });
  } catch (const scheno::KernelLimitError& error) {
    return Rcpp::List::create(
        Rcpp::Named("graph_index") = error.graph_index + 1,
        Rcpp::Named("is_overflow") = error.reason == scheno::KernelLimitError::Reason::kOverflow);
  }
  return gram;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP core_compute_hopper_kernel(const Rcpp::List& input, int gap, bool use_gaussian,
                                bool should_normalise, double max_entry_count,
                                const Rcpp::List& settings) {
  scheno::HopperOptions options;
  options.gap = static_cast<std::size_t>(gap);
  options.use_gaussian = use_gaussian;
  options.should_normalise = should_normalise;
  options.max_entry_count = static_cast<std::size_t>(max_entry_count);
  return compute_gram_matrix(input, settings, scheno::compute_hopper_kernel, options);
}

// [[Rcpp::export(rng = false)]]
SEXP core_compute_wl_kernel(const Rcpp::List& input, int iteration_count, bool should_normalise,
                            const Rcpp::List& settings) {
  scheno::WeisfeilerLehmanOptions options;
  options.iteration_count = static_cast<std::size_t>(iteration_count);
  options.should_normalise = should_normalise;
  return compute_gram_matrix(input, settings, scheno::compute_weisfeiler_lehman_kernel, options);
}
