"""How the time to read a file grows with ten times its size, in each shape and format."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

import e2v_core as e2v
from benchmarks.measure import ratio, timed
from e2v_core.files.sources import Source

SMALL = 100_000
LENGTH = 20


def events(count: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "row": np.arange(count),
            "user": rng.integers(count // LENGTH, size=count),
            "action": [f"page {number}" for number in rng.integers(5_000, size=count)],
            "amount": rng.uniform(size=count).round(3),
            "when": pd.Timestamp("2020-01-13") + pd.to_timedelta(37 * np.arange(count), "s"),
        }
    )


def as_csv(table: pd.DataFrame, spelling: str | None = None) -> Source:
    return Source("log.csv", table.to_csv(index=False, date_format=spelling).encode())


def wide(table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(table["action"].to_numpy().reshape(-1, LENGTH)).add_prefix("t")


FILES: dict[str, Callable[[pd.DataFrame], Source | pd.DataFrame]] = {
    "CSV": as_csv,
    "CSV with spelled dates": partial(as_csv, spelling="%a %d/%m/%Y %I:%M:%S %p GMT+0200"),
    "DataFrame": lambda table: table,
    "JSON": lambda t: Source("log.json", t.to_json(orient="records", date_format="iso").encode()),
    "A row per case": lambda table: as_csv(wide(table)),
    "A sequence per cell": lambda t: as_csv(
        wide(t).agg(" > ".join, axis=1).reset_index(name="path")
    ),
}

e2v.read_events(events(1_000))
for name, write in FILES.items():
    seconds = []
    for count in SMALL, 10 * SMALL:
        taken, log = timed(partial(e2v.read_events, write(events(count))))
        assert (len(log.codes), len(log.names)) == (count, 5_000)
        seconds.append(taken)
    ratio(f"{name}, seconds, 1,000,000 / 100,000 events", seconds[1], seconds[0], most=12)
