#include "core/prediction/link_stack.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/prediction/candidate_pairs.h"

namespace scheno {
namespace {

constexpr std::size_t kTraitColumnCount = 2 * TraitFeatures::kFeatureCount;
constexpr float kMaxRoleLogOdds = 10;

}  // namespace

LinkStack::LinkStack(const ObservedGraph& graph, Layer layer, const LinkMatrix& matrix,
                     const PredictionInput& input, const RoleOdds& roles, Runtime& runtime,
                     const LinkStackOptions& options)
    : graph_(graph),
      layer_(layer),
      matrix_(matrix),
      input_(input),
      roles_(roles),
      options_(options),
      index_(matrix.get_graph(), graph.get_types(), runtime),
      link_features_(matrix, runtime),
      sample_(sample_pairs(runtime)) {
  std::vector<RegressionTerm> terms;
  std::size_t column = 0;
  const auto take_columns = [&](std::size_t count, float prior_sd) {
    column += count;
    return make_terms(column - count, count, prior_sd);
  };
  for (const auto& group :
       {take_columns(1, options.slope_prior_sd),
        take_columns(input.prior.get_output_count() - 1, options.unit_prior_sd),
        take_columns(1, options.role_prior_sd), take_columns(1, options.schema_prior_sd),
        take_columns(get_context_size() - 1, options.layer_prior_sd)})
    terms.insert(terms.end(), group.begin(), group.end());
  std::vector<std::vector<RegressionTerm>> candidates;
  for (const Trait& trait : input.traits) {
    trait_features_.emplace_back(matrix, std::vector<const Trait*>{&trait});
    std::vector<RegressionTerm>& group = candidates.emplace_back();
    for (End end = 0; end < 2; ++end, column += TraitFeatures::kFeatureCount) {
      for (const RegressionTerm term :
           TraitFeatures::make_trait_terms(column, options.trait_prior_sd))
        group.push_back(term);
    }
  }
  const std::vector<float> role_log_odds =
      roles.compute_log_odds(layer, sample_.pairs, index_, runtime);
  examples_ = make_examples(matrix, sample_, /*end=*/0,
                            compute_features(sample_.pairs, role_log_odds, runtime));
  saved_bits_ = select_term_groups(examples_, candidates, terms);
  held_out_log_odds_ = regression_.emplace(examples_, terms).leave_out_examples();
}

// Few random absent pairs of a large graph resemble links, so those that do are a stratum.
PairSample LinkStack::sample_pairs(Runtime& runtime) const {
  if (static_cast<double>(matrix_.get_pair_space().get_pair_count()) <=
      options_.max_whole_pair_count)
    return sample_training_pairs(matrix_, {}, options_.max_whole_pair_count);
  return sample_training_pairs(matrix_, propose_absent_pairs(matrix_.get_graph(), index_, runtime),
                               options_.stratum_size);
}

// Whether the symmetric schema has the pair, and each other layer the pair and its reverse.
void LinkStack::write_context(Pair pair, float* output) const {
  const auto& schema = input_.symmetric_schema;
  *output++ = schema && schema->has_edge(pair.move_to_layer(layer_)) ? 1 : 0;
  for (Layer layer = 0; layer < graph_.get_layer_count(); ++layer) {
    if (layer == layer_) continue;
    const float forward = graph_.has_edge(pair.move_to_layer(layer)) ? 1 : 0;
    const float reverse = graph_.has_edge(pair.reverse_direction().move_to_layer(layer)) ? 1 : 0;
    const bool is_directed = matrix_.get_graph().is_directed();
    *output++ = is_directed ? forward : forward + reverse;
    *output++ = is_directed ? reverse : 0;
  }
}

FeatureTable LinkStack::compute_features(Span<Pair> pairs, Span<float> role_log_odds,
                                         Runtime& runtime) const {
  const std::size_t trait_column = input_.prior.get_output_count() + 1 + get_context_size();
  FeatureTable table(pairs.size(), trait_column + trait_features_.size() * kTraitColumnCount);
  input_.prior.write_outputs(link_features_.compute_features(pairs, runtime), table, runtime);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    float* const row = table.get_row(i);
    float* const output = row + input_.prior.get_output_count();
    *output = std::isnan(role_log_odds[i])
                  ? 0
                  : std::clamp(role_log_odds[i], -kMaxRoleLogOdds, kMaxRoleLogOdds) -
                        std::clamp(row[0], -kMaxRoleLogOdds, kMaxRoleLogOdds);
    write_context(pairs[i], output + 1);
  }

  for (std::size_t i = 0; i < trait_features_.size(); ++i) {
    if (!saved_bits_.empty() && saved_bits_[i] == 0) continue;
    const std::size_t column = trait_column + i * kTraitColumnCount;
    trait_features_[i].write_features(pairs, 0, table, column, runtime);
    trait_features_[i].write_features(pairs, 1, table, column + TraitFeatures::kFeatureCount,
                                      runtime);
    // The endpoints of an undirected pair share their weights.
    for (std::size_t row = 0; matrix_.is_symmetric() && row < pairs.size(); ++row) {
      float* const values = table.get_row(row) + column;
      for (std::size_t j = 0; j < TraitFeatures::kFeatureCount; ++j)
        values[j] += std::exchange(values[TraitFeatures::kFeatureCount + j], 0);
    }
  }
  return table;
}

std::vector<float> LinkStack::predict_log_odds(Span<Pair> pairs, Runtime& runtime) const {
  std::vector<float> log_odds(pairs.size());
  std::vector<std::size_t> other_rows;
  std::vector<Pair> other_pairs;
  for (std::size_t row = 0; row < pairs.size(); ++row) {
    const auto match = std::lower_bound(sample_.pairs.begin(), sample_.pairs.end(), pairs[row]);
    if (match != sample_.pairs.end() && *match == pairs[row]) {
      log_odds[row] = held_out_log_odds_[static_cast<std::size_t>(match - sample_.pairs.begin())];
      continue;
    }
    other_rows.push_back(row);
    other_pairs.push_back(pairs[row]);
  }
  const std::vector<float> role_log_odds =
      roles_.compute_log_odds(layer_, other_pairs, index_, runtime);
  const std::size_t chunk_size = std::max(
      options_.min_chunk_size, options_.chunk_size_per_vertex * matrix_.get_vertex_count());
  for (std::size_t begin = 0; begin < other_pairs.size(); begin += chunk_size) {
    const std::size_t end = std::min(other_pairs.size(), begin + chunk_size);
    const std::vector<float> chunk = regression_->compute_log_odds(
        compute_features({other_pairs.data() + begin, other_pairs.data() + end},
                         {role_log_odds.data() + begin, role_log_odds.data() + end}, runtime));
    for (std::size_t i = begin; i < end; ++i) log_odds[other_rows[i]] = chunk[i - begin];
    runtime.report_progress(static_cast<double>(end) / static_cast<double>(other_pairs.size()));
  }
  return log_odds;
}

}  // namespace scheno
