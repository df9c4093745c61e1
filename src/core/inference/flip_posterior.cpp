#include "core/inference/flip_posterior.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "core/constraints/pair_space.h"
#include "core/graph/flipped_graph.h"
#include "core/inference/count_model.h"
#include "core/partition/observed_pair_counter.h"

namespace scheno {
namespace {

// Indexes BlockProbabilities after the states: an unobserved pair of the block is an edge of the
// schema.
constexpr std::size_t kFilledPair = 3;
using BlockProbabilities = std::array<double, 4>;

// The posterior probabilities of one sample's blocks in one layer.
class SampleBlocks {
 public:
  SampleBlocks(const RoleModel& model, std::size_t layer_index, const RoleSample& sample)
      : layer_(model.get_layers()[layer_index]),
        partition_(layer_.get_graph(), sample.assignment, model.get_isolated_class() + 1),
        pairs_(layer_.get_graph().get_unobserved(), sample.assignment),
        likelihood_(sample.parameters.layers[layer_index]),
        edge_counts_(sample.assignment.size(), 0),
        probabilities_(sample.assignment.size()),
        owners_(sample.assignment.size(), kNoVertex) {}

  const BlockState& get_partition() const { return partition_; }

  // Calls visit(id, get_probabilities) for each role. get_probabilities(other) is for the block
  // from `id` to `other`.
  template <typename Visit>
  void for_each_role(const Visit& visit) {
    for (ClassId id = 0; id < owners_.size(); ++id) {
      if (partition_.get_class_size(id) == 0) continue;
      for (const BlockState::Block& block : partition_.get_blocks(id))
        edge_counts_[block.other] = block.arcs[0];
      visit(id, [&](ClassId other) -> const BlockProbabilities& {
        if (std::exchange(owners_[other], id) != id)
          probabilities_[other] = compute_probabilities(id, other);
        return probabilities_[other];
      });
      for (const BlockState::Block& block : partition_.get_blocks(id))
        edge_counts_[block.other] = 0;
    }
  }

  // Calls visit(other, arc_count) for each block from `id` that has an edge.
  template <typename Visit>
  void for_each_block_with_edges(ClassId id, const Visit& visit) const {
    if (partition_.get_inner_block(id).arc_count > 0)
      visit(id, partition_.get_inner_block(id).arc_count);
    for (const BlockState::Block& block : partition_.get_blocks(id)) {
      if (block.arcs[0] > 0) visit(block.other, block.arcs[0]);
    }
  }

  // Whether `arc_count` arcs link every observed pair of the block.
  bool is_complete(ClassId id, ClassId other, std::int64_t arc_count) {
    return arc_count == pairs_.count_observed_pairs(id, other);
  }
  bool has_unobserved_pairs(ClassId id, ClassId other) {
    return pairs_.count_observed_pairs(id, other) < pairs_.count_all_pairs(id, other);
  }

 private:
  BlockProbabilities compute_probabilities(ClassId id, ClassId other) {
    const std::int64_t pair_count = pairs_.count_observed_pairs(id, other);
    const BlockCounts block =
        other == id ? layer_.make_inner_counts(partition_.get_inner_block(id).arc_count, pair_count)
                    : BlockCounts(edge_counts_[other], pair_count, /*is_within_role=*/false);
    const auto [empty, full, irregular] = likelihood_.compute_state_probabilities(block);
    return {empty, full, irregular,
            full + irregular * likelihood_.compute_irregular_density(block)};
  }

