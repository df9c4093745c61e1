#include "core/prediction/degree_features.h"

#include <algorithm>
#include <cmath>

#include "core/graph/nearest_neighbour_index.h"

namespace scheno {
namespace {

float compute_log_count(double count) { return std::log(static_cast<float>(count + 0.5)); }

// The mean share of the neighbours of an edge's smaller endpoint that the other endpoint has too.
float estimate_triangle_share(const Graph& graph, std::size_t max_edge_count = 2000) {
  const std::vector<Pair>& edges = graph.get_edges();
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < edges.size(); i += 1 + edges.size() / max_edge_count) {
    const double degree = std::min(graph.get_degree(edges[i].from), graph.get_degree(edges[i].to));
    for_each_shared_neighbour(graph, edges[i].from, edges[i].to,
                              [&](Relation, Relation) { sum += 1 / degree; });
    ++count;
  }
  return static_cast<float>(sum / count);
}

}  // namespace

void DegreeFeatures::LineSums::add_link(const LinkMatrix& matrix, Pair link, End end, double sign) {
  const ObservedGraph& graph = matrix.get_graph();
  const Span<Vertex> partner_line = matrix.get_partners(1 - end, get_endpoint(link, 1 - end));
  log_partner_degrees += sign * std::log(static_cast<double>(partner_line.size()));
  if (graph.is_directed() && graph.has_edge(link.reverse_direction())) mutual_links += sign;
  if (!graph.has_visit_counts()) return;
  const double count = graph.get_visit_count(graph.normalise_pair(link.from, link.to));
  visits += sign * count;
  if (count == 1) single_visits += sign;
}

DegreeFeatures::DegreeFeatures(const LinkMatrix& matrix) : matrix_(matrix) {
  const ObservedGraph& graph = matrix.get_graph();
  const Vertex vertex_count = graph.get_vertex_count();
  double mutual_link_count = 0;
  for (End end = 0; end < 2; ++end) {
    line_sums_[end].resize(vertex_count);
    length_frequencies_[end].resize(std::size_t{vertex_count} + 1);
    std::array<double, 3> moments{};
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      if (!matrix.is_line_observed(end, vertex)) continue;
      const Span<Vertex> partners = matrix.get_partners(end, vertex);
      for (const Vertex partner : partners)
        line_sums_[end][vertex].add_link(matrix, make_pair_at(end, vertex, partner), end, 1);
      mutual_link_count += line_sums_[end][vertex].mutual_links / 2;
      ++length_frequencies_[end][partners.size()];
      const auto length = static_cast<double>(partners.size());
      moments = {moments[0] + 1, moments[1] + length, moments[2] + length * length};
    }
    log_dispersions_[end] = compute_log_count(moments[2] / moments[1] - moments[1] / moments[0]);
  }
  const auto link_count = static_cast<double>(graph.get_edges().size());
  // The limits are those of the graphs that trained the prior.
  const double max_mean_degree = 60;
  const double max_absent_ratio = 500;
  const double absent_ratio = matrix.get_observed_pair_count() / link_count - 1;
  layer_features_ = {compute_log_count(std::min(max_mean_degree, link_count / vertex_count)),
                     compute_log_count(std::min(max_absent_ratio, absent_ratio)),
                     static_cast<float>(mutual_link_count / link_count),
                     estimate_triangle_share(graph),
                     matrix.is_symmetric() ? 1.0F : 0.0F,
                     graph.get_sides().empty() ? 0.0F : 1.0F,
                     graph.has_visit_counts() ? 1.0F : 0.0F,
                     std::log(std::min(1000.0F, static_cast<float>(vertex_count)))};
}

// The Good-Turing estimate: how much more frequent among the other lines the length is that the
// link would give.
float DegreeFeatures::compute_frequency_ratio(Pair pair, bool is_link, End end) const {
  const auto get_length = [&](End line_end) {
    return matrix_.get_partners(line_end, get_endpoint(pair, line_end)).size();
  };
  const auto count_other_lines = [&](std::size_t length) {
    float count = length_frequencies_[end][length];
    for (const End line_end : {end, 1 - end}) {
      if ((line_end == end || matrix_.is_symmetric()) && get_length(line_end) == length &&
          matrix_.is_line_observed(line_end, get_endpoint(pair, line_end)))
        --count;
    }
    return count + 1;
  };
  const std::size_t length = get_length(end) - (is_link ? 1 : 0);
  return std::log(count_other_lines(length + 1) / count_other_lines(length));
}

float* DegreeFeatures::write_endpoint_features(Pair pair, PairStatus status, End end,
                                               float* output) const {
  const Vertex vertex = get_endpoint(pair, end);
  const bool is_link = status == PairStatus::kLink;
  LineSums sums = line_sums_[end][vertex];
  if (is_link) sums.add_link(matrix_, pair, end, -1);
  const double degree = static_cast<double>(matrix_.get_partners(end, vertex).size()) - is_link;
  const double pair_count =
      matrix_.count_observed_pairs(end, vertex) - (status == PairStatus::kUnobserved ? 0 : 1);
  const double line_size = matrix_.count_line_pairs(vertex);
  const bool has_other_line = !matrix_.is_symmetric() && matrix_.is_line_observed(1 - end, vertex);
  const auto other_degree = static_cast<double>(matrix_.get_partners(1 - end, vertex).size());
  const bool has_counts = matrix_.get_graph().has_visit_counts();
  const std::array<float, kEndpointFeatureCount> features = {
      compute_log_count(degree),
      compute_log_count(pair_count - degree),
      degree == 0 ? 1.0F : 0.0F,
      degree == 1 ? 1.0F : 0.0F,
      static_cast<float>((pair_count + 1) / line_size),
      degree == 0 ? 0 : static_cast<float>(sums.log_partner_degrees / degree),
      compute_frequency_ratio(pair, is_link, end),
      log_dispersions_[end],
      has_other_line ? 1.0F : 0.0F,
      has_other_line ? compute_log_count(other_degree) : 0,
      has_other_line && other_degree == 0 ? 1.0F : 0.0F,
      compute_log_count(sums.mutual_links),
      has_counts ? compute_log_count(sums.visits) : 0,
      has_counts ? compute_log_count(sums.single_visits) : 0,
      has_counts ? compute_log_count(degree) : 0};
  return std::copy(features.begin(), features.end(), output);
}

float* DegreeFeatures::write_pair_features(Pair pair, float* output) const {
  const PairStatus reverse_status = matrix_.get_graph().is_directed()
                                        ? matrix_.get_status(pair.reverse_direction())
                                        : PairStatus::kUnobserved;
  *output++ = reverse_status == PairStatus::kLink ? 1 : 0;
  *output++ =
      reverse_status == PairStatus::kAbsent && matrix_.get_graph().get_sides().empty() ? 1 : 0;
  return std::copy(layer_features_.begin(), layer_features_.end(), output);
}

}  // namespace scheno
