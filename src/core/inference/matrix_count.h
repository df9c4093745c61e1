#pragma once

#include "core/graph/graph.h"

namespace scheno {

// Estimates the natural logarithm of the number of 0-1 matrices with these margins, from the
// maximum-entropy distribution that has them as means. If `has_zero_diagonal`, both margins are
// indexed by the same vertices. A symmetric matrix has equal margins and a zero diagonal.
double estimate_log_matrix_count(Span<Vertex> row_sums, Span<Vertex> column_sums,
                                 bool has_zero_diagonal, bool is_symmetric);

}  // namespace scheno
