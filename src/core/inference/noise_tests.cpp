#include "core/inference/noise_tests.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/graph/degrees.h"
#include "core/runtime/random.h"

namespace scheno {
namespace {

// The adjacency entries of `schema` among the endpoints of `flips`, other than those of the flips.
// An endpoint that a flip shares with an earlier one counts as two edges.
std::size_t count_joining_entries(const Graph& schema, const std::set<Pair>& flips,
                                  std::vector<std::uint8_t>& is_endpoint) {
  std::vector<Vertex> endpoints;
  for (const Pair pair : flips) {
    for (const Vertex vertex : {pair.from, Vertex{pair.to}}) {
      if (std::exchange(is_endpoint[vertex], 1) == 0) endpoints.push_back(vertex);
    }
  }
  std::size_t count = 4 * (2 * flips.size() - endpoints.size());
  for (const Vertex vertex : endpoints) {
    for (const AdjacencyEntry entry : schema.get_neighbours(vertex)) {
      const Vertex other = entry.get_vertex();
      if (is_endpoint[other] != 0 &&
          flips.count({vertex, other}) + flips.count({other, vertex}) == 0)
        ++count;
    }
  }
  for (const Vertex vertex : endpoints) is_endpoint[vertex] = 0;
  return count;
}

}  // namespace

bool is_noise_clustered(const SearchProblem& problem, const Noise& noise,
                        const NoiseTestOptions& options) {
  const ObservedGraph& graph = problem.get_graph();
  const ScoreTerms terms = problem.scorers[0].compute_terms(noise);
  const double level = terms.log2_stabiliser >= options.min_log2_stabiliser
                           ? options.symmetric_clustering_level
                           : options.clustering_level;
  const Graph schema = build_schema(graph, noise);
  // With layers, all flips of two vertices are one error, such as a link of the wrong type.
  const auto get_error_key = [&](Pair pair) {
    return graph.get_layer_count() == 1
               ? pair
               : Pair{std::min<Vertex>(pair.from, pair.to), std::max<Vertex>(pair.from, pair.to)};
  };
  std::set<Pair> errors;
  std::set<Pair> additions;
  Layer removal_layer = 0;
  for (const Pair pair : noise) {
    if (graph.get_unobserved().contains(pair)) continue;
    errors.insert(get_error_key(pair));
    if (graph.has_edge(pair)) {
      removal_layer = pair.layer;
    } else {
      additions.insert(get_error_key(pair));
    }
  }
  if (errors.empty()) return false;
  const PairSpace& pair_space = problem.constraints.get_pair_space(removal_layer);
  std::vector<std::uint8_t> is_endpoint(graph.get_vertex_count(), 0);
  const std::size_t observed_count = count_joining_entries(schema, errors, is_endpoint);
  RandomStream random(problem.seed);
  int exceedance_count = 0;
  for (int i = 0; i < options.random_noise_count; ++i) {
    std::set<Pair> flips;
    while (flips.size() < additions.size())
      flips.insert(get_error_key(random.sample_element(schema.get_edges())));
    while (flips.size() < errors.size()) {
      const Pair pair = pair_space.unrank_pair(random.sample_index(pair_space.get_pair_count()));
      if (graph.get_layer_count() > 1 || !schema.has_edge(pair))
        flips.insert(get_error_key(schema.normalise_pair(pair.from, pair.to)));
    }
    exceedance_count += count_joining_entries(schema, flips, is_endpoint) >= observed_count ? 1 : 0;
    if (exceedance_count > level * options.random_noise_count) return false;
  }
  return true;
}

// Pearson's statistic of the degrees, within each role and in each direction.
bool are_degrees_too_even(const RoleModel& model, const LayerModel& layer, Span<ClassId> roles,
                          double missing_rate, const NoiseTestOptions& options) {
  const ObservedGraph& graph = layer.get_graph();
  const std::vector<std::array<Vertex, 2>> degrees = count_degrees(graph);
  double statistic = 0;
  double degrees_of_freedom = 0;
  for (std::size_t direction = 0; direction < 2; ++direction) {
    // The size, the sum and the sum of squares of each role.
    std::vector<std::array<double, 3>> moments(graph.get_vertex_count());
    for (const Vertex vertex : model.get_linked_vertices()) {
      if ((graph.get_unobserved().get_whole_lines(vertex) & kOut << direction) != 0) continue;
      const double count = degrees[vertex][direction];
      std::array<double, 3>& sums = moments[roles[vertex]];
      sums = {sums[0] + 1, sums[1] + count, sums[2] + count * count};
    }
    for (const auto [size, sum, square_sum] : moments) {
      // Rare losses say nothing about their variance.
      if (size < 2 || 2 * sum * missing_rate < size * (1 - missing_rate)) continue;
      statistic += (square_sum - sum * sum / size) / (sum / size * missing_rate);
      degrees_of_freedom += size - 1;
    }
  }
  if (degrees_of_freedom == 0) return false;
  const double max_ratio =
      std::exp(-options.min_even_deviations * std::sqrt(2 / degrees_of_freedom));
  return statistic / degrees_of_freedom < std::min(options.max_even_variance_ratio, max_ratio);
}

bool are_full_blocks_indistinct(Span<RoleBlock> blocks, Layer layer, double missing_rate,
                                const NoiseTestOptions& options) {
  StateValues arc_counts{};
  for (const RoleBlock& block : blocks) {
    if (block.roles.layer == layer) arc_counts[block.state] += static_cast<double>(block.arc_count);
  }
  return missing_rate > options.max_distinct_missing_rate &&
         arc_counts[kIrregularBlock] >
             options.max_irregular_share * (arc_counts[0] + arc_counts[1] + arc_counts[2]);
}

}  // namespace scheno
