#include "core/search/repair/vertex_similarity.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scheno {

VertexSimilarity::VertexSimilarity(const ScoreModel& model, FeatureSet feature_set,
                                   const VertexSimilarityOptions& options)
    : options_(options),
      inverse_resolution_(1 / options.feature_resolution),
      types_(model.get_graph().get_types()),
      orbits_(model.get_group().orbits),
      features_(types_.size()) {
  if (feature_set == FeatureSet::kDegrees) {
    compute_degree_features(model.get_graph());
  } else {
    compute_cycle_features(model.get_graph());
  }
  for (std::size_t index = 0; index < kFeatureCount; index += 2) {
    if (index > 0) aggregate_features(model.get_graph(), index);
    standardise_feature(index);
    standardise_feature(index + 1);
  }
}

bool VertexSimilarity::can_count_cycles(const Graph& graph,
                                        const VertexSimilarityOptions& options) {
  double work = 0;
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    work += std::pow(graph.get_degree(vertex), 3);
  }
  return work < options.cycle_work_limit;
}

// Features 0 and 1 are the square roots of the out-degree and the in-degree.
void VertexSimilarity::compute_degree_features(const Graph& graph) {
  for (const Pair edge : graph.get_edges()) {
    ++features_[edge.from][0];
    ++features_[edge.to][1];
  }
  for (Features& features : features_) {
    if (!graph.is_directed()) features[0] = features[1] += features[0];
    features = {std::sqrt(features[0]), std::sqrt(features[1])};
  }
}

// Feature 0 estimates the 3-cycles and 5-cycles through a vertex, and feature 1 counts its
// 4-cycles. Both ignore direction.
void VertexSimilarity::compute_cycle_features(const Graph& graph) {
  // The number of paths of length 2 from `vertex`.
  std::vector<Vertex> path_counts(graph.get_vertex_count());
  std::vector<Vertex> two_hop_neighbours;
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex)) {
      for (const AdjacencyEntry next_entry : graph.get_neighbours(entry.get_vertex())) {
        const Vertex target = next_entry.get_vertex();
        if (target != vertex && path_counts[target]++ == 0) two_hop_neighbours.push_back(target);
      }
    }
    double odd_cycle_count = 0;
    double even_cycle_count = 0;
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex)) {
      odd_cycle_count += options_.triangle_weight * path_counts[entry.get_vertex()];
    }
    for (const Vertex target : two_hop_neighbours) {
      even_cycle_count += path_counts[target] * (path_counts[target] - 1.0);
      for (const AdjacencyEntry entry : graph.get_neighbours(target)) {
        odd_cycle_count += path_counts[entry.get_vertex()] > 0 ? 1 : 0;
      }
    }
    for (const Vertex target : two_hop_neighbours) path_counts[target] = 0;
    two_hop_neighbours.clear();
    features_[vertex] = {static_cast<float>(odd_cycle_count), static_cast<float>(even_cycle_count)};
  }
}

// Sets features `index` and `index` + 1 to the neighbours' means of the two preceding features.
// Those two are swapped for a neighbour with only an incoming arc.
void VertexSimilarity::aggregate_features(const Graph& graph, std::size_t index) {
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    std::array<double, 2> sums{};
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex)) {
      const Features& neighbour_features = features_[entry.get_vertex()];
      const bool is_outgoing = (entry.get_relation() & kOutInEveryLayer) != 0;
      sums[0] += neighbour_features[index - (is_outgoing ? 2 : 1)];
      const double value = neighbour_features[index - (is_outgoing ? 1 : 2)];
      sums[1] += index == 2 ? std::abs(value - options_.deviation_centre) : value;
    }
    const Vertex divisor = std::max(graph.get_degree(vertex), Vertex{1});
    features_[vertex][index] = static_cast<float>(sums[0] / divisor);
    features_[vertex][index + 1] = static_cast<float>(sums[1] / divisor);
  }
}

void VertexSimilarity::standardise_feature(std::size_t index) {
  const auto vertex_count = static_cast<double>(features_.size());
  double mean = 0;
  for (const Features& features : features_) mean += features[index] / vertex_count;
  double variance = options_.variance_epsilon;
  for (const Features& features : features_) {
    variance += std::pow(features[index] - mean, 2) / vertex_count;
  }
  for (Features& features : features_) {
    features[index] = static_cast<float>((features[index] - mean) / std::sqrt(variance));
  }
}

// At least 1.
float VertexSimilarity::compute_dissimilarity(Vertex u, Vertex v) const {
  float product = 1;
  for (std::size_t i = 0; i < kFeatureCount; ++i) {
    product *= 1 + std::abs(features_[u][i] - features_[v][i]) * inverse_resolution_;
  }
  return product;
}

double VertexSimilarity::compute_log_odds(Vertex u, Vertex v) const {
  if (is_same_orbit(u, v)) return u == v ? 0 : options_.same_orbit_log_odds;
  return options_.max_log_odds - options_.feature_weight * std::log(compute_dissimilarity(u, v));
}

std::vector<Vertex> VertexSimilarity::find_most_similar(Vertex vertex, std::size_t count) const {
  std::vector<std::pair<float, Vertex>> ranking;
  for (Vertex other = 0; other < features_.size(); ++other) {
    if (!is_same_orbit(vertex, other) && is_same_type(vertex, other)) {
      ranking.emplace_back(compute_dissimilarity(vertex, other), other);
    }
  }
  std::vector<Vertex> vertices(std::min(count, ranking.size()));
  std::partial_sort(ranking.begin(), ranking.begin() + static_cast<std::ptrdiff_t>(vertices.size()),
                    ranking.end());
  for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i] = ranking[i].second;
  return vertices;
}

}  // namespace scheno
