#include "core/prediction/pair_sample.h"

#include <algorithm>
#include <utility>

#include "core/runtime/random.h"

namespace scheno {

PairSample sample_training_pairs(const LinkMatrix& matrix, Span<Pair> candidates,
                                 double stratum_size) {
  std::vector<std::pair<Pair, float>> rows;
  RandomStream random(/*seed=*/1);
  // Takes one of `count` items from each interval of a length that gives `stratum_size` of them.
  const auto sample_stratum = [&](double count, const auto& get_pair, const auto& is_member) {
    const double interval = std::max(1.0, count / stratum_size);
    const auto interval_count = static_cast<std::uint64_t>(count / interval);
    for (std::uint64_t i = 0; i < interval_count; ++i) {
      const auto index =
          static_cast<std::uint64_t>((static_cast<double>(i) + random.sample_uniform()) * interval);
      const Pair pair = matrix.orient_pair(get_pair(index));
      if (is_member(pair)) rows.emplace_back(pair, interval);
    }
  };
  const ObservedGraph& graph = matrix.get_graph();
  const PairSpace& space = matrix.get_pair_space();
  const auto is_absent = [&](Pair pair) {
    return space.contains(pair) && matrix.get_status(pair) == PairStatus::kAbsent;
  };
  sample_stratum(
      static_cast<double>(graph.get_edges().size()),
      [&](std::uint64_t i) { return graph.get_edges()[i]; }, [](Pair) { return true; });
  sample_stratum(
      static_cast<double>(candidates.size()), [&](std::uint64_t i) { return candidates[i]; },
      is_absent);
  sample_stratum(
      static_cast<double>(space.get_pair_count()),
      [&](std::uint64_t rank) { return space.unrank_pair(rank); },
      [&](Pair pair) {
        return is_absent(pair) && !std::binary_search(candidates.begin(), candidates.end(),
                                                      graph.normalise_pair(pair.from, pair.to));
      });
  std::sort(rows.begin(), rows.end());
  PairSample sample;
  for (const auto& [pair, weight] : rows) {
    if (!sample.pairs.empty() && sample.pairs.back() == pair) {
      sample.weights.back() += weight;
      continue;
    }
    sample.pairs.push_back(pair);
    sample.weights.push_back(weight);
  }
  return sample;
}

Examples make_examples(const LinkMatrix& matrix, const PairSample& sample, End end,
                       FeatureTable features) {
  Examples examples;
  examples.weights = sample.weights;
  for (const Pair pair : sample.pairs) {
    examples.labels.push_back(matrix.get_graph().has_edge(pair) ? 1 : 0);
    examples.groups.push_back(get_endpoint(pair, end));
  }
  examples.features = std::move(features);
  return examples;
}

}  // namespace scheno
