#pragma once

// Rcpp writes an include of this name into RcppExports.cpp. No Eigen type is passed to R, so this
// empty header shadows RcppEigen's, which would compile all of Eigen a second time.
