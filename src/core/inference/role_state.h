#pragma once

#include <cstdint>
#include <vector>

#include "core/inference/layer_state.h"
#include "core/inference/role_model.h"

namespace scheno {

// A partition into roles and the model's parameters, with the log-posterior and its changes.
class RoleState {
 public:
  RoleState(const RoleModel& model, const std::vector<ClassId>& assignment,
            const RoleParameters& parameters);

  const RoleModel& get_model() const { return model_; }
  // Every layer has these classes, but its own blocks.
  const BlockState& get_partition() const { return layers_[0].get_partition(); }
  std::vector<LayerState>& get_layers() { return layers_; }
  std::size_t get_role_count() const { return role_count_; }
  RoleParameters get_parameters() const;
  double get_concentration() const { return concentration_; }
  void set_concentration(double concentration);

  // The change in the log-posterior if `vertices`, which share a role, move to `target`.
  double compute_move_gain(Span<Vertex> vertices, ClassId target);
  void move_vertices(Span<Vertex> vertices, ClassId target);

  // log P(partition | concentration).
  double compute_log_prior() const;

  // In the unit of LayerStateOptions.
  std::uint64_t get_work() const {
    std::uint64_t work = 0;
    for (const LayerState& layer : layers_) work += layer.get_work();
    return work;
  }
  void add_work(std::uint64_t work) { layers_[0].add_work(work); }

 private:
  const RoleModel& model_;
  std::vector<LayerState> layers_;
  double concentration_ = 1;
  double log_concentration_ = 0;
  std::size_t role_count_ = 0;
};

}  // namespace scheno
