#include <algorithm>
#include <cmath>

#include "core/runtime/assertion.h"
#include "core/score/batch_scorer.h"
#include "core/score/default_rate.h"
#include "core/symmetry/traces_engine.h"
#include "glue_score.h"

namespace scheno {
namespace {

// Views of the integer matrices in `candidates`, which any thread may read.
std::vector<PairMatrixView> as_matrix_views(const Rcpp::List& candidates) {
  std::vector<PairMatrixView> matrices;
  for (SEXP matrix : candidates) matrices.emplace_back(matrix);
  return matrices;
}

ScoreTable score_matrices(const ScoreModel& model, ScorerPool& scorers, Runtime& runtime,
                          Span<PairMatrixView> matrices, double progress_share) {
  ScoreTable table(model, scorers[0]);
  table.rows = score_noise_sets(
      model, scorers, runtime, matrices.size(),
      [&](std::size_t index, Noise& pairs) { matrices[index].read_pairs(pairs); }, progress_share);
  return table;
}

}  // namespace
}  // namespace scheno

// Whether each item is an integer matrix that needs no conversion. It has a column for each of
// `max_indices`, with values from 1 to that.
// [[Rcpp::export(rng = false)]]
Rcpp::LogicalVector core_are_pair_matrices(const Rcpp::List& items,
                                           const std::vector<int>& max_indices) {
  Rcpp::LogicalVector result(items.size());
  for (R_xlen_t i = 0; i < items.size(); ++i) {
    SEXP item = items[i];
    bool is_valid = TYPEOF(item) == INTSXP && Rf_isMatrix(item) &&
                    static_cast<std::size_t>(Rf_ncols(item)) == max_indices.size();
    const auto row_count = is_valid ? static_cast<std::size_t>(Rf_nrows(item)) : 0;
    for (std::size_t column = 0; is_valid && column < max_indices.size(); ++column) {
      const int* const first = INTEGER(item) + column * row_count;
      is_valid = std::all_of(first, first + row_count,
                             [&](int index) { return index >= 1 && index <= max_indices[column]; });
    }
    result[i] = is_valid;
  }
  return result;
}

// [[Rcpp::export(rng = false)]]
double core_compute_default_noise_rate(int vertex_count, bool is_directed, int layer_count) {
  if (vertex_count < 2) return NA_REAL;
  // R's log-gamma function, so that the rate does not depend on the platform's.
  const double log2_permutation_count = R::lgammafn(vertex_count + 1.0) / std::log(2);
  return scheno::compute_default_noise_rate(static_cast<scheno::Vertex>(vertex_count), is_directed,
                                            static_cast<scheno::Layer>(layer_count),
                                            log2_permutation_count);
}

// The score table of `candidates`, a list of flip matrices.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_score_noise(const Rcpp::List& model, const Rcpp::List& candidates,
                            const Rcpp::List& settings) {
  using namespace scheno;
  const std::vector<PairMatrixView> matrices = as_matrix_views(candidates);
  const NoiseModel noise_model = as_noise_model(model);
  return as_r_score_table(run_graph_job(
      model, settings,
      [&](const ObservedGraph& graph, const AutomorphismEngine& engine, Runtime& runtime) {
        const ScoreModel score_model(graph, noise_model, engine, runtime);
        ScorerPool scorers(score_model);
        return score_matrices(score_model, scorers, runtime, matrices, 1);
      }));
}

// A score table for each of get_batch(1) to get_batch(batch_count), which return lists of flip
// matrices. One batch is in memory at a time.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_score_noise_batches(const Rcpp::List& model, const Rcpp::Function& get_batch,
                                    int batch_count, const Rcpp::List& settings) {
  using namespace scheno;
  const NoiseModel noise_model = as_noise_model(model);
  Rcpp::List batch;
  const std::vector<ScoreTable> tables = run_graph_job(
      model, settings,
      [&](const ObservedGraph& graph, const AutomorphismEngine& engine, Runtime& runtime) {
        const ScoreModel score_model(graph, noise_model, engine, runtime);
        ScorerPool scorers(score_model);
        std::vector<ScoreTable> results;
        std::vector<PairMatrixView> matrices;
        for (int index = 1; index <= batch_count; ++index) {
          runtime.run_on_main_thread([&] {
            batch = get_batch(index);
            matrices = as_matrix_views(batch);
          });
          results.push_back(
              score_matrices(score_model, scorers, runtime, matrices, 1.0 / batch_count));
        }
        return results;
      });
  Rcpp::List results(batch_count);
  std::transform(tables.begin(), tables.end(), results.begin(), as_r_score_table);
  return results;
}

// [[Rcpp::export(rng = false)]]
bool core_has_traces() {
  scheno::Runtime runtime;
  return static_cast<bool>(scheno::make_traces_engine(runtime));
}

// [[Rcpp::export(rng = false)]]
bool core_has_assertions() { return scheno::kAssertionsEnabled; }
