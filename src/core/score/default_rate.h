#pragma once

#include "core/graph/graph.h"

namespace scheno {

// The rate of Algorithm 1 in Hibshman, Hoq and Weninger (2024), for `vertex_count` >= 2, over the
// pairs and graphs of `layer_count` layers. `log2_permutation_count` is log2(vertex_count!).
double compute_default_noise_rate(Vertex vertex_count, bool is_directed, Layer layer_count,
                                  double log2_permutation_count);

}  // namespace scheno
