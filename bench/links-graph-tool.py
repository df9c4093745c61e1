"""Runs graph-tool's measured block model, nested and degree-corrected, for links-accuracy.R.

Usage: python links-graph-tool.py PAIR_FILE VERTEX_COUNT directed|undirected SEED
PAIR_FILE has a line for each pair: two 0-based vertex indices, and 1 for a link or else 0. Prints the
CPU seconds, and then each pair's posterior log odds of a link. The model is told that 5% of the links
are missing and as many spurious.
"""
import sys
import time
import warnings

import numpy as np

with warnings.catch_warnings():
    # The drawing libraries are optional. Importing graph_tool.inference first is a circular import.
    warnings.simplefilter("ignore", RuntimeWarning)
    import graph_tool.all as gt

ERROR_SHARE, BURN_IN_SWEEPS, SAMPLE_COUNT, SWEEPS_PER_SAMPLE = 0.05, 200, 20, 20

table = np.loadtxt(sys.argv[1], dtype=int)
gt.openmp_set_num_threads(1)
gt.seed_rng(int(sys.argv[4]))
np.random.seed(int(sys.argv[4]))
graph = gt.Graph(int(sys.argv[2]), directed={"directed": True, "undirected": False}[sys.argv[3]])
graph.add_edge_list(table[table[:, 2] == 1, :2])

start_time = time.process_time()
state = gt.MeasuredBlockState(
    graph,
    n=graph.new_edge_property("int", val=1),
    x=graph.new_edge_property("int", val=1),
    lp=np.log(ERROR_SHARE),
    lq=np.log(ERROR_SHARE * graph.num_edges() / (len(table) - graph.num_edges())),
    state_args={"bs": gt.minimize_nested_blockmodel_dl(graph).get_bs()},
)
for _ in range(BURN_IN_SWEEPS):
    state.mcmc_sweep()
probabilities = np.zeros(len(table))
for _ in range(SAMPLE_COUNT):
    for _ in range(SWEEPS_PER_SAMPLE):
        state.mcmc_sweep()
    probabilities += np.exp(state.get_edges_prob(table[:, :2])) / SAMPLE_COUNT
probabilities = probabilities.clip(1e-300, 1 - 1e-15)
print(time.process_time() - start_time, *np.log(probabilities / (1 - probabilities)), sep="\n")
