"""How often a comparison of random groups shows anything clear, which should be 5% at most."""

from dataclasses import replace

import numpy as np

import e2v_core as e2v
from benchmarks.measure import real_data
from e2v_core.cases import log_rank
from e2v_core.cases.contrast import contrast
from e2v_core.cases.features import Features
from e2v_core.cases.odds import odds_ratios
from e2v_core.cases.predictors import written_later
from e2v_core.cases.waits import common_waits

GROUPS = 400
SIZES = [0.01, 0.03, 0.1, 0.5]


def false_alarms(log: e2v.EventLog) -> dict[str, float]:
    features = Features.of(log)
    attributes = log.attributes.drop(columns=list(written_later(log)))
    views = {
        "shares": lambda group: contrast(features, group, ~group),
        "predictors": lambda group: odds_ratios(attributes, group, log.weights),
    }
    if log.years is not None:
        waits = common_waits(log)
        commonest = next(iter(waits.values()))
        views["waits"] = lambda group: log_rank.contrast(waits, group, ~group)
        views["one wait"] = lambda group: {"clear": log_rank.differ(commonest, [group, ~group])}
    groups = np.random.default_rng(1).random((GROUPS, len(log))) < np.resize(SIZES, (GROUPS, 1))
    return {
        name: float(np.mean([np.any(view(group)["clear"]) for group in groups if group.any()]))
        for name, view in views.items()
    }


logs = {"Clinic": e2v.world("clinic")}
for name in "sepsis", "mvad":
    if file := real_data(f"event-logs/{name}.csv"):
        logs[name] = e2v.read_events(file)
if sepsis := logs.get("sepsis"):
    assert sepsis.years is not None
    days = np.floor(sepsis.years * 365)
    logs["sepsis, in whole days"] = replace(sepsis, years=days, dated=False)

for name, log in logs.items():
    print(name, {view: f"{share:.1%}" for view, share in false_alarms(log).items()}, flush=True)
