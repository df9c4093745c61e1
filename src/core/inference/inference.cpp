#include "core/inference/inference.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/inference/consensus.h"
#include "core/inference/description_length.h"
#include "core/inference/flip_selection.h"
#include "core/inference/grid_recognition.h"
#include "core/inference/mutual_problem.h"
#include "core/inference/noise_tests.h"
#include "core/inference/role_code.h"
#include "core/runtime/assertion.h"
#include "core/symmetry/twins.h"

namespace scheno {
namespace {

constexpr double kNoCode = std::numeric_limits<double>::infinity();

RoleParameters average_parameters(Span<RoleSample> samples) {
  RoleParameters means;
  for (std::size_t i = 0; i < samples[0].parameters.layers.size(); ++i) {
    const auto average = [&](const auto& get_value) {
      double sum = 0;
      for (const RoleSample& sample : samples) sum += get_value(sample.parameters.layers[i]);
      return sum / static_cast<double>(samples.size());
    };
    LayerParameters& mean = means.layers.emplace_back();
    mean.rates.missing = average([](const LayerParameters& x) { return x.rates.missing; });
    mean.rates.spurious = average([](const LayerParameters& x) { return x.rates.spurious; });
    mean.density_shape = average([](const LayerParameters& x) { return x.density_shape; });
    for (std::size_t kind = 0; kind < 2; ++kind) {
      for (std::size_t state = 0; state < 3; ++state) {
        mean.state_weights[kind][state] =
            average([&](const LayerParameters& x) { return x.state_weights[kind][state]; });
      }
    }
  }
  return means;
}

class Inference {
 public:
  Inference(const SearchProblem& problem, InferenceOptions options)
      : problem_(problem),
        graph_(problem.get_graph()),
        options_(std::move(options)),
        model_(graph_, options_.model),
        twins_(graph_),
        random_code_(compute_random_code(model_)) {
    options_.sampler.effort = problem.effort;
    options_.sampler.seed = problem.seed;
    results_.code_lengths.fill(kNoCode);
    results_.roles.assign(graph_.get_vertex_count(), kNoVertex);
    results_.role_probabilities.assign(graph_.get_vertex_count(), 1);
  }

  InferenceResults choose_explanation(const Noise& start) {
    for (const LayerModel& layer : model_.get_layers())
      results_.sampled_layers.push_back(layer.get_layer());
    get_code_length(Explanation::kNone) = random_code_.length;
    set_empirical_rates();
    if (graph_.get_edges().empty()) return results_;
    code_as_observed();
    code_with_fills();
    const bool has_role_count = options_.sampler.role_count > 0;
    // Random flips hardly ever give a tree or a grid, so these have none.
    const bool can_have_noise = !is_tree_or_grid(graph_);
    if (can_have_noise) code_by_repair(start);
    if (can_have_noise || has_role_count) sample_roles(start);
    if (can_have_noise) code_by_roles();
    const bool merges_roles = can_have_noise && !has_role_count && is_role_evidence_weak();
    if (merges_roles) code_by_merged_roles();

    if (has_role_count || find_shortest_explanation() == Explanation::kRoles) adopt_sampled_roles();
    if (find_shortest_explanation() == Explanation::kRoles) {
      adopt_sampled_rates();
      adopt_sampled_noise();
      if (merges_roles) adopt_fewer_roles();
    }
    if (find_shortest_explanation() == Explanation::kRepair) adopt_repair_noise();
    results_.explanation = find_shortest_explanation();
    if (results_.explanation == Explanation::kSymmetry) {
      results_.noise = std::move(symmetric_fills_);
      results_.flip_probabilities.assign(results_.noise.size(), 1 / sum_explanation_weights());
    }
    if (results_.explanation != Explanation::kRoles && !has_role_count) adopt_twin_classes();
    return std::move(results_);
  }

 private:
  double& get_code_length(Explanation explanation) {
    return results_.code_lengths[static_cast<std::size_t>(explanation)];
  }

  double get_min_code_length() const {
    return *std::min_element(results_.code_lengths.begin(), results_.code_lengths.end());
  }

  // Relative to the weight of the shortest.
  double sum_explanation_weights() const {
    double total_weight = 0;
    for (const double code_length : results_.code_lengths)
      total_weight += std::exp2(get_min_code_length() - code_length);
    return total_weight;
  }

  Explanation find_shortest_explanation() const {
    const auto& lengths = results_.code_lengths;
    return static_cast<Explanation>(std::min_element(lengths.begin(), lengths.end()) -
                                    lengths.begin());
  }

  void code_as_observed() {
    const AutomorphismGroup& group = problem_.model.get_group();
    const std::vector<Vertex>& vertices = model_.get_linked_vertices();
    if (std::all_of(vertices.begin(), vertices.end(),
                    [&](Vertex vertex) { return group.orbits[vertex] == vertex; }))
      return;
    get_code_length(Explanation::kSymmetry) =
        std::min(compute_twin_code_length(model_, graph_, twins_.get_representatives()),
                 compute_symmetry_code_length(model_, graph_, group));
  }

