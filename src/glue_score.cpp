#include "glue_score.h"

#include "core/symmetry/traces_engine.h"

namespace scheno {
namespace {

// `bliss` is compute_bliss_group() in R. The model list protects it, so workers copy only a
// pointer.
AutomorphismEngine make_bliss_engine(SEXP bliss, Runtime& runtime) {
  return [bliss, &runtime](const SimpleColouredGraph& input, EngineOutputOptions outputs) {
    EngineResult result;
    runtime.run_on_main_thread([&] {
      // A failed allocation must become an exception too, or R would longjmp past running threads.
      const Rcpp::List arguments = Rcpp::unwindProtect([&]() -> SEXP {
        return Rcpp::List::create(as_r_pair_matrix(input.graph.get_edges()),
                                  as_r_indices(input.colours));
      });
      const Rcpp::List group = Rcpp::Function(bliss)(
          arguments[0], arguments[1], outputs.needs_orbits, outputs.needs_canonical_labelling);
      result.group.log2_order = Rcpp::as<double>(group["log2_order"]);
      result.group.orbits = as_vertices(group["orbits"]);
      result.canonical_labelling = as_vertices(group["canonical_order"]);
    });
    return result;
  };
}

// `rule` is NULL, a matrix of pairs or a raw vector of bits.
PairRule as_pair_rule(SEXP rule, const Rcpp::List& model) {
  PairRule result;
  if (TYPEOF(rule) == RAWSXP) {
    result.bit_matrix.assign(RAW(rule), RAW(rule) + Rf_xlength(rule));
  } else if (!Rf_isNull(rule)) {
    result.allowed_pairs.emplace(Rcpp::as<Vertex>(model["vertex_count"]),
                                 Rcpp::as<bool>(model["is_directed"]), as_pairs(rule),
                                 Rcpp::as<Layer>(model["layer_count"]));
  }
  return result;
}

Rcpp::List as_r_term_columns(Span<ScoreTerms> rows) {
  using Rcpp::Named;
  return Rcpp::List::create(
      Named("score") = as_r_column(rows, &ScoreTerms::get_score),
      Named("log2_aut") = as_r_column(rows, &ScoreTerms::log2_aut),
      Named("log2_stabiliser") = as_r_column(rows, &ScoreTerms::log2_stabiliser),
      Named("noise_cost") = as_r_column(rows, &ScoreTerms::noise_cost),
      Named("added") = as_r_column(rows, [](const ScoreTerms& row) { return row.flips.added; }),
      Named("removed") = as_r_column(rows, [](const ScoreTerms& row) { return row.flips.removed; }),
      Named("filled") = as_r_column(rows, &ScoreTerms::fill_count),
      Named("isolated_vertex_count") = as_r_column(rows, &ScoreTerms::isolated_vertex_count));
}

}  // namespace

AutomorphismEngine as_engine(const Rcpp::List& model, Runtime& runtime) {
  if (Rcpp::as<bool>(model["approximate"])) return {};
  AutomorphismEngine engine;
  if (Rcpp::as<bool>(model["prefers_traces"])) engine = make_traces_engine(runtime);
  return engine ? engine : make_bliss_engine(model["bliss"], runtime);
}

NoiseModel as_noise_model(const Rcpp::List& model) {
  const Rcpp::NumericVector model_rates = model["rates"];
  NoiseRates rates;
  // A graph without pairs has no default rate, and its score does not depend on the rates.
  if (Rcpp::as<Vertex>(model["vertex_count"]) >= 2) {
    rates.missing = model_rates["missing"];
    rates.spurious = model_rates["spurious"];
  }
  return NoiseModel(rates);
}

ConstraintOptions as_constraint_options(const Rcpp::List& constraints, const Rcpp::List& model) {
  ConstraintOptions options;
  options.can_add = as_pair_rule(constraints["can_add"], model);
  options.can_remove = as_pair_rule(constraints["can_remove"], model);
  options.keep_linked = Rcpp::as<bool>(constraints["keep_linked"]);
  return options;
}

Rcpp::List as_r_score_table(const ScoreTable& table) {
  using Rcpp::Named;
  return Rcpp::List::create(
      Named("baseline") = as_r_term_columns({&table.baseline, &table.baseline + 1}),
      Named("terms") = as_r_term_columns(table.rows),
      Named("log2_no_noise_probability") = table.log2_no_noise_probability);
}

}  // namespace scheno
