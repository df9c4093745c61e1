#include "core/search/repair/degree_histogram.h"

#include <cmath>

#include "core/runtime/assertion.h"

namespace scheno {

double compute_degree_concentration(const Graph& graph, Relation direction) {
  std::vector<double> counts(graph.get_vertex_count());
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    ++counts[count_degree(graph.get_neighbours(vertex), direction)];
  }
  double degree_sum = 0;
  double collision_count = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const auto degree = static_cast<double>(i);
    degree_sum += degree * counts[i];
    collision_count += degree * degree * counts[i] * (counts[i] - 1);
  }
  // Two binomial degrees are equal with a probability of about 1 / sqrt(4 pi variance).
  const double mean = degree_sum / graph.get_vertex_count();
  const double variance = mean * (1 - mean / graph.get_vertex_count());
  constexpr double kFourPi = 12.566;
  return collision_count / (degree_sum * degree_sum) * std::sqrt(kFourPi * variance);
}

DegreeHistogram::DegreeHistogram(const ObservedGraph& graph, const DegreeHistogramOptions& options)
    : options_(options),
      tail_slope_(-std::log(options.smoothing_share)),
      is_directed_(graph.is_directed()),
      types_(graph.get_types()),
      degrees_(get_index(graph.get_vertex_count(), kOut)) {
  for (const Pair edge : graph.get_edges()) update_degrees(edge, /*is_addition=*/true);
  const std::size_t type_count = *std::max_element(types_.begin(), types_.end()) + std::size_t{1};
  surprisals_.resize(get_index(type_count, kOut));
  recount_bins();
}

void DegreeHistogram::update_degrees(Pair pair, bool is_addition) {
  for (const std::size_t index : {get_index(pair.from, kOut), get_index(pair.to, kIn)}) {
    SCHENO_ASSERT(is_addition || degrees_[index] > 0);
    degrees_[index] = is_addition ? degrees_[index] + 1 : degrees_[index] - 1;
  }
}

void DegreeHistogram::recount_bins() {
  for (std::vector<double>& counts : surprisals_) counts.clear();
  for (Vertex vertex = 0; vertex < types_.size(); ++vertex) {
    for (const Relation direction : {kOut, kIn}) {
      if (direction == kIn && !is_directed_) break;
      std::vector<double>& counts = surprisals_[get_index(types_[vertex], direction)];
      const std::size_t degree = degrees_[get_index(vertex, direction)];
      // Two empty bins follow the maximum degree.
      if (counts.size() < degree + 3) counts.resize(degree + 3);
      ++counts[degree];
    }
  }
  const double share = options_.smoothing_share;
  for (std::vector<double>& counts : surprisals_) {
    // Leave-one-out counts. Otherwise a hub with a unique degree could never regain an edge.
    for (double& count : counts) count = std::max(count - 1, options_.min_count);
    for (std::size_t i = 1; i < counts.size(); ++i) counts[i] += share * counts[i - 1];
    for (std::size_t i = counts.size(); i > 1; --i) counts[i - 2] += share * counts[i - 1];
    for (double& count : counts) count = -std::log(count);
  }
}

double DegreeHistogram::compute_gain(Vertex vertex, Relation direction, bool is_addition) const {
  const std::vector<double>& surprisals = surprisals_[get_index(types_[vertex], direction)];
  const std::size_t degree = degrees_[get_index(vertex, direction)];
  if (!is_addition && degree == 0) return -tail_slope_;
  const std::size_t lower_degree = is_addition ? degree : degree - 1;
  const double slope = lower_degree + 1 < surprisals.size()
                           ? surprisals[lower_degree + 1] - surprisals[lower_degree]
                           : tail_slope_;
  return is_addition ? -slope : slope;
}

bool DegreeHistogram::is_degree_outlier(Vertex vertex) const {
  return std::max({compute_gain(vertex, kOut, true), compute_gain(vertex, kOut, false),
                   compute_gain(vertex, kIn, true), compute_gain(vertex, kIn, false)}) >
         options_.significant_gain;
}

std::size_t DegreeHistogram::count_outliers() const {
  std::size_t count = 0;
  for (Vertex vertex = 0; vertex < types_.size(); ++vertex) {
    count += is_degree_outlier(vertex) ? 1 : 0;
  }
  return count;
}

std::vector<Vertex> DegreeHistogram::find_deficient_vertices(Relation direction) const {
  std::vector<Vertex> vertices;
  for (Vertex vertex = 0; vertex < types_.size(); ++vertex) {
    if (compute_gain(vertex, direction, /*is_addition=*/true) > -options_.significant_gain) {
      vertices.push_back(vertex);
    }
  }
  return vertices;
}

}  // namespace scheno