  void code_with_fills() {
    if (graph_.get_unobserved().is_empty()) return;
    RepairModel model = find_fill_model(problem_, model_, options_.repair);
    if (model.code_length >= get_code_length(Explanation::kSymmetry)) return;
    get_code_length(Explanation::kSymmetry) = model.code_length;
    symmetric_fills_ = std::move(model.noise);
  }

  void code_by_repair(const Noise& start) {
    RepairModel repair = find_repair_model(problem_, model_, start, options_.repair);
    get_code_length(Explanation::kRepair) = repair.code_length;
    repair_noise_ = std::move(repair.noise);
  }

  void sample_roles(const Noise& start) {
    RoleSamplerOptions& options = options_.sampler;
    if (options.start_labels.empty() && !start.empty())
      options.start_labels =
          find_twin_representatives(build_schema(graph_, start), graph_.get_types());
    if (options.role_count == 0)
      options.min_useful_log_joint =
          compute_min_useful_log_joint(model_, random_code_, get_min_code_length());
    results_.posterior = sample_role_posterior(model_, twins_, problem_.runtime, options);
  }

  std::vector<const RoleSample*> thin_samples(std::size_t min_count) const {
    const std::vector<RoleSample>& samples = results_.posterior.samples;
    const auto max_sample_count = static_cast<std::size_t>(
        problem_.effort * options_.max_thinned_size / model_.get_edge_count());
    const std::size_t sample_count =
        std::min(samples.size(), std::max(min_count, max_sample_count));
    std::vector<const RoleSample*> thinned_samples(sample_count);
    for (std::size_t i = 0; i < sample_count; ++i)
      thinned_samples[i] = &samples[(i + 1) * samples.size() / sample_count - 1];
    return thinned_samples;
  }

  void code_by_roles() {
    role_code_ =
        find_shortest_role_code(model_, random_code_, results_.posterior.samples, thin_samples(0));
    get_code_length(Explanation::kRoles) = role_code_.length;
  }

  bool is_role_evidence_weak() const {
    const auto& lengths = results_.code_lengths;
    const double other_length = *std::min_element(lengths.begin(), lengths.end() - 1);
    return std::abs(role_code_.length - other_length) <= options_.max_weak_margin &&
           model_.get_edge_count() <= options_.max_merged_edge_count;
  }

  void code_by_merged_roles() {
    const std::vector<RoleSample>& samples = results_.posterior.samples;
    std::vector<std::pair<std::size_t, std::size_t>> ranking(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) ranking[i] = {samples[i].role_count, i};
    std::sort(ranking.begin(), ranking.end());
    ranking.resize(std::min(ranking.size(), options_.merged_sample_count));
    for (const auto& [count, index] : ranking) {
      if (count <= options_.max_merged_role_count)
        try_merged_roles(model_, random_code_, samples[index], role_code_);
    }
    get_code_length(Explanation::kRoles) = role_code_.length;
  }

  // If the shortest description has fewer roles than the samples, these become samples with so
  // many. The flips stay those of the first samples, which do not rest on one number of roles.
  void adopt_fewer_roles() {
    const std::vector<RoleSample>& samples = results_.posterior.samples;
    const std::size_t role_count = role_code_.count_roles();
    const auto coarse_count = static_cast<double>(
        std::count_if(samples.begin(), samples.end(),
                      [&](const RoleSample& sample) { return sample.role_count <= role_count; }));
    if (role_count > options_.max_resampled_role_count || problem_.runtime.is_stop_requested() ||
        coarse_count >= options_.min_role_count_share * static_cast<double>(samples.size()))
      return;
    RoleSamplerOptions& options = options_.sampler;
    options.role_count = role_count;
    options.start_labels = role_code_.assignment;
    options.min_useful_log_joint = std::numeric_limits<double>::lowest();
    results_.posterior = sample_role_posterior(model_, twins_, problem_.runtime, options);
    adopt_sampled_roles();
    adopt_sampled_rates();
  }

  // The probability of the repair's flips is that of the repair among the explanations.
  void adopt_repair_noise() {
    // With such flips as a part of the structure, the repair describes the graph as observed.
    if (is_noise_clustered(problem_, repair_noise_)) {
      get_code_length(Explanation::kSymmetry) =
          std::exchange(get_code_length(Explanation::kRepair), kNoCode);
      symmetric_fills_.clear();
      return;
    }
    results_.noise = std::move(repair_noise_);
    results_.flip_probabilities = compute_repair_shares(problem_, results_.noise);
    for (double& probability : results_.flip_probabilities)
      probability /= sum_explanation_weights();
    set_empirical_rates();
  }

