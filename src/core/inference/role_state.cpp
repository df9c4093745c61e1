#include "core/inference/role_state.h"

#include <cmath>

#include "core/graph/log2_factorial.h"

namespace scheno {
namespace {

// The factor (size - 1)! of a role in the Chinese restaurant process.
double compute_size_term(std::size_t size) {
  return size == 0 ? 0 : compute_log_factorial(size - 1);
}

}  // namespace

RoleState::RoleState(const RoleModel& model, const std::vector<ClassId>& assignment,
                     const RoleParameters& parameters)
    : model_(model) {
  layers_.reserve(model.get_layers().size());
  for (std::size_t i = 0; i < model.get_layers().size(); ++i)
    layers_.emplace_back(model.get_layers()[i], assignment, parameters.layers[i]);
  set_concentration(parameters.concentration);
  for (ClassId id = 0; id < model.get_isolated_class(); ++id)
    role_count_ += get_partition().get_class_size(id) > 0 ? 1 : 0;
}

RoleParameters RoleState::get_parameters() const {
  RoleParameters parameters;
  for (const LayerState& layer : layers_) parameters.layers.push_back(layer.get_parameters());
  parameters.concentration = concentration_;
  return parameters;
}

void RoleState::set_concentration(double concentration) {
  concentration_ = concentration;
  log_concentration_ = std::log(concentration);
}

double RoleState::compute_move_gain(Span<Vertex> vertices, ClassId target) {
  const auto compute_prior_term = [&](std::size_t size) {
    return compute_size_term(size) + (size > 0 ? log_concentration_ : 0);
  };
  const std::size_t source_size =
      get_partition().get_class_size(get_partition().get_class(vertices[0]));
  const std::size_t target_size = get_partition().get_class_size(target);
  double gain = compute_prior_term(source_size - vertices.size()) -
                compute_prior_term(source_size) +
                compute_prior_term(target_size + vertices.size()) - compute_prior_term(target_size);
  for (LayerState& layer : layers_) gain += layer.compute_move_gain(vertices, target);
  return gain;
}

void RoleState::move_vertices(Span<Vertex> vertices, ClassId target) {
  const BlockState& partition = get_partition();
  if (partition.get_class_size(target) == 0) ++role_count_;
  if (partition.get_class_size(partition.get_class(vertices[0])) == vertices.size()) --role_count_;
  for (LayerState& layer : layers_) layer.move_vertices(vertices, target);
}

double RoleState::compute_log_prior() const {
  double log_prior = model_.compute_concentration_term(concentration_, role_count_);
  for (ClassId id = 0; id < model_.get_isolated_class(); ++id)
    log_prior += compute_size_term(get_partition().get_class_size(id));
  return log_prior;
}

}  // namespace scheno
