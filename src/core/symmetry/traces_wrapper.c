#include "core/symmetry/traces_wrapper.h"

#ifdef SCHENO_HAVE_NAUTY

#include <math.h>
#include <traces.h>

double scheno_run_traces(const struct scheno_traces_problem* problem, int* orbits) {
  SG_DECL(graph);
  graph.nv = problem->vertex_count;
  graph.nde = graph.elen = problem->entry_count;
  graph.vlen = graph.dlen = (size_t)problem->vertex_count;
  graph.v = problem->offsets;
  graph.d = problem->degrees;
  graph.e = problem->neighbours;

  DEFAULTOPTIONS_TRACES(options);
  options.defaultptn = FALSE;
  options.getcanon = problem->needs_canonical_labelling;
  TracesStats stats = {0};
  SG_DECL(canonical_graph);
  Traces(&graph, problem->labelling, problem->cell_continues, orbits, &options, &stats,
         &canonical_graph);
  SG_FREE(canonical_graph);

  /* The workspace is thread-local, and would leak when the thread exits. */
  traces_freedyn();
  schreier_freedyn();
  nausparse_freedyn();
  nautil_freedyn();
  if (stats.errstatus != 0 || nauty_kill_request) return -1;
  return log2(stats.grpsize1) + stats.grpsize2 * log2(10);
}

void scheno_set_traces_cancelled(int is_cancelled) { nauty_kill_request = is_cancelled; }

#else

/* ISO C forbids an empty translation unit. */
typedef int scheno_without_nauty;

#endif
