import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_score

import e2v_core as e2v
from e2v_core.cases import profiles, types
from e2v_core.cases.groups import having
from e2v_core.cases.paths import Paths
from e2v_core.datasets.clinic import clinic as simulated

ORDERS = ["abcd", "dcba", "bdac"]


@pytest.fixture(scope="module")
def orders():
    """Three types with the same events in other orders, in runs of any length, with noise."""
    rng = np.random.default_rng(0)
    kinds = np.arange(450) % 3
    runs = ([e for e in ORDERS[kind] for _ in range(rng.integers(2, 6))] for kind in kinds)
    noisy = [[e if rng.random() > 0.1 else rng.choice(list("abcdxy")) for e in s] for s in runs]
    return e2v.EventLog.from_sequences(noisy), kinds


def sorted_into(model, log, count):
    return types.Types.of(Paths.of(model, log), count)


def test_types_that_differ_only_in_order_are_found_where_counting_fails(trained, orders):
    log, truth = orders
    found = e2v.case_types(trained(log), log)
    assert found.index.tolist() == log.cases.index.tolist()
    assert adjusted_rand_score(truth, found) >= 0.9
    assert found.attrs["clear"]
    vectors = e2v.case_space(trained(log), log).vectors
    assert found.attrs["silhouette"] == pytest.approx(silhouette_score(vectors, found), abs=1e-6)
    kinds = sorted_into(trained(log), log, 3)
    assert types.agreement_with_counting(kinds) < 0.1
    assert types.stability(kinds) > 0.9
    ends = {(p.name[0], p.name[-1]) for p in profiles.cluster_profiles(kinds)}
    assert ends == {(order[0], order[-1]) for order in ORDERS}


@pytest.mark.parametrize("name", ["sepsis", "mvad", "clinic"])
def test_shuffled_events_have_no_clear_types(request, name):
    log = request.getfixturevalue(name).take(np.arange(500))
    log = replace(log, codes=np.random.default_rng(1).permutation(log.codes))
    model = e2v.train_events(log, e2v.EventConfig(epochs=3))
    chosen = e2v.case_types(model, log)
    assert set(chosen) == {1}
    assert "shuffled events" in chosen.attrs["verdict"]
    forced = e2v.case_types(model, log, count=4)
    assert set(forced) == {1, 2, 3, 4}
    assert not forced.attrs["clear"]
    assert "no clear types" in forced.attrs["verdict"]
    assert types.stability(sorted_into(model, log, 4)) < 0.8  # planted types have over 0.9


def test_the_clinic_gives_up_its_planted_types(trained, clinic):
    found = e2v.case_types(trained(clinic), clinic)
    assert adjusted_rand_score(simulated()[1], found) >= 0.95
    assert found.value_counts().index.tolist() == [1, 2, 3, 4]
    drawn = profiles.cluster_profiles(sorted_into(trained(clinic), clinic, 4))
    marks = ["Dressing", "Antibiotics", "Operation", "ECG"]
    for number, (profile, event) in enumerate(zip(drawn, marks, strict=True), 1):
        assert event in profile.name and "Arrival" not in profile.name
        assert event in clinic.sequence(profile.typical)
        assert sorted(profile.lined_up) == np.flatnonzero(found == number).tolist()


def test_cases_outside_the_fitted_sample_get_their_type_too(trained, orders, monkeypatch):
    monkeypatch.setattr(types, "FITTED", 60)
    log, truth = orders
    assert adjusted_rand_score(truth, e2v.case_types(trained(log), log, 3)) >= 0.9


def test_a_verdict_gives_the_true_reason(trained, clinic):
    assert "one type" in e2v.case_types(trained(clinic), clinic, count=1).attrs["verdict"]
    assert "too few" in types.Separation(0.8, 0.5, cases=8, count=2).verdict
    assert "about as well" in types.Separation(0.52, 0.5, cases=8, count=2).verdict


def test_names_of_types_are_true_and_differ(trained, sepsis, mvad):
    lacking = 0
    for log in sepsis, mvad:
        for count in 2, 3, 5, 8, 12:
            drawn = profiles.cluster_profiles(sorted_into(trained(log), log, count))
            assert len({profile.name for profile in drawn}) == count
            for profile in drawn:
                if found := re.fullmatch("(Mostly w|W)ithout (.*?)(, more .*)?", profile.name):
                    share = having(log, [found[2]])[profile.cases].mean()
                    assert share <= 0.1 if found[1] == "W" else 0.1 < share < 0.5
                    lacking += 1
    assert lacking


def test_a_seed_fixes_the_types(trained, mvad):
    first, again = (e2v.case_types(trained(mvad), mvad, count=5, seed=3) for _ in range(2))
    assert first.equals(again)


@pytest.mark.parametrize(("count", "words"), [(3, "at most 2"), (0, "from 1"), (2.5, "whole")])
def test_an_impossible_number_of_types_is_refused(trained, orders, count, words):
    log = e2v.EventLog.from_sequences([["a", "b"], ["a", "b"], ["b", "a"]])
    with pytest.raises(e2v.InputError, match=words):
        e2v.case_types(trained(orders[0]), log, count)


def test_strips_and_shares_by_position():
    log = e2v.EventLog.from_sequences(map(list, ["abc", "b", "aacc"]))
    cases = np.array([2, 1])
    assert profiles.strips(log, cases, 3).tolist() == [[0, 0, 2], [1, -1, -1]]
    shares = profiles.by_position(log, cases, 3, kinds=np.array([0, 1, 1]))
    assert shares.tolist() == [[0.5, 0.5, 0], [0.5, 0, 0.5]]
