#pragma once

#include "core/runtime/runtime.h"
#include "core/symmetry/engine.h"

namespace scheno {

// A conservative estimate of the memory that one call of Traces allocates, in bytes.
struct TracesMemoryOptions {
  // The workspace.
  std::size_t bytes_per_vertex = 2048;
  std::size_t bytes_per_entry = 64;
  // The permutations that each level of the search tree stores.
  std::size_t bytes_per_vertex_and_level = 32;
};

// Traces, cancelled when `runtime` aborts. Empty if the package was built without nauty.
AutomorphismEngine make_traces_engine(Runtime& runtime, const TracesMemoryOptions& options = {});

}  // namespace scheno
