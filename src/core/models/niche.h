#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "core/graph/graph.h"

namespace scheno {

// The random variates that the niche model needs.
class RandomSource {
 public:
  virtual ~RandomSource() = default;

  virtual double draw_uniform(double min, double max) = 0;
  virtual double draw_beta(double alpha, double beta) = 0;
};

struct NicheOptions {
  // Webs sampled before sample_niche_web() fails.
  int max_attempts = 5000;
  // Rounds per attempt. The first draws all species; each later one redraws the isolated species.
  int max_rounds = 100;
  // The largest accepted deviation from `edge_count`, as a fraction of it. The default is that of
  // Williams and Martinez.
  double edge_count_tolerance = 0.03;
};

// Samples the niche model (Williams and Martinez 2000, Nature 404, 180-183), in which each species
// consumes those in an interval of the niche axis. Returns the (prey, predator) edges of a web with
// no self-loop or isolated species, or nullopt if every attempt is rejected.
//
// Requires 0 < `edge_count` < `species_count` * (`species_count` - 1) / 2. `check_interrupt` is
// called once per round, and may throw.
std::optional<std::vector<Pair>> sample_niche_web(Vertex species_count, std::size_t edge_count,
                                                  RandomSource& random_source,
                                                  const std::function<void()>& check_interrupt,
                                                  const NicheOptions& options = {});

}  // namespace scheno
