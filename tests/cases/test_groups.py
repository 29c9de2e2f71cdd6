from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, fisher_exact

import e2v_core as e2v
from e2v_core.cases import contrast, groups
from e2v_core.cases.attributes import spelling_the_variant
from e2v_core.cases.features import Features
from e2v_core.cases.rules import MISSING, Rule
from e2v_core.cases.table import case_table
from e2v_core.cases.uncertainty import share_interval

ROWS = """case,event,time,age,ward
p,a,2024-01-01 23:59,70,x
p,b,2024-01-03 10:00,70,x
q,b,2024-01-02 00:00,71,y
r,a,2024-01-03 08:00,,
r,c,2024-01-03 09:00,,
r,a,2024-01-04 09:00,,
s,c,2024-02-01 08:00,20,z
"""
OLD = Rule("attribute", "age", "is above", bounds=(70, 0))


def members(*asked, **options):
    return groups.sides(*asked, **options)[0]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    (file := tmp_path_factory.mktemp("log") / "log.csv").write_text(ROWS)
    return e2v.read_events(file, case="case", event="event", time="time")


@pytest.mark.parametrize(
    ("rule", "cases"),
    [
        (Rule("event", among=("b",)), "pq"),
        (Rule("event", among=("a", "b"), negated=True), "s"),
        (Rule("event"), "pqrs"),
        (OLD, "q"),
        (Rule("attribute", "age", "is at most", bounds=(70, 0)), "ps"),
        (Rule("attribute", "age", "is between", bounds=(70, 20)), "ps"),
        (Rule("attribute", "age", among=("71",)), "q"),
        (Rule("attribute", "ward", among=("x", MISSING)), "pr"),
        (Rule("length", test="is at least", bounds=(2, 0)), "pr"),
        (Rule("date", test="is before", among=("2024-01-02", "2024-01-02")), "p"),
        (Rule("date", test="is between", among=("2024-01-02", "2024-01-03")), "qr"),
        (Rule("lasso", listed=groups.packed(np.array([0, 1, 0, 1], bool)), negated=True), "pr"),
    ],
    ids=str,
)
def test_each_condition(small, rule, cases):
    assert "".join(small.cases.index[members(small, [rule])]) == cases


def test_conditions_combine(small):
    rules = [Rule("event", among=("b",)), Rule("length", test="is above", bounds=(1, 0))]
    assert members(small, rules).tolist() == [1, 0, 0, 0]
    assert members(small, [*rules, Rule("event")], any_rule=True).tolist() == [1, 1, 1, 0]


@given(st.integers(0, 99), st.booleans())
def test_a_lasso_holds_the_points_inside_it_whichever_way_it_is_drawn(start, backwards):
    outline = np.roll([(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)], start, 0)[:: -1 if backwards else 1]
    x, y = np.random.default_rng(start).uniform(-1, 5, (2, 300))
    inside = (abs(x - 2) < 2) & (y > 0) & (y < 1 + 1.5 * abs(x - 2))
    assert (groups.within_outline(np.column_stack([x, y]), outline) == inside).all()


@given(st.integers(1, 300), st.integers(1, 300), st.floats(0, 1), st.floats(0, 1))
def test_fishers_two_sided_test_and_wilsons_interval_are_scipy_s(size, rest, share, other_share):
    sizes = np.array([[size, rest]])
    hits = (sizes * [share, other_share]).round().astype(int)
    exact = fisher_exact([hits[0], sizes[0] - hits[0]]).pvalue
    assert contrast.fisher_passes(hits, sizes, 1.001 * exact).all()
    assert not contrast.fisher_passes(hits, sizes, 0.999 * exact).any()
    wilson = binomtest(int(hits[0, 0]), size).proportion_ci(method="wilson")
    assert share_interval(hits[0, 0] / size, size) == pytest.approx(tuple(wilson), abs=1e-6)


def compared(log, *rules):
    group = members(log, rules)
    return contrast.contrast(Features.of(log), group, ~group, rules).set_index("has")


def test_what_sets_intensive_care_apart_is_found_and_said_once(sepsis):
    found = compared(sepsis, Rule("event", among=("Admission IC",)))
    assert found.loc["Diagnose: G", ["group", "other", "clear"]].tolist() == [0.4, 0, True]
    assert not found.index.str.contains("Admission IC|Variant|false").any()
    assert "Hypotensie: true" in found.index
    assert found.loc["Release A → Return ER", "repeats"] == "Return ER"
    assert found.loc["Return ER", "repeats"] == ""


def test_over_seventies_return_more_often(sepsis, real_data):
    rows = pd.read_csv(real_data / "event-logs/sepsis.csv", sep=";", keep_default_na=False)
    cases = rows.groupby("Case ID")
    old = cases["Age"].agg(lambda ages: pd.to_numeric(ages).max() > 70)
    returned = cases["Activity"].agg(lambda events: "Return ER" in set(events))
    found = compared(sepsis, replace(OLD, name="Age")).loc["Return ER"]
    assert [found["group"], found["other"]] == [returned[old].mean(), returned[~old].mean()]


def test_random_groups_hardly_ever_have_a_clear_difference(sepsis):
    features = Features.of(sepsis)
    drawn = np.random.default_rng(0).random((20, len(sepsis))) < 0.3
    assert sum(contrast.contrast(features, g, ~g)["clear"].any() for g in drawn) <= 2


def test_missing_numbers_are_left_out_and_a_median_may_be_the_top():
    log = e2v.EventLog.from_sequences([["a"]] * 200)
    age = np.tile(np.arange(20.0), 10)
    age[100:] = np.nan  # so 80 of the chosen and 20 of the rest have one, and half are high
    score = np.where(np.arange(200) < 80, np.arange(200), 100)
    log = replace(log, cases=log.cases.assign(age=age, score=score))
    found = compared(log, Rule("lasso", listed=groups.packed(np.arange(200) < 80)))
    found = found[["group", "other", "clear"]]
    assert found.loc["age: above 9.5 (where known)"].tolist() == [0.5, 0.5, False]
    assert found.loc["score: 100"].tolist() == [0, 1, True]


def test_attributes_that_spell_the_variant_are_known_by_what_they_hold(sepsis, mvad, clinic):
    hidden = sepsis.cases.rename(columns={"Variant": "a", "Variant index": "b"})
    assert spelling_the_variant(replace(sepsis, cases=hidden.assign(id=range(1_050)))) == ["a", "b"]
    assert spelling_the_variant(mvad) == spelling_the_variant(clinic) == []


def test_the_table_of_cases_has_their_times(small):
    row = case_table(small, np.array([1, 0])).iloc[1]
    assert [row["start"], row["end"]] == ["2024-01-01 23:59:00", "2024-01-03 10:00:00"]
    assert row["times"] == "2024-01-01 23:59:00 → 2024-01-03 10:00:00"


def test_an_attribute_may_have_the_name_of_one_of_our_columns():
    log = e2v.EventLog.from_sequences([["a", "b"]])
    cases = log.cases.assign(**{"length": "tall", "length (attribute)": "x", "type": "rare"})
    table = case_table(replace(log, cases=cases), np.array([0]), {"type": [3]})
    assert table.iloc[0].tolist() == ["1", 3, 2, "a → b", "tall", "x", "rare"]
