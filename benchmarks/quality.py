"""With default settings: held-out loss beside the baselines."""

from itertools import product

import pandas as pd

import e2v_core as e2v
from benchmarks.measure import real_data
from e2v_core.events.config import MEMORIES
from e2v_core.geometry import GEOMETRIES

KINDS = list(product(GEOMETRIES, MEMORIES))

logs = {"life paths": e2v.life_paths()}
for name in "sepsis", "helpdesk":
    if path := real_data(f"event-logs/{name}.csv"):
        logs[name] = e2v.read_events(path)

rows = {}
for name, log in logs.items():
    for seed in range(3):
        train, held_out = e2v.split_cases(log, e2v.EventConfig(seed=seed))
        rows[name, seed] = e2v.baseline_losses(train, held_out)
        for geometry, memory in KINDS:
            config = e2v.EventConfig(geometry=geometry, memory=memory, seed=seed)
            loss = e2v.train_events(log, config).evaluate(held_out)["loss"]
            rows[name, seed][f"{geometry}, {memory}"] = loss
print(pd.DataFrame(rows).round(3).to_string())
