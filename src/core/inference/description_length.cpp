#include "core/inference/description_length.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/inference/code_lengths.h"

namespace scheno {
namespace {

std::vector<std::size_t> count_class_sizes(Span<Vertex> representatives) {
  std::vector<std::size_t> sizes(representatives.size(), 0);
  for (const Vertex representative : representatives) ++sizes[representative];
  return sizes;
}

double compute_flip_code_length(const LayerModel& layer, FlipCount flips) {
  const auto added = static_cast<double>(flips.added);
  const auto removed = static_cast<double>(flips.removed);
  const double edge_count = layer.get_edge_count() + added - removed;
  const double absent_count = layer.get_total_pair_count() - edge_count;
  if (const std::optional<NoiseRates>& rates = layer.get_options().fixed_rates) {
    return -added * std::log2(rates->missing) -
           (edge_count - added) * std::log2(1 - rates->missing) -
           removed * std::log2(rates->spurious) -
           (absent_count - removed) * std::log2(1 - rates->spurious);
  }
  // The number of spurious edges takes fewer bits if it is at most the edge count.
  const double count_saving =
      removed > edge_count ? 0 : std::max(0.0, std::log2((absent_count + 1) / (edge_count + 1)));
  return compute_subset_code_length(added, edge_count) +
         compute_subset_code_length(removed, absent_count) - count_saving;
}

}  // namespace

TwinCode::TwinCode(const RoleModel& model, Span<Vertex> representatives)
    : representatives_(representatives), sizes_(count_class_sizes(representatives)) {
  double log_partition_prior = 0;
  for (const Vertex vertex : model.get_linked_vertices()) {
    if (sizes_[vertex] == 0) continue;
    ++class_counts_[model.get_side(vertex)];
    if (sizes_[vertex] > 1 && !model.is_bipartite()) ++inner_block_count_;
    log_partition_prior += compute_log_factorial(sizes_[vertex] - 1);
  }
  // The concentration is the best power of 2.
  const auto class_count = static_cast<std::size_t>(class_counts_[0] + class_counts_[1]);
  double concentration_term = std::numeric_limits<double>::lowest();
  for (int exponent = -2; exponent < 62; ++exponent) {
    const double concentration = std::ldexp(1, exponent);
    concentration_term =
        std::max(concentration_term, model.compute_concentration_term(concentration, class_count));
    if (concentration > model.get_layers()[0].get_pair_count()) break;
  }
  partition_length_ = compute_isolation_code_length(model) -
                      (log_partition_prior + concentration_term) / kNatsPerBit +
                      std::log2(static_cast<double>(class_count)) / 2;
}

double TwinCode::compute_block_length(const LayerModel& layer, const Graph& schema) const {
  // The full blocks between classes and within them.
  std::array<double, 2> full_counts{};
  for (const Pair edge : schema.get_edges()) {
    if (!layer.models_pair(edge)) continue;
    const std::size_t from_size = sizes_[representatives_[edge.from]];
    if (representatives_[edge.from] != representatives_[edge.to]) {
      full_counts[0] += 1 / static_cast<double>(from_size * sizes_[representatives_[edge.to]]);
    } else {
      full_counts[1] +=
          1 / static_cast<double>(count_pairs(from_size, layer.get_graph().is_directed()));
    }
  }
  return compute_subset_code_length(full_counts[0], layer.count_pairs_across(class_counts_)) +
         compute_subset_code_length(full_counts[1], inner_block_count_);
}

double compute_twin_code_length(const RoleModel& model, const Graph& schema,
                                Span<Vertex> representatives) {
  const TwinCode code(model, representatives);
  double length = code.get_partition_length();
  for (const LayerModel& layer : model.get_layers())
    length += code.compute_block_length(layer, schema);
  return length;
}

double compute_symmetry_code_length(const RoleModel& model, const Graph& schema,
                                    const AutomorphismGroup& group) {
  const std::vector<std::size_t> sizes = count_class_sizes(group.orbits);
  const std::vector<Vertex>& types = model.get_graph().get_types();
  // The labellings of the vertices, up to the group and to exchanges of orbits of one type and
  // size.
  std::map<Vertex, std::size_t> type_sizes;
  std::map<Pair, std::size_t> orbit_counts;
  std::vector<std::pair<std::size_t, std::size_t>> orbits;
  for (Vertex vertex = 0; vertex < sizes.size(); ++vertex) {
    ++type_sizes[types[vertex]];
    if (sizes[vertex] == 0) continue;
    ++orbit_counts[{types[vertex], static_cast<Vertex>(sizes[vertex])}];
    orbits.emplace_back(sizes[vertex], model.get_side(vertex));
  }
  double length = 0;
  for (const auto& [type, size] : type_sizes) length += compute_log2_factorial(size);
  for (const auto& [key, count] : orbit_counts) length -= compute_log2_factorial(count);
  length = std::max(0.0, length - group.log2_order);
  // Each kind of nontrivial orbit has a size and a count.
  for (const auto& [key, count] : orbit_counts)
    length += key.to > 1 ? 2 * std::log2(static_cast<double>(sizes.size())) : 0;

  // Between two orbits, the neighbours of one vertex of the larger determine all edges.
  std::sort(orbits.begin(), orbits.end());
  std::array<double, 2> smaller_vertex_counts{};
  double pair_count = 0;
  for (const auto& [size, side] : orbits) {
    pair_count += model.is_bipartite()
                      ? smaller_vertex_counts[1 - side]
                      : smaller_vertex_counts[0] + static_cast<double>(size - 1) / 2;
    smaller_vertex_counts[side] += static_cast<double>(size);
  }
  for (const LayerModel& layer : model.get_layers()) {
    double edge_count = 0;
    for (const Pair edge : schema.get_edges()) {
      if (layer.models_pair(edge))
        edge_count += 1 / static_cast<double>(std::max(sizes[group.orbits[edge.from]],
                                                       sizes[group.orbits[edge.to]]));
    }
    length += compute_subset_code_length(edge_count, layer.get_direction_count() * pair_count);
  }
  return length;
}

FlipCount count_layer_flips(const LayerModel& layer, Span<Pair> noise) {
  std::vector<Pair> pairs;
  for (const Pair pair : noise) {
    if (layer.models_pair(pair)) pairs.push_back(pair.move_to_layer(0));
  }
  return count_flips(layer.get_graph(), pairs);
}

double compute_noise_code_length(const RoleModel& model, const LayerModel& layer,
                                 Span<Pair> noise) {
  // A schema that only fills pairs describes the graph as observed.
  if (!noise.empty() && model.get_graph().count_observed(noise) == 0) return 0;
  return compute_flip_code_length(layer, count_layer_flips(layer, noise));
}

}  // namespace scheno
