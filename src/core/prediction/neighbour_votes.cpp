#include "core/prediction/neighbour_votes.h"

#include <algorithm>
#include <cmath>

namespace scheno {
namespace {

// Added to a sum of weights, so that its logarithm is finite.
constexpr float kWeightOffset = 0.003F;
constexpr std::size_t kMaxExactVertexCount = 2000;
constexpr std::size_t kMaxLargeGraphLineLength = 256;

float compute_square(float x) { return x * x; }
float compute_fourth_power(float x) { return compute_square(x * x); }

}  // namespace

NeighbourVotes::NeighbourVotes(const LinkMatrix& matrix)
    : matrix_(matrix),
      max_line_length_(matrix.get_vertex_count() <= kMaxExactVertexCount
                           ? kMaxExactVertexCount
                           : kMaxLargeGraphLineLength),
      overlaps_(matrix.get_vertex_count()) {}

NeighbourVotes::Overlap& NeighbourVotes::get_or_add_overlap(Vertex other) {
  Overlap& overlap = overlaps_[other];
  if (!overlap.is_listed) listed_vertices_.push_back(other);
  overlap.is_listed = true;
  return overlap;
}

void NeighbourVotes::count_overlaps(std::size_t line_index) {
  const End end = end_ ^ line_index;
  for (const Vertex partner : matrix_.get_partners(end, vertex_)) {
    get_or_add_overlap(partner).is_partner[line_index] = 1;
    const Span<Vertex> others = matrix_.get_partners(1 - end, partner);
    if (others.size() > max_line_length_) continue;
    const float weight = line_index == 0 ? 1 / static_cast<float>(others.size()) : 0;
    for (const Vertex other : others) {
      Overlap& overlap = get_or_add_overlap(other);
      ++overlap.shared_counts[line_index];
      overlap.shared_weight += weight;
    }
  }
}

void NeighbourVotes::select_endpoint(End end, Vertex vertex) {
  for (const Vertex other : listed_vertices_) overlaps_[other] = {};
  listed_vertices_.clear();
  total_weights_ = {};
  end_ = end;
  vertex_ = vertex;
  const bool is_symmetric = matrix_.is_symmetric();
  count_overlaps(0);
  if (!is_symmetric) count_overlaps(1);

  const auto get_length = [&](End line_end, Vertex other) {
    return static_cast<float>(matrix_.get_partners(line_end, other).size());
  };
  const std::vector<Vertex>& types = matrix_.get_graph().get_types();
  for (const Vertex other : listed_vertices_) {
    Overlap& overlap = overlaps_[other];
    overlap.is_voter =
        other != vertex && types[other] == types[vertex] && matrix_.is_line_observed(end, other);
    if (!overlap.is_voter) continue;
    overlap.lengths = {get_length(end, vertex) - overlap.is_partner[0],
                       get_length(end, other) - overlap.is_partner[is_symmetric ? 0 : 1]};
    if (!is_symmetric)
      overlap.other_union_size = get_length(1 - end, vertex) + get_length(1 - end, other) -
                                 overlap.is_partner[0] - overlap.is_partner[1] -
                                 overlap.shared_counts[1];
    for (std::size_t loss = 0; loss < 2; ++loss) {
      const Weights weights = compute_weights(overlap, static_cast<float>(loss));
      for (std::size_t i = 0; i < kKernelCount; ++i) total_weights_[loss][i] += weights[i];
    }
  }
}

NeighbourVotes::Weights NeighbourVotes::compute_weights(const Overlap& overlap, float own_loss,
                                                        float voter_loss, float shared_loss,
                                                        float weight_loss) {
  const float shared = overlap.shared_counts[0] - shared_loss;
  const float own_length = std::max(shared, overlap.lengths[0] - own_loss);
  const float voter_length = overlap.lengths[1] - voter_loss;
  const float union_size = own_length + voter_length - shared;
  const float jaccard = shared / std::max(1.0F, union_size);
  const float all_shared = shared + overlap.shared_counts[1];
  const float overall_weight =
      compute_fourth_power(all_shared / std::max(1.0F, union_size + overlap.other_union_size));
  const auto distance = static_cast<unsigned>(std::min(30.0F, union_size - shared));
  return {compute_square(jaccard), compute_square(jaccard * jaccard * jaccard), overall_weight,
          compute_fourth_power(overlap.shared_counts[1] / (overlap.other_union_size + 0.5F)),
          // Nestedness: the voter's line is within the endpoint's, or contains it.
          compute_fourth_power(shared / (voter_length + 0.5F)),
          compute_fourth_power(shared / (own_length + 0.5F)),
          (overlap.shared_weight - weight_loss) / (voter_length + 1),
          all_shared > 0 ? 1 / static_cast<float>(1 << distance) : 0};
}

float* NeighbourVotes::write_features(Vertex partner, bool is_link, float* output) const {
  const float own_loss = is_link ? 1 : 0;
  std::array<double, kKernelCount> unlinked_weights = total_weights_[is_link ? 1 : 0];
  const auto exclude_voter = [&](Vertex voter) {
    if (!overlaps_[voter].is_voter) return false;
    const Weights weights = compute_weights(overlaps_[voter], own_loss);
    for (std::size_t i = 0; i < kKernelCount; ++i) unlinked_weights[i] -= weights[i];
    return true;
  };
  exclude_voter(partner);
  for (const Vertex voter : matrix_.get_unobserved_partners(1 - end_, partner))
    exclude_voter(voter);

  const Span<Vertex> linked_voters = matrix_.get_partners(1 - end_, partner);
  const float shared_loss = linked_voters.size() <= max_line_length_ ? own_loss : 0;
  const float weight_loss = shared_loss / std::max(1.0F, static_cast<float>(linked_voters.size()));
  Weights linked_weights{};
  Weights max_weights{};
  for (const Vertex voter : linked_voters) {
    if (!exclude_voter(voter)) continue;
    const Weights weights =
        compute_weights(overlaps_[voter], own_loss, /*voter_loss=*/1, shared_loss, weight_loss);
    for (std::size_t i = 0; i < kKernelCount; ++i) {
      linked_weights[i] += weights[i];
      max_weights[i] = std::max(max_weights[i], weights[i]);
    }
  }
  const bool has_votes = matrix_.is_line_observed(1 - end_, partner);
  for (std::size_t i = 0; i < kKernelCount; ++i) {
    *output++ = std::log(linked_weights[i] + kWeightOffset);
    *output++ = std::log((has_votes ? static_cast<float>(unlinked_weights[i]) : 0) + kWeightOffset);
  }
  *output++ = std::sqrt(max_weights[0]);
  *output++ = std::sqrt(max_weights[2]);
  return write_path_features(partner, output);
}

float* NeighbourVotes::write_path_features(Vertex partner, float* output) const {
  float path_count = 0;
  float path_weight = 0;
  float cycle_count = 0;
  for (const Vertex middle : matrix_.get_partners(1 - end_, partner)) {
    if (overlaps_[middle].is_partner[0] == 0) continue;
    ++path_count;
    path_weight += 1 / static_cast<float>(matrix_.get_graph().get_degree(middle));
  }
  if (!matrix_.is_symmetric()) {
    for (const Vertex middle : matrix_.get_partners(end_, partner))
      cycle_count += overlaps_[middle].is_partner[1];
  }
  for (const float value :
       {path_count, 10 * path_weight, cycle_count, overlaps_[partner].shared_counts[0],
        10 * overlaps_[partner].shared_weight})
    *output++ = value == 0 ? 0 : std::log(1 + value);
  return output;
}

}  // namespace scheno
