#pragma once

#include "core/inference/role_model.h"

namespace scheno {

// The bits that a dependence between pairs saves a code in which all graphs of `layer` with the
// same edge count in each block of `assignment` are equally likely. An edge depends on its reverse
// arc, or on the same pair in the earlier layers: each coincidence multiplies the graph's
// probability by one odds ratio, which may be below 1. The result is at least 0, and includes the
// cost of the ratio. `assignment` has the form of RoleModel::make_assignment().
double compute_dependence_saving(const RoleModel& model, const LayerModel& layer,
                                 const std::vector<ClassId>& assignment);

// For the classes by side, with the vertices that have no edge in `layer` apart.
double compute_unstructured_saving(const RoleModel& model, const LayerModel& layer);

}  // namespace scheno
