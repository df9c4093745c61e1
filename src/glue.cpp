#include "glue.h"

namespace scheno {

PairMatrixView::PairMatrixView(SEXP matrix)
    : values_(INTEGER(matrix)),
      row_count_(static_cast<std::size_t>(Rf_nrows(matrix))),
      has_layers_(Rf_ncols(matrix) == 3) {}

void PairMatrixView::read_pairs(std::vector<Pair>& pairs) const {
  // Masking turns the vertex index 0 into UnobservedPairs::kEveryVertex.
  const auto read_index = [](int index) {
    return static_cast<Vertex>(index - 1) & Pair::kMaxVertex;
  };
  const std::size_t row_count = row_count_;
  const int* const values = values_;
  pairs.resize(row_count);
  Pair* const output = pairs.data();
  for (std::size_t row = 0; row < row_count; ++row)
    output[row] = {read_index(values[row]), read_index(values[row_count + row])};
  for (std::size_t row = 0; has_layers_ && row < row_count; ++row)
    output[row] = output[row].move_to_layer(read_index(values[2 * row_count + row]));
}

std::vector<Pair> as_pairs(const Rcpp::IntegerMatrix& matrix) {
  std::vector<Pair> pairs;
  PairMatrixView(matrix).read_pairs(pairs);
  return pairs;
}

Rcpp::IntegerMatrix as_r_pair_matrix(Span<Pair> pairs, bool has_layers) {
  Rcpp::IntegerMatrix matrix(static_cast<int>(pairs.size()), has_layers ? 3 : 2);
  for (std::size_t row = 0; row < pairs.size(); ++row) {
    matrix(row, 0) = static_cast<int>(pairs[row].from + 1);
    matrix(row, 1) = pairs[row].to + 1;
    if (has_layers) matrix(row, 2) = pairs[row].layer + 1;
  }
  return matrix;
}

bool has_layer_column(const Rcpp::List& graph) { return Rf_ncols(graph["edges"]) == 3; }

std::vector<Vertex> as_vertices(const Rcpp::IntegerVector& indices) {
  std::vector<Vertex> vertices(indices.begin(), indices.end());
  for (Vertex& vertex : vertices) --vertex;
  return vertices;
}

Rcpp::IntegerVector as_r_indices(Span<Vertex> vertices) {
  Rcpp::IntegerVector indices(vertices.begin(), vertices.end());
  for (int& index : indices) ++index;
  return indices;
}

Graph as_graph(const Rcpp::List& graph) {
  return {Rcpp::as<Vertex>(graph["vertex_count"]), Rcpp::as<bool>(graph["is_directed"]),
          as_pairs(graph["edges"])};
}

ObservedGraph::Input as_observed_graph_input(const Rcpp::List& graph) {
  const Rcpp::LogicalVector sides = graph["sides"];
  ObservedGraph::Input input;
  input.vertex_count = Rcpp::as<Vertex>(graph["vertex_count"]);
  input.is_directed = Rcpp::as<bool>(graph["is_directed"]);
  input.edges = as_pairs(graph["edges"]);
  input.layer_count = Rcpp::as<Layer>(graph["layer_count"]);
  input.unobserved = as_pairs(graph["unobserved"]);
  input.edge_weights = Rcpp::as<std::vector<double>>(graph["edge_weights"]);
  input.visit_counts = Rcpp::as<std::vector<double>>(graph["visit_counts"]);
  input.types = as_vertices(graph["types"]);
  input.sides.assign(sides.begin(), sides.end());
  return input;
}

RuntimeOptions as_runtime_options(const Rcpp::List& settings) {
  RuntimeOptions options;
  options.thread_count = Rcpp::as<int>(settings["thread_count"]);
  return options;
}

void run_job(const Rcpp::List& settings, Runtime& runtime, const std::function<void()>& job) {
  const Rcpp::Function poll = settings["poll"];
  runtime.run_job(job, [&](double progress) {
    // An interrupt becomes a C++ exception, so the workers are joined before R unwinds.
    Rcpp::unwindProtect([] {
      R_CheckUserInterrupt();
      return R_NilValue;
    });
    return Rcpp::as<bool>(poll(progress));
  });
}

}  // namespace scheno
