"""How well paths follow optimal matching, and how well outcomes on Sepsis are foreseen."""

import numpy as np
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr

import e2v_core as e2v
from benchmarks.measure import real_data
from e2v_core.cases.evaluation import judging
from e2v_core.cases.targets import Target
from e2v_core.progress import finish
from tests.cases.matching import matching_distances

CASES = 800
MODELS = {
    "Clipped": {},
    "Hyperbolic, clipped": {"geometry": "hyperbolic"},
    "Exact": {"memory": "exact"},
    "Gated": {"memory": "gated"},
}

logs = {"Life paths": e2v.life_paths()}
for name in "mvad", "sepsis":
    if file := real_data(f"event-logs/{name}.csv"):
        logs[name] = e2v.read_events(file)

for name, log in logs.items():
    some = log.take(np.random.default_rng(0).permutation(len(log))[:CASES])
    shares = np.zeros((len(some), len(log.names)))
    np.add.at(shares, (some.case_of, some.codes), 1 / some.lengths[some.case_of])
    models = {kind: e2v.train_events(log, e2v.EventConfig(**own)) for kind, own in MODELS.items()}
    vectors = {kind: e2v.case_space(model, some).vectors for kind, model in models.items()}
    vectors |= {"Final state": models["Clipped"].final_states(some), "Plain counting": shares}
    matching = matching_distances(some.sequences)
    for kind, rows in vectors.items():
        print(f"{name}, {kind}: {spearmanr(pdist(rows), matching).statistic:.2f}", flush=True)

if sepsis := logs.get("sepsis"):
    splits = [e2v.train_events(sepsis, e2v.EventConfig(seed=seed)) for seed in range(4)]
    for event in "Admission IC", "Return ER":
        areas = [finish(judging(model, sepsis, Target(event))).own["AUC"][0] for model in splits]
        print(f"{event}, AUC at the first step: {np.mean(areas):.2f}, from {np.round(areas, 2)}")
