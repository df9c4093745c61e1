#pragma once

// Suppresses compiler warnings from Eigen's headers.
#pragma GCC system_header

// Only Runtime starts threads.
#define EIGEN_DONT_PARALLELIZE
#include <Eigen/Cholesky>
#include <Eigen/Core>
