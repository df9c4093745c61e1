#include "core/prediction/trait_features.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/runtime/random.h"

namespace scheno {
namespace {

// These are for the narrow kernel and the wide one. A bandwidth is in standard deviations.
constexpr std::array<float, 2> kBandwidths = {0.15F, 0.8F};
constexpr std::array<float, 2> kOtherCategorySimilarities = {0.002F, 0.05F};
constexpr std::array<float, 2> kMissingValueSimilarities = {0.02F, 0.2F};
// The weight of the partner's density in a vote.
constexpr float kDensityWeight = 0.07F;
constexpr Vertex kReferenceVertexCount = 1000;

}  // namespace

LineDensity compute_partner_density(const LinkMatrix& matrix, Pair pair, End end) {
  const Vertex partner = get_endpoint(pair, 1 - end);
  const PairStatus status = get_endpoint(pair, end) < matrix.get_vertex_count()
                                ? matrix.get_status(pair)
                                : PairStatus::kUnobserved;
  const auto all_link_count = static_cast<double>(matrix.get_graph().get_edges().size());
  const double density = all_link_count / (matrix.get_observed_pair_count() + 1);
  const double link_count = static_cast<double>(matrix.get_partners(1 - end, partner).size()) -
                            (status == PairStatus::kLink ? 1 : 0);
  const double pair_count =
      matrix.count_observed_pairs(1 - end, partner) - (status == PairStatus::kUnobserved ? 0 : 1);
  // The prior is half a link at the graph's density.
  return {static_cast<float>(link_count / std::max(1.0, pair_count)),
          static_cast<float>(std::min(0.999, (link_count + 0.5) / (pair_count + 0.5 / density)))};
}

struct TraitFeatures::Endpoint {
  Vertex vertex;
  End end;
  std::size_t side;
  // Its links at `end` and at the other. They are empty for a new vertex.
  std::array<Span<Vertex>, 2> lines{};
  bool has_observed_line = false;
  // Over the other observed lines at `end`.
  Similarities similarity_sums{};
  // The logarithm of the similar lines' mean length, relative to that of all.
  Similarities log_length_ratios{};
};

TraitFeatures::TraitFeatures(const LinkMatrix& matrix, std::vector<const Trait*> traits)
    : matrix_(matrix),
      traits_(std::move(traits)),
      reference_interval_(1 + matrix.get_vertex_count() / kReferenceVertexCount) {
  const float interval_length = traits_.size() == 1 ? 0.5F : 1;
  std::map<std::vector<float>, std::uint64_t> level_indices;
  for (std::size_t vertex = 0; vertex < traits_[0]->values.size(); ++vertex) {
    std::vector<float> key;
    for (const Trait* trait : traits_) {
      const float value = trait->values[vertex];
      key.push_back(std::isnan(value)   ? HUGE_VALF
                    : trait->is_numeric ? std::floor(value / interval_length)
                                        : value);
    }
    levels_.push_back(level_indices.emplace(key, level_indices.size()).first->second);
  }
  const ObservedGraph& graph = matrix.get_graph();
  level_totals_.fill(std::vector<LineTotals>(2 * level_indices.size()));
  for (Vertex vertex = 0; vertex < matrix.get_vertex_count(); ++vertex) {
    if (is_reference(vertex)) reference_vertices_.push_back(vertex);
    const std::size_t side = graph.get_side(vertex);
    for (End end = 0; end < 2; ++end) {
      for (LineTotals* totals :
           {&level_totals_[end][get_level(vertex, side)], &side_totals_[end][side]}) {
        totals->line_count += matrix.is_line_observed(end, vertex) ? 1 : 0;
        totals->link_count += static_cast<double>(matrix.get_partners(end, vertex).size());
      }
    }
    for (const Vertex partner : matrix.get_partners(0, vertex))
      ++block_link_counts_[get_level(vertex, side) << 32U |
                           get_level(partner, graph.get_side(partner))];
  }
}

// A vertex with many links lowers the mean of the others, so a negative weight on such a mean would
// predict the training vertices from their own links.
std::vector<RegressionTerm> TraitFeatures::make_trait_terms(std::size_t first_column,
                                                            float prior_sd) {
  constexpr std::size_t kMeanCount = 5;
  std::vector<RegressionTerm> terms = make_terms(first_column, kFeatureCount, prior_sd);
  for (std::size_t i = 0; i < kMeanCount; ++i) terms[i].is_nonnegative = true;
  return terms;
}

bool TraitFeatures::is_reference(Vertex vertex) const {
  return mix_hash(vertex) % reference_interval_ == 0;
}

TraitFeatures::Similarities TraitFeatures::compute_similarities(Vertex a, Vertex b) const {
  Similarities similarities = {1, 1};
  for (const Trait* trait : traits_) {
    const float difference = trait->values[a] - trait->values[b];
    if (difference == 0 || (std::isnan(trait->values[a]) && std::isnan(trait->values[b]))) continue;
    for (std::size_t i = 0; i < 2; ++i) {
      const float root = 1 / (1 + difference * difference / (kBandwidths[i] * kBandwidths[i]));
      similarities[i] *= std::isnan(difference) ? kMissingValueSimilarities[i]
                         : trait->is_numeric    ? root * root
                                                : kOtherCategorySimilarities[i];
    }
  }
  return similarities;
}

TraitFeatures::Endpoint TraitFeatures::summarise_endpoint(Vertex vertex, End end,
                                                          std::size_t side) const {
  Endpoint endpoint{vertex, end, side};
  if (vertex < matrix_.get_vertex_count()) {
    endpoint.lines = {matrix_.get_partners(end, vertex), matrix_.get_partners(1 - end, vertex)};
    endpoint.has_observed_line = matrix_.is_line_observed(end, vertex);
  }
  const LineTotals& totals = side_totals_[end][side];
  const auto mean_length = static_cast<float>((totals.link_count + 1) / (totals.line_count + 1));
  Similarities length_sums{};
  for (const Vertex other : reference_vertices_) {
    if (other == vertex || matrix_.get_graph().get_side(other) != side ||
        !matrix_.is_line_observed(end, other))
      continue;
    const bool is_linked =
        std::binary_search(endpoint.lines[1].begin(), endpoint.lines[1].end(), other);
    const auto length = static_cast<float>(matrix_.get_partners(end, other).size() - is_linked);
    const Similarities similarities = compute_similarities(vertex, other);
    for (std::size_t i = 0; i < 2; ++i) {
      endpoint.similarity_sums[i] += static_cast<float>(reference_interval_) * similarities[i];
      length_sums[i] += static_cast<float>(reference_interval_) * similarities[i] * length;
    }
  }
  for (std::size_t i = 0; i < 2; ++i)
    endpoint.log_length_ratios[i] = std::log((length_sums[i] / mean_length + kDensityWeight) /
                                             (endpoint.similarity_sums[i] + kDensityWeight));
  return endpoint;
}

// The log odds of the link among the vertices with similar traits, relative to those among all.
float* TraitFeatures::write_votes(const Endpoint& endpoint, Vertex partner, float* output) const {
  const End end = endpoint.end;
  const auto sum_similarities = [&](Span<Vertex> voters) {
    Similarities sums{};
    for (const Vertex voter : voters) {
      if (voter == endpoint.vertex) continue;
      const Similarities similarities = compute_similarities(endpoint.vertex, voter);
      sums = {sums[0] + similarities[0], sums[1] + similarities[1]};
    }
    return sums;
  };
  const bool is_partner_counted =
      matrix_.get_graph().get_sides().empty() && matrix_.is_line_observed(end, partner);
  const Similarities linked_sums = sum_similarities(matrix_.get_partners(1 - end, partner));
  const Similarities unobserved_sums =
      sum_similarities(matrix_.get_unobserved_partners(1 - end, partner));
  const Similarities partner_sums = sum_similarities({&partner, &partner + is_partner_counted});
  const LineDensity density =
      compute_partner_density(matrix_, make_pair_at(end, endpoint.vertex, partner), end);
  const auto compare_sums = [](float sum, float expected_sum, float share) {
    return std::log((sum + kDensityWeight * share) / (expected_sum + kDensityWeight * share));
  };
  for (std::size_t i = 0; i < 2; ++i) {
    const float total = std::max(
        linked_sums[i], endpoint.similarity_sums[i] - unobserved_sums[i] - partner_sums[i]);
    *output++ =
        compare_sums(linked_sums[i], total * density.observed, density.estimate) -
        compare_sums(total - linked_sums[i], total * (1 - density.observed), 1 - density.estimate);
    *output++ = endpoint.log_length_ratios[i];
  }
  return output;
}

// The links between the levels of the two vertices, relative to those that their degrees predict.
float TraitFeatures::compute_block_ratio(const Endpoint& endpoint, Vertex partner) const {
  const ObservedGraph& graph = matrix_.get_graph();
  const End end = endpoint.end;
  const std::array<std::uint64_t, 2> levels = {get_level(endpoint.vertex, endpoint.side),
                                               get_level(partner, graph.get_side(partner))};
  const auto count_level = [&](Span<Vertex> line) {
    return static_cast<double>(std::count_if(line.begin(), line.end(), [&](Vertex other) {
      return get_level(other, graph.get_side(other)) == levels[1];
    }));
  };
  const auto block = block_link_counts_.find(levels[end] << 32U | levels[1 - end]);
  const double own_link_count = count_level(endpoint.lines[0]);
  double link_count = (block == block_link_counts_.end() ? 0 : block->second) - own_link_count;
  double level_link_count = level_totals_[1 - end][levels[1]].link_count - own_link_count;
  if (levels[0] == levels[1]) {
    link_count -= count_level(endpoint.lines[1]);
    level_link_count -= static_cast<double>(endpoint.lines[1].size());
  }
  const double own_line_count = endpoint.has_observed_line ? 1 : 0;
  const double line_share =
      (level_totals_[end][levels[0]].line_count - own_line_count) /
      std::max(1.0, side_totals_[end][endpoint.side].line_count - own_line_count);
  return static_cast<float>(std::log((link_count + 1) / (line_share * level_link_count + 1)));
}

// Whether the categories are equal, or a basis for functions of the numbers' difference.
void TraitFeatures::write_differences(Vertex vertex, Vertex partner, float* output) const {
  const float difference = traits_[0]->values[vertex] - traits_[0]->values[partner];
  if (traits_.size() > 1 || std::isnan(difference)) return;
  if (!traits_[0]->is_numeric) {
    *output = difference == 0 ? 1 : 0;
    return;
  }
  const float x = std::clamp(difference, -4.0F, 4.0F);
  for (const float value : {x / (std::abs(x) + 0.1F), std::max(0.0F, x), std::max(0.0F, -x),
                            std::max(0.0F, x - 1), std::max(0.0F, -x - 1)})
    *output++ = value;
}

void TraitFeatures::write_features(Span<Pair> pairs, End end, FeatureTable& table,
                                   std::size_t first_column, Runtime& runtime) const {
  const auto vertex_count = static_cast<Vertex>(levels_.size());
  const PairGroups groups(pairs, end, vertex_count);
  runtime.parallel_for(vertex_count, [&](std::size_t index, int) {
    const auto vertex = static_cast<Vertex>(index);
    const Span<std::uint32_t> rows = groups.get_rows(vertex);
    if (rows.empty()) return;
    const std::size_t side = matrix_.get_partner_side(get_endpoint(pairs[rows[0]], 1 - end));
    const Endpoint endpoint = summarise_endpoint(vertex, end, side);
    for (const std::uint32_t row : rows) {
      const Vertex partner = get_endpoint(pairs[row], 1 - end);
      float* output = write_votes(endpoint, partner, table.get_row(row) + first_column);
      *output++ = compute_block_ratio(endpoint, partner);
      write_differences(vertex, partner, output);
    }
  });
}

}  // namespace scheno
