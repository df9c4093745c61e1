"""Times graph-tool's nested stochastic block model for roles-speed.R and layers.R.

Usage: python roles-graph-tool.py EDGE_FILE VERTEX_COUNT plain|degree-corrected RESTART_COUNT SEED
EDGE_FILE has one directed edge per line, as two 0-based vertex indices and optionally a layer. Prints
one line per restart: its CPU seconds, its description length, and each vertex's block at the lowest level.
"""
import sys
import time
import warnings

import numpy as np

with warnings.catch_warnings():
    # The drawing libraries are optional. Importing graph_tool.inference first is a circular import.
    warnings.simplefilter("ignore", RuntimeWarning)
    import graph_tool.all as gt

edge_file, vertex_count = sys.argv[1], int(sys.argv[2])
is_degree_corrected = {"plain": False, "degree-corrected": True}[sys.argv[3]]
restart_count, seed = int(sys.argv[4]), int(sys.argv[5])

gt.openmp_set_num_threads(1)
gt.seed_rng(seed)
np.random.seed(seed)
graph = gt.Graph(directed=True)
graph.add_vertex(vertex_count)
edges = np.loadtxt(edge_file, dtype=int, ndmin=2)
state_arguments = {"deg_corr": is_degree_corrected}
if edges.shape[1] == 2:
    graph.add_edge_list(edges)
else:
    layers = graph.new_edge_property("int")
    graph.add_edge_list(edges, eprops=[layers])
    state_arguments = {
        "base_type": gt.LayeredBlockState,
        "state_args": {"ec": layers, "layers": True, **state_arguments},
    }

for _ in range(restart_count):
    start_time = time.process_time()
    state = gt.minimize_nested_blockmodel_dl(graph, state_args=state_arguments)
    cpu_seconds = time.process_time() - start_time
    print(cpu_seconds, state.entropy(), *state.get_bs()[0])
