#include "core/inference/role_chain.h"

#include "core/inference/flip_posterior.h"
#include "glue_inference.h"

// The hook through which the tests compare RoleChain with the enumerated posterior.
namespace scheno {
namespace {

struct ChainResults {
  std::vector<RoleSample> samples;
  std::vector<ProbableFlip> flips;
};

// An entry of `values` overrides the default of `field`.
template <typename Field>
void read_option(const Rcpp::List& values, const char* name, Field& field) {
  if (values.containsElementNamed(name)) field = Rcpp::as<Field>(values[name]);
}

template <typename Visit>
void for_each_prior(RoleModelOptions& options, const Visit& visit) {
  visit("missing_shape", options.missing_shape);
  visit("missing_tail_weight", options.missing_tail_weight);
  visit("max_missing_rate", options.max_missing_rate);
  visit("mean_spurious_share", options.mean_spurious_share);
  visit("max_spurious_share", options.max_spurious_share);
  visit("log_density_shape_mean", options.log_density_shape_mean);
  visit("log_density_shape_sd", options.log_density_shape_sd);
  visit("log_concentration_mean", options.log_concentration_mean);
  visit("log_concentration_sd", options.log_concentration_sd);
}

RoleChainOptions as_chain_options(const Rcpp::List& values) {
  RoleChainOptions options;
  PartitionSamplerOptions& moves = options.partition_sampler;
  read_option(values, "vertex_move_rate", moves.vertex_move_rate);
  read_option(values, "twin_move_rate", moves.twin_move_rate);
  read_option(values, "merge_split_rate", moves.merge_split_rate);
  read_option(values, "resplit_rate", moves.resplit_rate);
  read_option(values, "max_union_size", moves.max_union_size);
  read_option(values, "launch_scan_count", moves.launch_scan_count);
  return options;
}

// Each row of `roles` names every vertex's role after its first member, with 0 for no role.
Rcpp::List as_r_chain(const ChainResults& results, Vertex vertex_count) {
  const Span<RoleSample> samples = results.samples;
  Rcpp::IntegerMatrix roles(static_cast<int>(samples.size()), static_cast<int>(vertex_count));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::vector<ClassId>& classes = samples[i].assignment;
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      const auto first_member = std::find(classes.begin(), classes.end(), classes[vertex]);
      if (classes[vertex] != vertex_count)
        roles(i, vertex) = static_cast<int>(first_member - classes.begin()) + 1;
    }
  }
  const Span<ProbableFlip> flips = results.flips;
  using Rcpp::Named;
  return Rcpp::List::create(
      Named("roles") = roles, Named("log_joint") = as_r_column(samples, &RoleSample::log_joint),
      Named("layers") = as_r_layers(samples),
      Named("concentration") =
          as_r_column(samples, [](const RoleSample& x) { return x.parameters.concentration; }),
      Named("flips") = Rcpp::List::create(
          Named("from") = as_r_column(flips, [](ProbableFlip flip) { return flip.pair.from + 1; }),
          Named("to") = as_r_column(flips, [](ProbableFlip flip) { return flip.pair.to + 1; }),
          Named("layer") =
              as_r_column(flips, [](ProbableFlip flip) { return flip.pair.layer + 1; }),
          Named("probability") = as_r_column(flips, &ProbableFlip::probability)));
}

}  // namespace
}  // namespace scheno

// For the tests of the sampler. Runs one chain on `graph`, from new_observed_graph(), and returns
// its samples, their probable flips and the priors. `task` is from run_role_chain() in the tests'
// helpers.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_run_role_chain(const Rcpp::List& graph, const Rcpp::List& task,
                               const Rcpp::List& settings) {
  using namespace scheno;
  const ObservedGraph observed(as_observed_graph_input(graph));
  RoleSample start;
  start.parameters = as_role_parameters(task["parameters"]);
  RoleModelOptions model_options;
  Rcpp::List priors;
  for_each_prior(model_options, [&](const char* name, double& field) {
    read_option(task["options"], name, field);
    priors[name] = field;
  });
  if (Rcpp::as<bool>(task["has_fixed_rates"]))
    model_options.fixed_rates = start.parameters.layers[0].rates;
  const RoleModel model(observed, model_options);
  start.assignment = model.make_assignment(as_vertices(task["start_roles"]));
  const RoleChainOptions chain_options = as_chain_options(task["options"]);
  const RandomStream random(Rcpp::as<std::uint32_t>(task["seed"]));
  const auto role_count = Rcpp::as<std::size_t>(task["role_count"]);
  const auto sample_count = Rcpp::as<std::size_t>(task["sample_count"]);
  const auto sweeps_per_sample = Rcpp::as<std::size_t>(task["sweeps_per_sample"]);
  const auto work_per_sample = Rcpp::as<double>(task["work_per_sample"]);
  const auto updates_parameters = Rcpp::as<bool>(task["updates_parameters"]);

  const ChainResults results = run_job(settings, [&](Runtime& runtime) {
    const PartnerIndex partners(model, runtime);
    const TwinIndex twins(observed);
    RoleChain chain(model, partners, twins, start, random, runtime, chain_options);
    chain.impose_role_count(role_count, chain_options.initial_role_count_penalty);
    ChainSchedule schedule;
    schedule.steps_per_sample = sweeps_per_sample * model.get_linked_vertices().size();
    if (updates_parameters) schedule.steps_per_update = model.get_linked_vertices().size();
    if (work_per_sample > 0) schedule = chain.run_burn_in(work_per_sample, work_per_sample);
    ChainResults chain_results;
    for (std::size_t i = 0; i < sample_count; ++i) {
      runtime.throw_if_aborted();
      chain.advance_to_sample(schedule);
      chain_results.samples.push_back(chain.get_sample());
    }
    std::vector<const RoleSample*> samples(sample_count);
    for (std::size_t i = 0; i < sample_count; ++i) samples[i] = &chain_results.samples[i];
    chain_results.flips = find_probable_flips(model, samples, runtime);
    return chain_results;
  });
  Rcpp::List output = as_r_chain(results, observed.get_vertex_count());
  output["priors"] = priors;
  return output;
}
