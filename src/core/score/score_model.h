#pragma once

#include <mutex>
#include <optional>

#include "core/graph/observed_graph.h"
#include "core/runtime/runtime.h"
#include "core/score/noise_model.h"
#include "core/symmetry/group_factorisation.h"

namespace scheno {

struct ScoreTerms {
  double log2_aut = 0;
  double log2_stabiliser = 0;
  double noise_cost = 0;
  FlipCount flips;
  // The unobserved pairs that are edges of the schema.
  std::size_t fill_count = 0;
  // In the schema.
  std::size_t isolated_vertex_count = 0;

  // Equation 6 of the paper without its constant. The orbit of the noise has size |Aut| / |Stab|.
  double get_score() const { return 2 * log2_aut - log2_stabiliser - noise_cost; }
};

// The state that all scores of one graph share. Any number of threads may read it.
class ScoreModel {
 public:
  // An empty `engine` gives approximate scores. `graph` is not copied.
  ScoreModel(const ObservedGraph& graph, NoiseModel noise_model, AutomorphismEngine engine,
             const Runtime& runtime);

  const ObservedGraph& get_graph() const { return graph_; }
  const NoiseModel& get_noise_model() const { return noise_model_; }
  const AutomorphismGroup& get_group() const { return group_; }
  Vertex get_isolated_vertex_count() const { return isolated_vertex_count_; }
  const Runtime& get_runtime() const { return runtime_; }
  const AutomorphismEngine& get_engine() const { return engine_; }
  bool is_exact() const { return static_cast<bool>(engine_); }

  // The terms of the schema without edges, in closed form.
  ScoreTerms compute_empty_schema_terms() const;

  AutomorphismCounter make_counter() const { return {runtime_, engine_}; }

  // Computed on first use.
  const GroupFactorisation& get_factorisation() const;

 private:
  const ObservedGraph& graph_;
  NoiseModel noise_model_;
  AutomorphismEngine engine_;
  const Runtime& runtime_;
  AutomorphismGroup group_;
  Vertex isolated_vertex_count_ = 0;
  mutable std::mutex factorisation_mutex_;
  mutable std::optional<GroupFactorisation> factorisation_;
};

}  // namespace scheno
