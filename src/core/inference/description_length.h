#pragma once

#include <array>
#include <vector>

#include "core/inference/role_model.h"
#include "core/symmetry/engine.h"

// Codes for a structured graph on known vertices and types, in bits. vignette("model") derives
// them.
namespace scheno {

// Classes of twins, and then which blocks are full.
class TwinCode {
 public:
  // `representatives` has the first vertex of each vertex's class, and is not copied.
  TwinCode(const RoleModel& model, Span<Vertex> representatives);

  // With the isolated vertices.
  double get_partition_length() const { return partition_length_; }
  double compute_block_length(const LayerModel& layer, const Graph& schema) const;

 private:
  Span<Vertex> representatives_;
  std::vector<std::size_t> sizes_;
  // On each side.
  std::array<double, 2> class_counts_{};
  double inner_block_count_ = 0;
  double partition_length_ = 0;
};

// The whole TwinCode of `schema`.
double compute_twin_code_length(const RoleModel& model, const Graph& schema,
                                Span<Vertex> representatives);

// How `group` acts on the vertices of `schema`, and then the edges of one vertex of each orbit.
double compute_symmetry_code_length(const RoleModel& model, const Graph& schema,
                                    const AutomorphismGroup& group);

// The flips of `noise` in the graph of `layer`.
FlipCount count_layer_flips(const LayerModel& layer, Span<Pair> noise);

// Which edges of the schema are missing in `layer`, and which of its other pairs are spurious.
double compute_noise_code_length(const RoleModel& model, const LayerModel& layer, Span<Pair> noise);

}  // namespace scheno
