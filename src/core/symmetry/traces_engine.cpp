#include "core/symmetry/traces_engine.h"

#include <algorithm>
#include <new>
#include <numeric>

#include "core/symmetry/traces_wrapper.h"

namespace scheno {

#ifdef SCHENO_HAVE_NAUTY

namespace {

// Traces calls exit() when an allocation fails. A trial allocation throws std::bad_alloc instead.
void check_available_memory(const SimpleColouredGraph& input, const TracesMemoryOptions& options) {
  const std::size_t bytes_per_vertex =
      options.bytes_per_vertex + options.bytes_per_vertex_and_level * input.search_depth;
  void* volatile allocation =
      ::operator new(bytes_per_vertex* input.graph.get_vertex_count() +
                     options.bytes_per_entry * input.graph.get_all_entries().size());
  ::operator delete(allocation);
}

EngineResult run_traces(const SimpleColouredGraph& input, EngineOutputOptions outputs,
                        const TracesMemoryOptions& options) {
  const Graph& graph = input.graph;
  std::vector<std::size_t> offsets;
  std::vector<int> degrees;
  std::vector<int> neighbours;
  for (Vertex vertex = 0; vertex < graph.get_vertex_count(); ++vertex) {
    offsets.push_back(neighbours.size());
    degrees.push_back(static_cast<int>(graph.get_degree(vertex)));
    for (const AdjacencyEntry entry : graph.get_neighbours(vertex))
      neighbours.push_back(static_cast<int>(entry.get_vertex()));
  }
  std::vector<int> labelling(graph.get_vertex_count());
  std::iota(labelling.begin(), labelling.end(), 0);
  const auto has_lower_colour = [&](int a, int b) { return input.colours[a] < input.colours[b]; };
  std::stable_sort(labelling.begin(), labelling.end(), has_lower_colour);
  std::vector<int> cell_continues(graph.get_vertex_count(), 0);
  for (std::size_t i = 0; i + 1 < labelling.size(); ++i) {
    cell_continues[i] = has_lower_colour(labelling[i], labelling[i + 1]) ? 0 : 1;
  }

  std::vector<int> orbits(graph.get_vertex_count());
  scheno_traces_problem problem{};
  problem.vertex_count = static_cast<int>(graph.get_vertex_count());
  problem.entry_count = neighbours.size();
  problem.offsets = offsets.data();
  problem.degrees = degrees.data();
  problem.neighbours = neighbours.data();
  problem.labelling = labelling.data();
  problem.cell_continues = cell_continues.data();
  problem.needs_canonical_labelling = outputs.needs_canonical_labelling;
  check_available_memory(input, options);
  EngineResult result;
  result.group.log2_order = scheno_run_traces(&problem, orbits.data());
  if (result.group.log2_order < 0) throw AbortedError();
  result.group.orbits.assign(orbits.begin(), orbits.end());
  result.canonical_labelling.assign(labelling.begin(), labelling.end());
  return result;
}

}  // namespace

AutomorphismEngine make_traces_engine(Runtime& runtime, const TracesMemoryOptions& options) {
  scheno_set_traces_cancelled(0);
  runtime.set_abort_hook([] { scheno_set_traces_cancelled(1); });
  return [options](const SimpleColouredGraph& input, EngineOutputOptions outputs) {
    return run_traces(input, outputs, options);
  };
}

#else

AutomorphismEngine make_traces_engine(Runtime& /*runtime*/,
                                      const TracesMemoryOptions& /*options*/) {
  return {};
}

#endif

}  // namespace scheno
