"""What predicts a group, and what survey weights do to that and to shares."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import e2v_core as e2v
from e2v_core.cases import profiles
from e2v_core.cases.contrast import contrast
from e2v_core.cases.features import Features
from e2v_core.cases.groups import having
from e2v_core.cases.odds import odds_ratios
from e2v_core.cases.predictors import written_later


def survey_regression(numbers, inside, weights):
    """Newton's method and the sandwich, with no prior."""
    design = np.column_stack([numbers, np.ones(len(numbers))])
    effects = np.zeros(design.shape[1])
    for _ in range(25):
        chances = expit(design @ effects)
        bread = np.linalg.inv((design.T * weights * chances * (1 - chances)) @ design)
        scores = design * (weights * (inside - chances))[:, None]
        effects += bread @ scores.sum(0)
    return effects, np.sqrt(np.diag(bread @ scores.T @ scores @ bread))


def test_the_odds_on_mvad_are_those_of_a_survey_regression(mvad):
    jobless = np.array([events.count("joblessness") >= 18 for events in mvad.sequences])
    found = odds_ratios(mvad.attributes, jobless, mvad.weights)
    assert found.attrs["implied"] == ["Western: yes"]
    numbers = mvad.cases.drop(columns=["weight", "Western"]) == "yes"
    effects, errors = survey_regression(numbers, jobless, mvad.cases["weight"].to_numpy())
    found = found.set_index("has").loc[numbers.columns + ": yes"]
    assert np.log(found["odds ratio"]).tolist() == pytest.approx(effects[:-1], rel=0.06, abs=0.03)
    highs = np.log(found["high"].to_numpy()) - (effects + 1.96 * errors)[:-1]
    sparse = numbers[jobless].sum().to_numpy() < 5
    assert abs(highs[~sparse]).max() < 0.07
    assert (highs[sparse] > -0.07).all()
    assert found.loc["gcse5eq: yes", "high"] < 1


def test_the_planted_risk_is_found_and_what_only_goes_with_it_is_not(clinic):
    ward = clinic.take(np.flatnonzero(having(clinic, ["Ward"])))
    rng = np.random.default_rng(0)
    insulin = (ward.cases["diabetes"] == "yes") ^ (rng.random(len(ward)) < 0.2)
    attributes = ward.cases.assign(insulin=insulin, ticket=ward.cases.index)
    found = odds_ratios(attributes, having(ward, ["Intensive care"]), ward.weights).set_index("has")
    assert found.index[found["clear"]].tolist() == ["diabetes: yes"]
    assert (
        found.loc["diabetes: yes", "low"]
        < (55 / 45) / (12 / 88)
        < found.loc["diabetes: yes", "high"]
    )
    assert found.loc["insulin: True", "group"] > found.loc["insulin: True", "other"] + 0.15
    assert not found.index.str.startswith("ticket").any()


def test_a_value_that_tells_the_groups_apart_is_clear_and_finite():
    attributes = pd.DataFrame({"kind": ["x", "y"] * 50, "size": [np.nan, *range(99)], "same": 1})
    found = odds_ratios(attributes, np.arange(100) % 2 == 1, np.ones(100))
    assert found["clear"].tolist() == [True, False]
    assert np.isfinite(found[["low", "high"]]).all(axis=None)
    assert odds_ratios(attributes[["same"]], np.arange(100) < 9, np.ones(100)).empty


@pytest.mark.parametrize("name", ["sepsis", "mvad"])
def test_nothing_predicts_a_random_group(name, request):
    log = request.getfixturevalue(name)
    attributes = log.attributes.drop(columns=list(written_later(log)))
    rng = np.random.default_rng(0)
    groups = rng.random((60, len(log))) < rng.choice([0.03, 0.1, 0.5], (60, 1))
    assert sum(odds_ratios(attributes, g, log.weights)["clear"].any() for g in groups) <= 3


def test_shares_on_mvad_are_weighted_and_the_weight_is_no_trait(mvad, real_data, trained):
    rows = pd.read_csv(real_data / "event-logs/mvad.csv")
    group = (rows["Jun.99"] == "HE").to_numpy()
    found = contrast(Features.of(mvad), group, ~group).set_index("has")
    for name, side in ("group", rows[group]), ("other", rows[~group]):
        share = np.average(side["gcse5eq"] == "yes", weights=side["weight"])
        assert found.loc["gcse5eq: yes", name] == pytest.approx(share)
    assert not found.index.str.contains("weight").any()
    at_school = profiles.by_position(mvad, np.arange(712), 72, np.arange(6))[
        mvad.names.index("school")
    ]
    assert at_school[5] == pytest.approx(
        np.average(rows["Dec.93"] == "school", weights=rows["weight"])
    )
    outcome = e2v.train_outcome(trained(mvad), mvad, "HE")
    assert "weight" not in outcome.attributes
    first = outcome.chances(mvad).query("step == 1")["chance"]
    truth = np.average(having(mvad, ["HE"]), weights=rows["weight"])
    assert np.average(first, weights=rows["weight"]) == pytest.approx(truth, abs=0.03)


def test_weighted_intervals_hold_the_truth_and_random_groups_show_nothing():
    rng = np.random.default_rng(0)
    log = e2v.EventLog.from_sequences([["a"]] * 400)
    held = []
    clear = []
    for _ in range(200):
        has = rng.random(400) < 0.1  # and each such case stands for three
        cases = log.cases.assign(has=has, w=np.where(has, 3, 1) * rng.lognormal(0, 0.4, 400))
        group = rng.random(400) < 0.4
        [row] = contrast(Features.of(replace(log, cases=cases, weight="w")), group, ~group).to_dict(
            "records"
        )
        held.append(row["group low"] < 0.25 < row["group high"])
        clear.append(row["clear"])
    assert 0.9 < np.mean(held) < 0.99
    assert np.mean(clear) <= 0.06