  void adopt_sampled_rates() {
    const RoleParameters means = average_parameters(results_.posterior.samples);
    for (std::size_t i = 0; i < means.layers.size(); ++i)
      results_.rates[model_.get_layers()[i].get_layer()] =
          options_.model.fixed_rates.value_or(means.layers[i].rates);
  }

  void adopt_sampled_noise() {
    std::vector<LayerFlipRules> rules(graph_.get_layer_count());
    for (std::size_t i = 0; i < model_.get_layers().size(); ++i) {
      const LayerModel& layer = model_.get_layers()[i];
      const NoiseRates rates = results_.rates[layer.get_layer()];
      LayerFlipRules& rule = rules[layer.get_layer()];
      rule.is_mutual = layer.is_mutual();
      rule.allows_fills = role_code_.uses_roles[i];
      if (!role_code_.uses_roles[i]) results_.random_layers.push_back(layer.get_layer());
      rule.allows_removals = role_code_.uses_roles[i] &&
                             !are_degrees_too_even(model_, layer, results_.roles, rates.missing);
      rule.allows_additions =
          rule.allows_removals &&
          (options_.model.fixed_rates ||
           !are_full_blocks_indistinct(results_.blocks, layer.get_layer(), rates.missing));
    }
    const std::vector<ProbableFlip> candidates =
        find_probable_flips(model_, thin_samples(options_.min_flip_sample_count), problem_.runtime);
    for (const ProbableFlip flip : select_feasible_flips(problem_, candidates, rules)) {
      results_.noise.push_back(flip.pair);
      results_.flip_probabilities.push_back(flip.probability);
    }
    SCHENO_ASSERT(problem_.constraints.is_feasible(results_.noise));
  }

  void adopt_sampled_roles() {
    const std::vector<RoleSample>& samples = results_.posterior.samples;
    ConsensusOptions options;
    options.keeps_role_count = options_.sampler.role_count > 0;
    RoleSample consensus;
    consensus.assignment =
        model_.make_assignment(find_consensus(model_, samples, problem_.runtime, options));
    consensus.parameters = average_parameters(samples);
    for (const Vertex vertex : model_.get_linked_vertices())
      results_.roles[vertex] = consensus.assignment[vertex];
    results_.role_probabilities = compute_role_probabilities(model_, samples, consensus.assignment);
    results_.blocks = classify_blocks(model_, consensus);
  }

  void adopt_twin_classes() {
    results_.posterior = {};
    results_.blocks.clear();
    results_.role_probabilities.assign(graph_.get_vertex_count(), 1);
    if (results_.explanation == Explanation::kNone) return;
    const Graph schema = build_schema(graph_, results_.noise);
    results_.roles = find_twin_representatives(schema, graph_.get_types());
    for (Vertex vertex = 0; vertex < graph_.get_vertex_count(); ++vertex) {
      if (graph_.get_degree(vertex) == 0 &&
          (graph_.get_unobserved().is_empty() || schema.get_degree(vertex) == 0))
        results_.roles[vertex] = kNoVertex;
    }
  }

  void set_empirical_rates() {
    results_.rates.assign(graph_.get_layer_count(),
                          options_.model.fixed_rates.value_or(NoiseRates{0, 0}));
    if (options_.model.fixed_rates) return;
    for (const LayerModel& layer : model_.get_layers()) {
      const FlipCount flips = count_layer_flips(layer, results_.noise);
      const double edge_count =
          layer.get_edge_count() + static_cast<double>(flips.added - flips.removed);
      NoiseRates& rates = results_.rates[layer.get_layer()];
      rates.missing = static_cast<double>(flips.added) / std::max(1.0, edge_count);
      rates.spurious = static_cast<double>(flips.removed) /
                       std::max(1.0, layer.get_total_pair_count() - edge_count);
    }
  }

  const SearchProblem& problem_;
  const ObservedGraph& graph_;
  InferenceOptions options_;
  RoleModel model_;
  TwinIndex twins_;
  RandomCode random_code_;
  RoleCode role_code_;
  Noise symmetric_fills_;
  Noise repair_noise_;
  InferenceResults results_;
};

}  // namespace

InferenceResults infer_decomposition(const SearchProblem& problem, const Noise& start,
                                     InferenceOptions options) {
  if (!is_mutual(problem.get_graph()))
    return Inference(problem, std::move(options)).choose_explanation(start);

  const Subproblem undirected = make_undirected_problem(problem);
  InferenceResults results = Inference(undirected.get_problem(), std::move(options))
                                 .choose_explanation(list_mutual_pairs(start));
  add_reverse_flips(results.noise, results.flip_probabilities);
  SCHENO_ASSERT(problem.constraints.is_feasible(results.noise));
  return results;
}

}  // namespace scheno
