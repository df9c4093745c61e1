#include "core/prediction/role_odds.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/inference/role_state.h"
#include "core/prediction/link_matrix.h"

namespace scheno {
namespace {

// The predictions of one sample for the pairs of one endpoint at a time.
class RolePredictor {
 public:
  RolePredictor(const RoleModel& model, const RoleSample& sample, std::size_t layer_index, End end)
      : state_(model, sample.assignment, sample.parameters),
        layer_(state_.get_layers()[layer_index]),
        end_(end),
        arc_counts_(sample.assignment.size(), 0),
        terms_(sample.assignment.size()) {}

  // Calls visit(probability) with `vertex` in each of its candidate roles.
  template <typename Visit>
  void for_each_role(Vertex vertex, const NearestNeighbourIndex& index,
                     const RoleOddsOptions& options, const Visit& visit) {
    const BlockState& partition = layer_.get_partition();
    const ClassId own_role = partition.get_class(vertex);
    const Span<Vertex> moved(&vertex, &vertex + 1);
    std::vector<ClassId> roles = {own_role};
    bool is_own_role_listed = partition.get_class_size(own_role) == 1;
    if (!is_own_role_listed) roles.push_back(partition.get_unused_class());
    for (const Relation direction : {kOut, kIn}) {
      const Span<NearestNeighbour> neighbours = index.get_nearest_neighbours(vertex, direction);
      for (std::size_t i = 0; i < std::min(neighbours.size(), options.neighbour_count); ++i) {
        const ClassId role = partition.get_class(neighbours[i].vertex);
        is_own_role_listed = is_own_role_listed || role == own_role;
        if (std::find(roles.begin(), roles.end(), role) == roles.end()) roles.push_back(role);
      }
    }
    // The sum is unbiased only if every role in it would give the same list.
    if (!is_own_role_listed) roles.resize(1);
    std::vector<double> weights(roles.size(), 1);
    double total_weight = 1;
    for (std::size_t i = 1; i < roles.size(); ++i) {
      weights[i] = std::exp(std::min(kMaxLogOdds, state_.compute_move_gain(moved, roles[i])));
      total_weight += weights[i];
    }
    for (std::size_t i = 0; i < roles.size(); ++i) {
      if (weights[i] < options.min_role_probability * total_weight) continue;
      if (i > 0) state_.move_vertices(moved, roles[i]);
      role_ = roles[i];
      ++version_;
      for (const BlockState::Block& block : partition.get_blocks(role_))
        arc_counts_[block.other] = block.arcs[end_];
      visit(static_cast<float>(weights[i] / total_weight));
      for (const BlockState::Block& block : partition.get_blocks(role_))
        arc_counts_[block.other] = 0;
      if (i > 0) state_.move_vertices(moved, own_role);
    }
  }

  // For an observed pair, the odds of the opposite status given the other pairs of its block. For
  // an unobserved one, the probability of a link.
  float get_term(Vertex partner, PairStatus status) {
    const ClassId other = layer_.get_partition().get_class(partner);
    if (!layer_.get_partition().is_tracked(other)) return std::numeric_limits<float>::quiet_NaN();
    CachedTerm& term = terms_[other][static_cast<std::size_t>(status)];
    if (term.version != version_) term = {version_, compute_term(other, status)};
    return term.value;
  }

 private:
  static constexpr double kMaxLogOdds = 30;

  struct CachedTerm {
    std::uint32_t version = 0;
    float value = 0;
  };

