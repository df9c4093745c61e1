#include "core/inference/inference.h"

#include "glue_inference.h"
#include "glue_search.h"

namespace scheno {
namespace {

// As a column of a matrix, numbered from 1 with NA for `missing_value`.
template <typename Iterator>
void write_r_labels(Span<Vertex> labels, Vertex missing_value, Iterator output) {
  std::transform(labels.begin(), labels.end(), output, [&](Vertex label) {
    return label == missing_value ? NA_INTEGER : static_cast<int>(label) + 1;
  });
}

// Every sample's parameters, and the partitions of at most `max_partition_count` of them.
Rcpp::List as_r_samples(Span<RoleSample> samples, Vertex vertex_count,
                        std::size_t max_partition_count) {
  const std::size_t count = std::min(samples.size(), max_partition_count);
  Rcpp::IntegerMatrix roles(static_cast<int>(vertex_count), static_cast<int>(count));
  Rcpp::IntegerVector indices(static_cast<R_xlen_t>(count));
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t index = (i + 1) * samples.size() / count - 1;
    indices[static_cast<R_xlen_t>(i)] = static_cast<int>(index) + 1;
    write_r_labels(samples[index].assignment, vertex_count, roles.begin() + i * vertex_count);
  }
  using Rcpp::Named;
  return Rcpp::List::create(
      Named("roles") = roles, Named("indices") = indices, Named("layers") = as_r_layers(samples),
      Named("parameters") = Rcpp::List::create(
          Named("chain") =
              as_r_column(samples, [](const RoleSample& x) { return x.chain_index + 1; }),
          Named("role_count") = as_r_column(samples, &RoleSample::role_count),
          Named("concentration") =
              as_r_column(samples, [](const RoleSample& x) { return x.parameters.concentration; }),
          Named("log_joint") = as_r_column(samples, &RoleSample::log_joint)));
}

Rcpp::List as_r_inference(const InferenceResults& results, std::size_t max_partition_count) {
  const auto vertex_count = static_cast<Vertex>(results.roles.size());
  Rcpp::IntegerVector roles(vertex_count);
  write_r_labels(results.roles, kNoVertex, roles.begin());
  const Span<RoleBlock> blocks = results.blocks;
  const RolePosterior& posterior = results.posterior;
  using Rcpp::Named;
  return Rcpp::List::create(
      Named("explanation") = static_cast<int>(results.explanation) + 1,
      Named("code_lengths") =
          Rcpp::NumericVector(results.code_lengths.begin(), results.code_lengths.end()),
      Named("flip_probabilities") = results.flip_probabilities,
      Named("rates") = Rcpp::List::create(
          Named("missing") = as_r_column<NoiseRates>(results.rates, &NoiseRates::missing),
          Named("spurious") = as_r_column<NoiseRates>(results.rates, &NoiseRates::spurious)),
      Named("random_layers") = as_r_indices(results.random_layers),
      Named("sampled_layers") = as_r_indices(results.sampled_layers), Named("roles") = roles,
      Named("role_probabilities") = results.role_probabilities,
      Named("blocks") = Rcpp::List::create(
          Named("from") = as_r_column(blocks, [](RoleBlock block) { return block.roles.from + 1; }),
          Named("to") = as_r_column(blocks, [](RoleBlock block) { return block.roles.to + 1; }),
          Named("layer") =
              as_r_column(blocks, [](RoleBlock block) { return block.roles.layer + 1; }),
          Named("state") = as_r_column(blocks, [](RoleBlock block) { return block.state + 1; })),
      Named("samples") = as_r_samples(posterior.samples, vertex_count, max_partition_count),
      Named("diagnostics") = Rcpp::List::create(
          Named("converged") = posterior.is_converged, Named("agreement") = posterior.agreement,
          Named("r_hat") = posterior.r_hat,
          Named("chains") = static_cast<int>(posterior.chain_count),
          Named("sweeps") = posterior.sweep_count));
}

}  // namespace
}  // namespace scheno

// `task` is from new_inference_task() in R. The result is that of run_search_task(), with
// `inference`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_infer_decomposition(const Rcpp::List& model, const Rcpp::List& task,
                                    const Rcpp::List& settings) {
  using namespace scheno;
  InferenceOptions options;
  options.sampler.role_count = Rcpp::as<std::size_t>(task["role_count"]);
  options.sampler.start_labels = as_vertices(task["start_roles"]);
  if (Rcpp::as<bool>(task["has_fixed_rates"]))
    options.model.fixed_rates = as_noise_model(model).get_rates();
  InferenceResults results;
  Rcpp::List output =
      run_search_task(model, task, settings, [&](const SearchProblem& problem, const Noise& start) {
        results = infer_decomposition(problem, start, std::move(options));
        return std::vector<Candidate>{{problem.get_graph(), results.noise, kNoScore}};
      });
  output["inference"] =
      as_r_inference(results, Rcpp::as<std::size_t>(task["max_stored_partitions"]));
  return output;
}
