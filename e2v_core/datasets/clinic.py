"""Simulated patients, with types, a delay and a risk factor planted for the pages to find."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from e2v_core.events.log import EventLog
from e2v_core.years import as_years

PATIENTS = 2_000
NIGHT_DELAY = 3  # times the usual wait for a scan
# The chance of intensive care for a patient on a ward, without and with diabetes.
RISK = {"no": 0.12, "yes": 0.55}
ABOUT = (
    "These patients are simulated. They are of four planted types: minor injury, infection, "
    f"surgery and heart. A patient who arrives at night waits {NIGHT_DELAY} times as long from "
    "“Scan ordered” to “Scan”. Diabetes raises the risk of “Intensive care”. Heart patients are "
    "older, and sex and district change nothing."
)
_HOUR = 60
_DAY = 24 * _HOUR


@dataclass(frozen=True)
class _Step:
    stage: str
    wait: float  # the median minutes since the event before


@dataclass(frozen=True)
class _Kind:
    share: float
    age: float
    # Each entry is taken with its chance, and then again with its chance of a repeat.
    route: tuple[tuple[str, float, float], ...]


_STEPS = {
    "Arrival": _Step("Reception", 0),
    "Triage": _Step("Reception", 12),
    "Blood test": _Step("Tests", 35),
    "ECG": _Step("Tests", 15),
    "Scan ordered": _Step("Tests", 20),
    "Scan": _Step("Tests", 40),
    "Painkiller": _Step("Treatment", 20),
    "Dressing": _Step("Treatment", 30),
    "Antibiotics": _Step("Treatment", 3 * _HOUR),
    "Operation": _Step("Treatment", 5 * _HOUR),
    "Stent": _Step("Treatment", 2 * _HOUR),
    "Physiotherapy": _Step("Treatment", _DAY),
    "Ward": _Step("Stay", 3 * _HOUR),
    "Monitoring": _Step("Stay", 8 * _HOUR),
    "Intensive care": _Step("Stay", 10 * _HOUR),
    "Discharge": _Step("Leaving", 2 * _HOUR),
}
_KINDS = {
    "minor injury": _Kind(
        0.3, 45, (("Painkiller", 0.9, 0.2), ("Scan ordered", 0.3, 0), ("Dressing", 1, 0.3))
    ),
    "infection": _Kind(
        0.28,
        50,
        (
            ("Blood test", 1, 0.3),
            ("Antibiotics", 0.9, 0),
            ("Scan ordered", 0.3, 0),
            ("Ward", 1, 0),
            ("Antibiotics", 1, 0.55),
            ("Blood test", 0.7, 0.2),
        ),
    ),
    "surgery": _Kind(
        0.22,
        50,
        (
            ("Painkiller", 0.5, 0),
            ("Scan ordered", 1, 0),
            ("Blood test", 0.4, 0),
            ("Operation", 1, 0.1),
            ("Ward", 1, 0),
            ("Physiotherapy", 1, 0.55),
        ),
    ),
    "heart": _Kind(
        0.2,
        68,
        (
            ("ECG", 1, 0.4),
            ("Blood test", 0.6, 0),
            ("Scan ordered", 0.3, 0),
            ("Stent", 0.95, 0),
            ("Ward", 1, 0),
            ("Monitoring", 1, 0.55),
            ("ECG", 0.7, 0),
        ),
    ),
}


def clinic(seed: int = 0, count: int = PATIENTS) -> tuple[EventLog, "pd.Series[str]"]:
    """The log, and each patient's planted type, which the log does not hold."""
    rng = np.random.default_rng(seed)
    kinds = rng.choice(list(_KINDS), count, p=[kind.share for kind in _KINDS.values()])
    arrivals = np.sort(rng.uniform(0, 365 * _DAY, count))
    at_night = (arrivals % _DAY < 6 * _HOUR) | (arrivals % _DAY >= 22 * _HOUR)
    ages = rng.normal([_KINDS[kind].age for kind in kinds], 15).clip(18, 99)
    patients = pd.DataFrame(
        {
            "age": ages.astype(int),
            "sex": rng.choice(["female", "male"], count),
            "district": rng.choice(["east", "north", "south", "west"], count),
            "diabetes": rng.choice(["no", "yes"], count, p=[0.75, 0.25]),
            "arrived": np.where(at_night, "at night", "by day"),
        },
        index=[f"P{number:04}" for number in range(1, count + 1)],
    )
    risks = patients["diabetes"].map(RISK)
    log = EventLog.from_sequences(
        _visit(_KINDS[kind], risk, rng) for kind, risk in zip(kinds, risks, strict=True)
    )

    events = np.array(log.names)[log.codes]
    waits = np.array([_STEPS[event].wait for event in events]) * rng.lognormal(0, 0.5, len(events))
    waits[(events == "Scan") & at_night[log.case_of]] *= NIGHT_DELAY
    minutes = arrivals[log.case_of] + pd.Series(waits).groupby(log.case_of).cumsum()
    moments = pd.Timestamp("2025-01-01") + pd.to_timedelta(minutes, "min").dt.floor("s")
    stages = {event: step.stage for event, step in _STEPS.items() if event in log.names}
    years = as_years(moments)
    log = replace(log, cases=patients, years=years, stages=stages, notes=(ABOUT,), dated=True)
    return log, pd.Series(kinds, patients.index)


def _visit(kind: _Kind, risk: float, rng: np.random.Generator) -> list[str]:
    events = ["Arrival", "Triage"]
    for event, chance, again in kind.route:
        if rng.random() < chance:
            events += [event] * int(rng.geometric(1 - again))
            if event == "Scan ordered":
                events.append("Scan")
            if event == "Ward" and rng.random() < risk:
                events.append("Intensive care")
    return [*events, "Discharge"]