  float compute_term(ClassId other, PairStatus status) {
    const std::int64_t pair_count = layer_.count_block_pairs(role_, other, end_);
    BlockCounts block =
        other == role_ ? layer_.get_model().make_inner_counts(
                             layer_.get_partition().get_inner_block(role_).arc_count, pair_count)
                       : BlockCounts(arc_counts_[other], pair_count, /*is_within_role=*/false);
    if (status == PairStatus::kLink) --block.edge_count;
    if (status == PairStatus::kUnobserved) ++block.pair_count;
    const double absent_term = layer_.get_log_ratio(block);
    ++block.edge_count;
    const double log_odds = layer_.get_log_ratio(block) - absent_term +
                            layer_.get_likelihood().compute_empty_log_likelihood(1, 0);
    const float odds =
        std::exp(static_cast<float>(std::clamp(log_odds, -kMaxLogOdds, kMaxLogOdds)));
    return status == PairStatus::kAbsent ? odds
           : status == PairStatus::kLink ? 1 / odds
                                         : odds / (1 + odds);
  }

  RoleState state_;
  LayerState& layer_;
  End end_;
  ClassId role_ = 0;
  std::uint32_t version_ = 0;
  // These are indexed by the partner's role.
  std::vector<std::int32_t> arc_counts_;
  std::vector<std::array<CachedTerm, 3>> terms_;
};

// Whether an endpoint of `link` has no role without it. A mutual link counts as one.
bool is_only_link(const ObservedGraph& graph, const LayerModel& layer, Pair link) {
  const Relation relation =
      shift_to_layer(layer.get_graph().is_directed() ? kOut : kMutual, layer.get_layer());
  const auto is_leaf = [&](Vertex vertex) {
    return graph.get_degree(vertex) == 1 && graph.get_unobserved().get_whole_lines(vertex) == 0;
  };
  return (is_leaf(link.from) || is_leaf(link.to)) &&
         graph.get_relation(link.from, link.to) == relation;
}

}  // namespace

RoleOdds::RoleOdds(const ObservedGraph& graph, std::vector<RoleSample> samples,
                   const RoleOddsOptions& options)
    : options_(options), model_(graph, {}), samples_(std::move(samples)) {
  for (RoleSample& sample : samples_) sample.assignment = model_.make_assignment(sample.assignment);
}

std::vector<float> RoleOdds::compute_log_odds(Layer layer, Span<Pair> pairs,
                                              const NearestNeighbourIndex& index,
                                              Runtime& runtime) const {
  std::vector<float> log_odds(pairs.size(), std::numeric_limits<float>::quiet_NaN());
  if (samples_.empty() || pairs.empty()) return log_odds;
  std::size_t layer_index = 0;
  while (model_.get_layers()[layer_index].get_layer() != layer) ++layer_index;
  const LayerModel& layer_model = model_.get_layers()[layer_index];
  const ObservedGraph& graph = layer_model.get_graph();
  std::vector<PairStatus> statuses(pairs.size());
  std::transform(pairs.begin(), pairs.end(), statuses.begin(),
                 [&](Pair pair) { return get_pair_status(graph, pair); });

  std::array<std::vector<float>, 2> sums;
  runtime.parallel_for(2, [&](End end, int) {
    sums[end].assign(pairs.size(), 0);
    const PairGroups groups(pairs, end, graph.get_vertex_count());
    for (const RoleSample& sample : samples_) {
      RolePredictor predictor(model_, sample, layer_index, end);
      for (const Vertex vertex : model_.get_linked_vertices()) {
        runtime.throw_if_aborted();
        if (groups.get_rows(vertex).empty()) continue;
        predictor.for_each_role(vertex, index, options_, [&](float probability) {
          for (const std::uint32_t row : groups.get_rows(vertex))
            sums[end][row] +=
                probability * predictor.get_term(get_endpoint(pairs[row], 1 - end), statuses[row]);
        });
      }
    }
  });
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const float mean = (sums[0][i] + sums[1][i]) / static_cast<float>(2 * samples_.size());
    const bool is_link = statuses[i] == PairStatus::kLink;
    if (mean == 0 || (is_link && is_only_link(model_.get_graph(), layer_model, pairs[i]))) continue;
    log_odds[i] = statuses[i] == PairStatus::kUnobserved
                      ? std::log(mean / std::max(1e-7F, 1 - mean))
                  : is_link ? -std::log(mean)
                            : std::log(mean);
  }
  return log_odds;
}

}  // namespace scheno
