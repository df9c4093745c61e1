#pragma once

#include <Rcpp/Lightest>
#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "core/graph/observed_graph.h"
#include "core/runtime/runtime.h"

// The conversions that all glue files share. Vertex indices start at 1 in R and at 0 in the core.
namespace scheno {

// An integer matrix with two columns of vertex indices, and optionally one of layer indices. The
// vertex index 0 stands for every vertex.
class PairMatrixView {
 public:
  explicit PairMatrixView(SEXP matrix);

  // Does not call R.
  void read_pairs(std::vector<Pair>& pairs) const;

 private:
  const int* values_;
  std::size_t row_count_;
  bool has_layers_;
};

std::vector<Pair> as_pairs(const Rcpp::IntegerMatrix& matrix);
Rcpp::IntegerMatrix as_r_pair_matrix(Span<Pair> pairs, bool has_layers = false);

// Whether the pair matrices of `graph`, from new_observed_graph() in R, have three columns.
bool has_layer_column(const Rcpp::List& graph);

std::vector<Vertex> as_vertices(const Rcpp::IntegerVector& indices);
Rcpp::IntegerVector as_r_indices(Span<Vertex> vertices);

// The result of `getter`, a pointer to a member or a function, for each of `rows`.
template <typename Row, typename Getter>
Rcpp::NumericVector as_r_column(Span<Row> rows, Getter getter) {
  Rcpp::NumericVector values(static_cast<R_xlen_t>(rows.size()));
  std::transform(rows.begin(), rows.end(), values.begin(),
                 [&](const Row& row) { return static_cast<double>(std::invoke(getter, row)); });
  return values;
}

// `graph` is from as_core_graph() in R.
Graph as_graph(const Rcpp::List& graph);

// `graph` is from new_observed_graph() in R.
ObservedGraph::Input as_observed_graph_input(const Rcpp::List& graph);

// In these three, `settings` is from new_runtime() in R, and `job` must not call R.
RuntimeOptions as_runtime_options(const Rcpp::List& settings);
void run_job(const Rcpp::List& settings, Runtime& runtime, const std::function<void()>& job);

// Returns job(runtime).
template <typename Job>
auto run_job(const Rcpp::List& settings, const Job& job) {
  Runtime runtime(as_runtime_options(settings));
  std::optional<decltype(job(runtime))> result;
  run_job(settings, runtime, [&] { result.emplace(job(runtime)); });
  return std::move(*result);
}

}  // namespace scheno
