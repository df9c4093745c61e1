#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/prediction/link_matrix.h"
#include "core/prediction/logistic_regression.h"
#include "core/runtime/runtime.h"

namespace scheno {

// A value for each vertex of the graph, and then for each new one. NaN is a missing value.
struct Trait {
  // Standardised numbers, or the codes of categories.
  std::vector<float> values;
  bool is_numeric = false;
};

// What some traits together say about a pair, if one endpoint is known only by them.
class TraitFeatures {
 public:
  static constexpr std::size_t kFeatureCount = 10;

  // A term for each of the columns from `first_column`.
  static std::vector<RegressionTerm> make_trait_terms(std::size_t first_column, float prior_sd);

  // `traits` is not empty, and is not copied.
  TraitFeatures(const LinkMatrix& matrix, std::vector<const Trait*> traits);

  // Fills kFeatureCount columns of `table` from `first_column`, without the links of the endpoint
  // at `end`. That may be a new vertex.
  void write_features(Span<Pair> pairs, End end, FeatureTable& table, std::size_t first_column,
                      Runtime& runtime) const;

 private:
  // Under a narrow kernel and a wide one.
  using Similarities = std::array<float, 2>;
  // The vertices whose lines at one end are observed, and their links.
  struct LineTotals {
    double line_count = 0;
    double link_count = 0;
  };
  struct Endpoint;

  Similarities compute_similarities(Vertex a, Vertex b) const;
  std::uint64_t get_level(Vertex vertex, std::size_t side) const {
    return 2 * levels_[vertex] + side;
  }
  bool is_reference(Vertex vertex) const;
  Endpoint summarise_endpoint(Vertex vertex, End end, std::size_t side) const;
  float* write_votes(const Endpoint& endpoint, Vertex partner, float* output) const;
  float compute_block_ratio(const Endpoint& endpoint, Vertex partner) const;
  void write_differences(Vertex vertex, Vertex partner, float* output) const;

  const LinkMatrix& matrix_;
  std::vector<const Trait*> traits_;
  // For each vertex, the index of its combination of categories and intervals.
  std::vector<std::uint64_t> levels_;
  // Indexed by end, and by get_level() or by side.
  std::array<std::vector<LineTotals>, 2> level_totals_;
  std::array<std::array<LineTotals, 2>, 2> side_totals_{};
  // By the levels of `from` and `to`.
  std::unordered_map<std::uint64_t, float> block_link_counts_;
  // Sums over all vertices are estimated from one in `reference_interval_` of them.
  Vertex reference_interval_;
  std::vector<Vertex> reference_vertices_;
};

struct LineDensity {
  float observed;
  // Shrunk towards the density of the graph.
  float estimate;
};

// The share of the observed pairs of the partner's line that are links, without `pair`. The partner
// is the endpoint that is not at `end`.
LineDensity compute_partner_density(const LinkMatrix& matrix, Pair pair, End end);

}  // namespace scheno
