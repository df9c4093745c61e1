#include "core/prediction/link_features.h"

namespace scheno {

FeatureTable LinkFeatures::compute_features(Span<Pair> pairs, Runtime& runtime) const {
  FeatureTable table(pairs.size(), kFeatureCount);
  std::vector<NeighbourVotes> workspaces(static_cast<std::size_t>(runtime.get_thread_count()),
                                         NeighbourVotes(matrix_));
  for (End end = 0; end < 2; ++end) {
    const PairGroups groups(pairs, end, matrix_.get_vertex_count());
    runtime.parallel_for(matrix_.get_vertex_count(), [&](std::size_t index, int worker_index) {
      const auto vertex = static_cast<Vertex>(index);
      if (groups.get_rows(vertex).empty()) return;
      NeighbourVotes& votes = workspaces[static_cast<std::size_t>(worker_index)];
      votes.select_endpoint(end, vertex);
      for (const std::uint32_t row : groups.get_rows(vertex)) {
        const Pair pair = pairs[row];
        const PairStatus status = matrix_.get_status(pair);
        const bool is_link = status == PairStatus::kLink;
        float* const features = table.get_row(row);
        float* output =
            features + end * kEndpointFeatureCount + LowRankFeatures::kEndpointFeatureCount;
        output = degrees_.write_endpoint_features(pair, status, end, output);
        output = votes.write_features(get_endpoint(pair, 1 - end), is_link, output);
        if (end == 0) continue;
        low_rank_.write_features(pair, is_link, {features, features + kEndpointFeatureCount},
                                 degrees_.write_pair_features(pair, output));
      }
    });
  }
  return table;
}

}  // namespace scheno
