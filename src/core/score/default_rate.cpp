#include "core/score/default_rate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include "core/graph/disjoint_sets.h"

namespace scheno {
namespace {

// The sum of |Aut| over the unlabelled graphs of 1, 2, ... vertices, as nauty's geng and directg
// enumerate them.
constexpr std::array<double, 10> kUndirectedAutomorphismSums = {
    1, 4, 16, 90, 460, 3064, 20448, 170510, 1742276, 30540344};
constexpr std::array<double, 6> kDirectedAutomorphismSums = {1, 5, 34, 400, 12276, 1659052};

// From the tables where they reach, and otherwise from equation 12 or 13.
double compute_log2_automorphism_sum(Vertex vertex_count, bool is_directed,
                                     double log2_permutation_count) {
  if (is_directed && vertex_count <= kDirectedAutomorphismSums.size()) {
    return std::log2(kDirectedAutomorphismSums[vertex_count - 1]);
  }
  if (!is_directed && vertex_count <= kUndirectedAutomorphismSums.size()) {
    return std::log2(kUndirectedAutomorphismSums[vertex_count - 1]);
  }
  const double n = vertex_count;
  const double correction = n * (n - 1) * std::pow(2, is_directed ? 2 - 2 * n : 1 - n) +
                            n * (n - 1) * (n - 2) * (n - 3) * (3 * n - 7) / (3 * n - 9) *
                                std::pow(2, is_directed ? 7 - 4 * n : 3 - 2 * n) +
                            std::pow(n, 5) * std::pow(2, is_directed ? -5 * n : -5 * n / 2);
  return static_cast<double>(count_pairs(vertex_count, is_directed)) - log2_permutation_count +
         2 * std::log1p(correction) / std::log(2);
}

constexpr Vertex kMaxEnumeratedVertexCount = 6;

// The orbits of the group that `first` and `second` generate, on the pairs of distinct vertices.
int count_pair_orbits(Span<Vertex> first, Span<Vertex> second, bool is_directed,
                      DisjointSets& orbits) {
  const auto vertex_count = static_cast<Vertex>(first.size());
  orbits.reset(vertex_count * vertex_count);
  for (Vertex from = 0; from < vertex_count; ++from) {
    for (Vertex to = 0; to < vertex_count; ++to) {
      const Vertex index = from * vertex_count + to;
      orbits.unite_sets(index, first[from] * vertex_count + first[to]);
      orbits.unite_sets(index, second[from] * vertex_count + second[to]);
      if (!is_directed) orbits.unite_sets(index, to * vertex_count + from);
    }
  }
  int count = 0;
  for (Vertex index = 0; index < vertex_count * vertex_count; ++index)
    count += index % (vertex_count + 1) != 0 && orbits.find_representative(index) == index ? 1 : 0;
  return count;
}

// The sum of |Aut| over the unlabelled graphs is that of |Aut|^2 / n! over the labelled ones, so it
// counts the graphs that two permutations both preserve. Beyond enumeration, only the identity and
// the transpositions contribute.
double compute_log2_layered_automorphism_sum(Vertex vertex_count, bool is_directed,
                                             Layer layer_count, double log2_permutation_count) {
  const double n = vertex_count;
  if (vertex_count > kMaxEnumeratedVertexCount) {
    const double lost_orbit_count = is_directed ? 2 * n - 3 : n - 2;
    return layer_count * static_cast<double>(count_pairs(vertex_count, is_directed)) -
           log2_permutation_count +
           std::log2(1 + 3 * n * (n - 1) / 2 * std::exp2(-lost_orbit_count * layer_count));
  }
  std::vector<std::vector<Vertex>> permutations;
  std::vector<Vertex> images(vertex_count);
  std::iota(images.begin(), images.end(), Vertex{0});
  // The members of each conjugacy class, keyed by the vertices' sorted cycle lengths.
  std::map<std::vector<Vertex>, std::vector<std::size_t>> conjugacy_classes;
  do {
    std::vector<Vertex> lengths(vertex_count, 1);
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
      for (Vertex image = images[vertex]; image != vertex; image = images[image]) ++lengths[vertex];
    }
    std::sort(lengths.begin(), lengths.end());
    conjugacy_classes[lengths].push_back(permutations.size());
    permutations.push_back(images);
  } while (std::next_permutation(images.begin(), images.end()));
  double sum = 0;
  DisjointSets orbits(0);
  for (const auto& [lengths, members] : conjugacy_classes) {
    for (const std::vector<Vertex>& second : permutations) {
      const int orbit_count =
          count_pair_orbits(permutations[members[0]], second, is_directed, orbits);
      sum += std::ldexp(static_cast<double>(members.size()),
                        static_cast<int>(layer_count) * orbit_count);
    }
  }
  return std::log2(sum) - log2_permutation_count;
}

}  // namespace

// Equation 11.
double compute_default_noise_rate(Vertex vertex_count, bool is_directed, Layer layer_count,
                                  double log2_permutation_count) {
  const double log2_sum =
      layer_count == 1
          ? compute_log2_automorphism_sum(vertex_count, is_directed, log2_permutation_count)
          : compute_log2_layered_automorphism_sum(vertex_count, is_directed, layer_count,
                                                  log2_permutation_count);
  const double pair_count =
      layer_count * static_cast<double>(count_pairs(vertex_count, is_directed));
  return 1 - std::pow(2, (log2_permutation_count - log2_sum) / pair_count);
}

}  // namespace scheno
