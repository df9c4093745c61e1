#include "core/models/niche.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace scheno {
namespace {

struct Species {
  double niche_value = 0;
  double diet_width = 0;
  double diet_centre = 0;
};

// One loop per parameter: the order of the draws determines the web that a seed gives.
void draw_species(const std::vector<Vertex>& indices, double beta, RandomSource& random_source,
                  std::vector<Species>& species) {
  for (const Vertex i : indices) species[i].niche_value = random_source.draw_uniform(0, 1);
  for (const Vertex i : indices) {
    species[i].diet_width = species[i].niche_value * random_source.draw_beta(1, beta);
  }
  for (const Vertex i : indices) {
    species[i].diet_centre =
        random_source.draw_uniform(species[i].diet_width / 2, species[i].niche_value);
  }
}

// Sorted by the predator's index, then by the prey's niche value. Diet intervals are left-open.
std::vector<Pair> build_edges(const std::vector<Species>& species) {
  std::vector<Vertex> niche_order(species.size());
  std::iota(niche_order.begin(), niche_order.end(), Vertex{0});
  std::stable_sort(niche_order.begin(), niche_order.end(), [&](Vertex left, Vertex right) {
    return species[left].niche_value < species[right].niche_value;
  });
  const auto find_upper_bound = [&](double niche_value) {
    return std::upper_bound(niche_order.begin(), niche_order.end(), niche_value,
                            [&](double value, Vertex i) { return value < species[i].niche_value; });
  };
  std::vector<Pair> edges;
  for (Vertex predator = 0; predator < species.size(); ++predator) {
    // The species with the lowest niche value is basal.
    if (predator == niche_order.front()) continue;
    const double centre = species[predator].diet_centre;
    const double radius = species[predator].diet_width / 2;
    const auto diet_end = find_upper_bound(centre + radius);
    for (auto prey = find_upper_bound(centre - radius); prey != diet_end; ++prey) {
      if (*prey != predator) edges.push_back(Pair{*prey, predator});
    }
  }
  return edges;
}

std::vector<Vertex> find_isolated_species(Vertex species_count, const std::vector<Pair>& edges) {
  std::vector<char> has_edge(species_count, false);
  for (const Pair& edge : edges) has_edge[edge.from] = has_edge[edge.to] = true;
  std::vector<Vertex> isolated_species;
  for (Vertex i = 0; i < species_count; ++i) {
    if (!has_edge[i]) isolated_species.push_back(i);
  }
  return isolated_species;
}

}  // namespace

std::optional<std::vector<Pair>> sample_niche_web(Vertex species_count, std::size_t edge_count,
                                                  RandomSource& random_source,
                                                  const std::function<void()>& check_interrupt,
                                                  const NicheOptions& options) {
  const auto expected_edge_count = static_cast<double>(edge_count);
  // The mean of Beta(1, beta) is twice the connectance.
  const double beta = species_count * (species_count - 1.0) / (2 * expected_edge_count) - 1;
  std::vector<Species> species(species_count);
  for (int attempt = 0; attempt < options.max_attempts; ++attempt) {
    std::vector<Pair> edges;
    std::vector<Vertex> isolated_species = find_isolated_species(species_count, edges);
    for (int round = 0; round < options.max_rounds && !isolated_species.empty(); ++round) {
      check_interrupt();
      draw_species(isolated_species, beta, random_source, species);
      edges = build_edges(species);
      isolated_species = find_isolated_species(species_count, edges);
    }
    const double deviation = std::abs(static_cast<double>(edges.size()) - expected_edge_count);
    if (isolated_species.empty() &&
        deviation <= options.edge_count_tolerance * expected_edge_count) {
      return edges;
    }
  }
  return std::nullopt;
}

}  // namespace scheno
