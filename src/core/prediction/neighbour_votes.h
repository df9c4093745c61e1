#pragma once

#include <array>
#include <vector>

#include "core/prediction/link_matrix.h"

namespace scheno {

// The votes on a pair of the vertices whose links resemble those of one endpoint, and the paths of
// length 2 between the endpoints. All are computed as if the pair were not a link. It is the
// workspace of one thread.
class NeighbourVotes {
 public:
  static constexpr std::size_t kKernelCount = 8;
  static constexpr std::size_t kFeatureCount = 2 * kKernelCount + 7;

  explicit NeighbourVotes(const LinkMatrix& matrix);

  // Takes time linear in the paths of length 2 from `vertex`.
  void select_endpoint(End end, Vertex vertex);
  // For the pair of the selected endpoint and `partner`. Returns the end of the output.
  float* write_features(Vertex partner, bool is_link, float* output) const;

 private:
  using Weights = std::array<float, kKernelCount>;

  // What a vertex has in common with the selected one.
  struct Overlap {
    // In the lines at the selected end, and in those at the other.
    std::array<float, 2> shared_counts{};
    // At the selected end, with each shared partner weighted by the inverse of its degree.
    float shared_weight = 0;
    // 1 if the vertex is in the selected one's line at the selected end, and at the other.
    std::array<float, 2> is_partner{};
    // The lengths of the two vertices' lines, without the links between them.
    std::array<float, 2> lengths{};
    float other_union_size = 0;
    bool is_listed = false;
    bool is_voter = false;
  };

  Overlap& get_or_add_overlap(Vertex other);
  void count_overlaps(std::size_t line_index);
  // The selected vertex, the voter and their shared partners lose the given numbers of links.
  static Weights compute_weights(const Overlap& overlap, float own_loss, float voter_loss = 0,
                                 float shared_loss = 0, float weight_loss = 0);
  float* write_path_features(Vertex partner, float* output) const;

  const LinkMatrix& matrix_;
  // A longer line does not make its members similar. Scanning it would take quadratic time.
  std::size_t max_line_length_;
  End end_ = 0;
  Vertex vertex_ = 0;
  std::vector<Overlap> overlaps_;
  std::vector<Vertex> listed_vertices_;
  // The weights of all voters, if the pair is absent and if it is a link.
  std::array<std::array<double, kKernelCount>, 2> total_weights_{};
};

}  // namespace scheno
