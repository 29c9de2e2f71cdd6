"""Invented logs whose truth is known."""

import numpy as np
import pandas as pd


def cut_off(seed=0, cases=2_000, median=40, ever=1.0, shape="exponential"):
    """Cases open over 100 days, and the log stops then. The team changes nothing."""
    rng = np.random.default_rng(seed)
    opened = rng.uniform(0, 100, cases)
    draws = {
        "exponential": rng.exponential(1 / np.log(2), cases),
        "lognormal": rng.lognormal(size=cases),
    }
    closed = np.where(rng.random(cases) < ever, opened + median * draws[shape], np.inf)
    rows = pd.DataFrame({"Open": opened, "Close": closed, "team": rng.choice(["a", "b"], cases)})
    rows = rows.reset_index(names="case").melt(
        ["case", "team"], var_name="event", value_name="time"
    )
    rows = rows[rows["time"] <= 100]
    return rows.assign(
        time=pd.Timestamp("2024-01-01") + pd.to_timedelta(rows["time"], "D").dt.floor("s")
    )


def timed(*cases):
    """Each case is written as "a0 b3": an event's letter, and then its step."""
    steps = [(n, step[0], float(step[1:])) for n, case in enumerate(cases) for step in case.split()]
    return pd.DataFrame(steps, columns=["case", "event", "time"])
