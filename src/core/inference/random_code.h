#pragma once

#include <vector>

#include "core/inference/role_model.h"

namespace scheno {

// The shortest code, in bits, of a graph without roles or symmetry: by the edge count or by the
// degrees, with or without the isolated vertices and the mutual pairs, and for each layer or for
// their union.
struct RandomCode {
  double length = 0;
  // For each of the model's layers: its own code, and its compute_unstructured_saving().
  std::vector<double> layer_lengths;
  std::vector<double> savings;
};

RandomCode compute_random_code(const RoleModel& model);

}  // namespace scheno
