#pragma once

/* nauty's headers compile only as C, so traces_wrapper.c wraps them. */

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A graph in nauty's sparse form, with its colours as an ordered partition. */
struct scheno_traces_problem {
  int vertex_count;
  size_t entry_count;
  size_t* offsets;
  int* degrees;
  int* neighbours;
  /* nauty's `lab` and `ptn`. */
  int* labelling;
  int* cell_continues;
  /* If nonzero, the call overwrites `labelling` with a canonical labelling. */
  int needs_canonical_labelling;
};

/* Returns log2 of the group order, or -1 if the call was cancelled. */
double scheno_run_traces(const struct scheno_traces_problem* problem, int* orbits);

/* While `is_cancelled` is nonzero, every call of Traces in the process returns early. */
void scheno_set_traces_cancelled(int is_cancelled);

#ifdef __cplusplus
}
#endif
