#pragma once

#include <vector>

#include "core/prediction/link_stack.h"

namespace scheno {

struct PredictionResults {
  // That each pair is a link, given all other pairs. Minus infinity for an inadmissible pair.
  std::vector<float> log_odds;
  // For each layer and trait, the bits that it saves for a held-out link between known vertices,
  // and for a link of a vertex that is known only by its traits.
  std::vector<double> known_vertex_bits;
  std::vector<double> new_vertex_bits;
};

// One endpoint of each of `pairs` may be a new vertex, which is numbered after those of `graph`.
PredictionResults predict_links(const ObservedGraph& graph, const PredictionInput& input,
                                Span<Pair> pairs, Runtime& runtime);

}  // namespace scheno
