#pragma once

#include <vector>

#include "core/prediction/feature_table.h"
#include "core/runtime/eigen.h"

namespace scheno {

inline Eigen::Map<Eigen::VectorXf> view_vector(std::vector<float>& values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}
inline Eigen::Map<const Eigen::VectorXf> view_vector(const std::vector<float>& values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

// These have a column for each row of `table`.
inline Eigen::Map<Eigen::MatrixXf> view_table(FeatureTable& table) {
  return {table.get_row(0), static_cast<Eigen::Index>(table.get_column_count()),
          static_cast<Eigen::Index>(table.get_row_count())};
}
inline Eigen::Map<const Eigen::MatrixXf> view_table(const FeatureTable& table) {
  return {table.get_row(0), static_cast<Eigen::Index>(table.get_column_count()),
          static_cast<Eigen::Index>(table.get_row_count())};
}

}  // namespace scheno
