"""Times GraKeL for kernels-speed.R.

Usage: python kernels-grakel.py DATASET_DIRECTORY wl|dirac|gaussian STRIDE OUTPUT_FILE
Writes the Gram matrix of every STRIDE-th graph to OUTPUT_FILE, and prints the elapsed seconds.
"""
import sys
import time
from pathlib import Path

import numpy as np
from grakel import GraphHopper, WeisfeilerLehman

dataset_directory, kernel_type = Path(sys.argv[1]), sys.argv[2]
stride, output_file = int(sys.argv[3]), sys.argv[4]


def read_table(suffix, dtype):
    path = dataset_directory / f"{dataset_directory.name}_{suffix}.txt"
    return np.loadtxt(path, delimiter=",", dtype=dtype)


vertex_graph_ids = read_table("graph_indicator", int)
arcs = read_table("A", int) - 1
labels = read_table("node_labels", int)
if kernel_type == "wl":
    features, kernel = labels.tolist(), WeisfeilerLehman(n_iter=3, normalize=True)
elif kernel_type == "dirac":
    features = (labels[:, None] == np.unique(labels)).astype(float)
    kernel = GraphHopper(kernel_type="linear", normalize=True)
else:
    features = read_table("node_attributes", float)
    kernel = GraphHopper(kernel_type=("gaussian", 1 / features.shape[1]), normalize=True)

graphs = []
arc_graph_ids = vertex_graph_ids[arcs[:, 0]]
for graph_id in range(1, vertex_graph_ids.max() + 1, stride):
    vertices = np.flatnonzero(vertex_graph_ids == graph_id)
    neighbours = {i: {} for i in range(len(vertices))}
    for tail, head in (arcs[arc_graph_ids == graph_id] - vertices[0]).tolist():
        neighbours[tail][head] = 1.0
    graphs.append([neighbours, {i: features[vertex] for i, vertex in enumerate(vertices)}])

start_time = time.perf_counter()
gram = kernel.fit_transform(graphs)
print(time.perf_counter() - start_time)
gram.tofile(output_file)
