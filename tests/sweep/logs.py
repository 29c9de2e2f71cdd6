"""Invented inputs that are small, sparse or oddly named."""

import numpy as np
import pandas as pd

THREE_EVENTS = b"case,event\n1,a\n1,b\n1,c\n"

OUR_COLUMNS = ["time", "index", "name", "count", "x", "stage", "source", "level_0", "event"]
AWKWARD = [
    *OUR_COLUMNS,
    *["nan", "None", "007", "7", "(start)", "(ends)", "(others)"],
    *["**bold**", "<b>tag</b>", "&amp;", "%{x}", "$a$", '=1+"2"', "a → b", "שלום", "مرحبا", "🙂"],
]
ATTRIBUTES = ["name", "count", "index", "length", "events", "value", "point", "colour", "<i>"]


def awkward():
    """Timed, so that it serves Word drift too. Its attributes have gaps."""
    rng = np.random.default_rng(0)
    rows = []
    for case in range(300):
        attributes = {name: rng.choice(["", "low", "high"]) for name in ATTRIBUTES[1:]}
        attributes[ATTRIBUTES[0]] = rng.choice(["", str(case)])
        place = rng.integers(len(AWKWARD))
        for step in range(rng.integers(1, 9)):
            place = (place + rng.integers(3)) % len(AWKWARD)
            date = f"{1990 + case // 10}-03-{step + 1:02}"
            rows.append({"case": case, "activity": AWKWARD[place], "date": date} | attributes)
    return pd.DataFrame(rows).to_csv(index=False).encode()


def sparse():
    """Two thousand types, most seen once or twice. The hundred commonest never meet."""
    rng = np.random.default_rng(0)
    rows = []
    for case in range(1_000):
        rare = rng.integers(3_500, size=3)
        events = [f"r{rare[0]}", f"hub{case % 100}", f"r{rare[1]}", f"r{rare[2]}"]
        rows += [(case, event) for event in events]
    return pd.DataFrame(rows, columns=["case", "event"]).to_csv(index=False).encode()
