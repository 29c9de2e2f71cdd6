"""sequenzo's optimal matching and Ward, run by `cases.py` in an environment of its own."""

import sys
from pathlib import Path
from time import perf_counter

import pandas as pd
from sequenzo import Cluster, SequenceData, get_distance_matrix

table = pd.read_csv(sys.argv[1])
positions = table.columns.tolist()
states = pd.unique(table.to_numpy().ravel()).tolist()
colours = [(place / len(states), 0.5, 0.5) for place in range(len(states))]
table["id"] = table.index
data = SequenceData(table, positions, states, id_col="id", custom_colors=colours)

began = perf_counter()
distances = get_distance_matrix(data, "OM", sm="CONSTANT", indel=1, full_matrix=False)
types = Cluster(distances, data.ids, "ward", fast_path=True).get_cluster_labels(5)
seconds = perf_counter() - began
assert len(types) == len(table)
Path(sys.argv[2]).write_text(str(seconds))