  const LayerModel& layer_;
  BlockState partition_;
  ObservedPairCounter pairs_;
  BlockLikelihood likelihood_;
  // Indexed by the second role. An entry of `probabilities_` is valid for the first role `owners_`.
  std::vector<std::int32_t> edge_counts_;
  std::vector<BlockProbabilities> probabilities_;
  std::vector<ClassId> owners_;
};

// The index in BlockProbabilities of the event that the schema differs from `graph` in `pair`.
std::uint8_t select_change_event(const ObservedGraph& graph, Pair pair) {
  return graph.has_edge(pair)                    ? kEmptyBlock
         : graph.get_unobserved().contains(pair) ? kFilledPair
                                                 : kFullBlock;
}

// The pairs that the schema of one sample probably adds or fills, in the blocks that have an edge.
Noise list_probable_additions(const ObservedGraph& graph, const PairSpace& pair_space,
                              SampleBlocks& blocks) {
  const BlockState& partition = blocks.get_partition();
  Noise pairs;
  blocks.for_each_role([&](ClassId id, const auto& get_probabilities) {
    blocks.for_each_block_with_edges(id, [&](ClassId other, std::int64_t arc_count) {
      const bool has_fills =
          blocks.has_unobserved_pairs(id, other) && get_probabilities(other)[kFilledPair] > 0.5;
      if (!has_fills &&
          (blocks.is_complete(id, other, arc_count) || get_probabilities(other)[kFullBlock] <= 0.5))
        return;
      for (const Vertex from : partition.get_members(id)) {
        for (const Vertex to : partition.get_members(other)) {
          const Pair pair{from, to};
          if (from == to || pair != graph.normalise_pair(from, to) || !pair_space.contains(pair))
            continue;
          const std::uint8_t event = select_change_event(graph, pair);
          if (event != kEmptyBlock && get_probabilities(other)[event] > 0.5) pairs.push_back(pair);
        }
      }
    });
  });
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

void append_layer_flips(const RoleModel& model, std::size_t layer_index,
                        Span<const RoleSample*> samples, Runtime& runtime,
                        std::vector<ProbableFlip>& flips) {
  const LayerModel& layer = model.get_layers()[layer_index];
  const ObservedGraph& graph = layer.get_graph();
  const PairSpace pair_space(graph);
  // A mean above 1/2 needs a term above 1/2.
  Noise pairs = graph.get_edges();
  for (const RoleSample* sample : samples) {
    runtime.throw_if_aborted();
    SampleBlocks blocks(model, layer_index, *sample);
    const Noise additions = list_probable_additions(graph, pair_space, blocks);
    Noise merged;
    std::set_union(pairs.begin(), pairs.end(), additions.begin(), additions.end(),
                   std::back_inserter(merged));
    pairs = std::move(merged);
  }
  std::vector<std::size_t> offsets(std::size_t{graph.get_vertex_count()} + 1, 0);
  std::vector<std::uint8_t> events;
  for (const Pair pair : pairs) {
    ++offsets[pair.from + 1];
    events.push_back(select_change_event(graph, pair));
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());

  std::vector<double> sums(pairs.size(), 0);
  for (const RoleSample* sample : samples) {
    runtime.throw_if_aborted();
    SampleBlocks blocks(model, layer_index, *sample);
    blocks.for_each_role([&](ClassId id, const auto& get_probabilities) {
      for (const Vertex from : blocks.get_partition().get_members(id)) {
        for (std::size_t i = offsets[from]; i < offsets[from + 1]; ++i)
          sums[i] += get_probabilities(sample->assignment[pairs[i].to])[events[i]];
      }
    });
  }
  const CountModel counts(graph);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const double probability =
        counts.update_probability(pairs[i], sums[i] / static_cast<double>(samples.size()));
    if (probability > 0.5)
      flips.push_back({pairs[i].move_to_layer(layer.get_layer()), probability});
  }
}

}  // namespace

std::vector<ProbableFlip> find_probable_flips(const RoleModel& model,
                                              Span<const RoleSample*> samples, Runtime& runtime) {
  std::vector<ProbableFlip> flips;
  for (std::size_t i = 0; i < model.get_layers().size(); ++i)
    append_layer_flips(model, i, samples, runtime, flips);
  return flips;
}

std::vector<RoleBlock> classify_blocks(const RoleModel& model, const RoleSample& sample) {
  std::vector<RoleBlock> results;
  for (std::size_t i = 0; i < model.get_layers().size(); ++i) {
    SampleBlocks blocks(model, i, sample);
    blocks.for_each_role([&](ClassId id, const auto& get_probabilities) {
      blocks.for_each_block_with_edges(id, [&](ClassId other, std::int64_t arc_count) {
        const BlockProbabilities& probabilities = get_probabilities(other);
        const auto state = static_cast<std::size_t>(
            std::max_element(probabilities.begin(), probabilities.begin() + kFilledPair) -
            probabilities.begin());
        const bool is_full = state == kIrregularBlock && blocks.is_complete(id, other, arc_count);
        results.push_back({{id, other, model.get_layers()[i].get_layer()},
                           is_full ? kFullBlock : state,
                           arc_count});
      });
    });
  }
  return results;
}

}  // namespace scheno
