from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import e2v_core as e2v
from e2v_core.cases import log_rank, waits
from e2v_core.cases.groups import sides
from e2v_core.cases.rules import Rule
from e2v_core.cases.targets import Target, gateways
from e2v_core.datasets.clinic import NIGHT_DELAY
from e2v_core.durations import length_of
from tests.cases.logs import cut_off, timed

DAY = 86_400
RELEASES = [f"Release {letter}" for letter in "ABCDE"]


def read(rows):
    return e2v.read_events(rows, case="case", event="event", time="time")


def drawn(rng, size, zeros=0.0, spread=0.0):
    """Whole steps, so with ties, and some cases are still waiting."""
    times = rng.exponential(10, size).round() * (rng.random(size) >= zeros)
    watched = rng.integers(0, 40, size).astype(float)
    times = np.where(times <= watched, times, np.inf)
    return e2v.Wait(np.arange(size), times, watched, rng.lognormal(0, spread, size), False)


def censored(wait):
    return stats.CensoredData.right_censored(wait.lasted, ~wait.reached)


def test_a_wait_runs_from_the_earliest_of_one_event_to_the_next_of_another():
    log = read(timed("b0 a1 a3 b7", "a0 c1", "b5", "a2 b2 a9"))
    wait = e2v.waits(log, "a", "b")
    assert (wait.cases.tolist(), wait.times.tolist()) == ([0, 1, 3], [6, np.inf, 0])
    assert wait.watched.tolist() == [8, 9, 7]
    assert (wait.median, len(wait)) == (6, 3)
    assert [wait.share_within(t) for t in (0, 5.9, "6 steps", 99)] == pytest.approx(
        [1 / 3, 1 / 3, 2 / 3, 2 / 3]
    )
    assert e2v.waits(log, "a", "a").times.tolist() == [2, np.inf, 7]
    assert np.isnan(e2v.waits(log, "c", "a").median)


def test_events_at_one_moment_have_an_order_only_if_the_file_keeps_to_one(sepsis):
    mixed = read(timed("a1 b1 b5", "b1 a1 b5", "a1 c9"))
    assert e2v.waits(mixed, "a", "b").times.tolist() == [0, 0, np.inf]
    same_day_stays = read(timed("a1 b1 a5", "a1 b1", "a1 b2 a9"))
    assert e2v.waits(same_day_stays, "b", "a").times.tolist() == [4, np.inf, 7]
    assert e2v.waits(sepsis, "CRP", "Leucocytes").median == pd.Timedelta(0)


def test_in_a_wide_table_a_wait_is_a_number_of_periods(mvad, real_data):
    states = pd.read_csv(real_data / "event-logs/mvad.csv", index_col="weight").loc[:, "Jul.93":]
    pupils = states[states["Jul.93"] == "school"]
    working = (pupils.iloc[:, :37] == "employment").any(axis=1)
    wait = e2v.waits(mvad, "school", "employment").among((states["Jul.93"] == "school").to_numpy())
    assert wait.share_within(36) == pytest.approx(np.average(working, weights=pupils.index))


def test_a_part_of_a_log_is_watched_as_long_as_the_whole():
    log = read(timed("a0 b1", "a0 c9"))
    for part in log.take(np.array([0])), log.without("c"):
        assert e2v.waits(part, "b", "a").watched.tolist() == [8]


@given(st.integers(0, 999), st.integers(2, 200))
def test_the_curve_and_the_test_are_scipy_s(seed, size):
    rng = np.random.default_rng(seed)
    wait = drawn(rng, size)
    times = np.arange(45.0)
    assert wait.at(times)["share"].tolist() == pytest.approx(
        stats.ecdf(censored(wait)).cdf.evaluate(times)
    )
    assert (wait.curve["low"] <= wait.curve["share"]).all()
    assert (wait.curve["share"] <= wait.curve["high"]).all()
    group = np.arange(size) % 2 == 0
    with np.errstate(all="ignore"):
        theirs = stats.logrank(*(censored(wait.among(side)) for side in (group, ~group))).pvalue
    assert log_rank.chance(wait, group) == pytest.approx(np.nan_to_num(theirs, nan=1))


@given(st.integers(0, 999))
def test_a_weight_of_two_gives_the_curve_of_two_cases(seed):
    rng = np.random.default_rng(seed)
    wait = replace(drawn(rng, 50), weights=rng.integers(1, 4, 50).astype(float))
    rows = np.repeat(wait.cases, wait.weights.astype(int))
    copies = e2v.Wait(rows, wait.times[rows], wait.watched[rows], np.ones(len(rows)), False)
    assert wait.curve["share"].tolist() == pytest.approx(copies.curve["share"].tolist())


@pytest.mark.parametrize("spread", [0, 0.8])
def test_the_band_holds_the_truth_about_19_times_in_20(spread):
    rng = np.random.default_rng(0)
    bands = pd.concat(drawn(rng, 150, spread=spread).at(10.0) for _ in range(500))
    truth = stats.expon(scale=10).cdf(10.5)
    assert 0.92 < ((bands["low"] < truth) & (truth < bands["high"])).mean() < 0.98


def test_the_shares_on_sepsis_are_those_counted_from_its_rows(sepsis, real_data):
    rows = pd.read_csv(real_data / "event-logs/sepsis.csv", sep=";", keep_default_na=False)
    rows["time"] = pd.to_datetime(rows["Complete Timestamp"])
    rows["Activity"] = rows["Activity"].replace(RELEASES, "Release")
    firsts = rows.pivot_table("time", "Case ID", "Activity", "min")
    log = sepsis.merged({"Release": RELEASES})
    for first, then, limit, counts in [
        ("ER Sepsis Triage", "IV Antibiotics", "1 h", (342, 1_049)),
        ("Release", "Return ER", "28 days", (111, 782)),
    ]:
        gaps = (firsts[then] - firsts[first])[firsts[first].notna()]
        assert (gaps.between(pd.Timedelta(0), pd.Timedelta(limit)).sum(), len(gaps)) == counts
        wait = e2v.waits(log, first, then)
        assert wait.share_within(limit) == pytest.approx(counts[0] / counts[1])
        assert wait.share_within(pd.Timedelta(limit)) == wait.share_within(limit)
    assert wait.median is pd.NaT
    assert not wait.cut_off


@pytest.mark.parametrize("shape", ["exponential", "lognormal"])
@pytest.mark.parametrize("seed", range(4))
def test_a_log_that_was_cut_off_gives_the_true_median_and_no_false_no(seed, shape):
    log = read(cut_off(seed, shape=shape))
    wait = e2v.waits(log, "Open", "Close")
    assert pd.Timedelta(days=36) <= wait.median <= pd.Timedelta(days=44)
    assert np.median(wait.times[wait.reached]) < 28 * DAY  # what leaving the others out would give
    assert 36 * DAY <= waits.usual_waits_after(log, "Open", ["Close"])["Close"] <= 44 * DAY
    answers = Target("Close").answers(log)
    assert 0.4 < answers.yes.mean() < 0.6
    assert (answers.no.sum(), answers.unknown.sum()) == (0, (~answers.yes).sum())


def test_an_outcome_is_counted_among_the_cases_that_were_watched_long_enough():
    log = read(cut_off(median=8, ever=0.6, cases=6_000))
    for target, truth in (Target("Close"), 0.6), (Target("Close", "Open", "8 days"), 0.3):
        answers = target.answers(log)
        assert answers.yes[answers.fair].mean() == pytest.approx(truth, abs=0.025)
        assert answers.unknown.any()
    assert waits.usual_waits_after(log, "Open", ["Close"])["Close"] == pytest.approx(
        8 * DAY, rel=0.1
    )


def test_in_a_log_that_has_run_its_course_nothing_is_unknown(sepsis, clinic, mvad):
    for log in sepsis, clinic, mvad:
        assert not any(Target(event).answers(log).unknown.any() for event in log.names)


@pytest.mark.parametrize(
    ("rules", "any_rule", "inside", "outside"),
    [
        ([Rule("wait", "2 steps", among=("a", "b"))], False, [0, 4], [1]),
        ([Rule("wait", "2 steps", among=("a", "b"), negated=True)], False, [1], [0, 4]),
        (
            [Rule("wait", "2", among=("a", "b")), Rule("event", among=("c",))],
            False,
            [],
            [0, 1, 2, 4],
        ),
        ([Rule("wait", "2", among=("a", "b")), Rule("event", among=("c",))], True, [0, 3, 4], [1]),
    ],
)
def test_a_case_with_no_answer_is_on_neither_side(rules, any_rule, inside, outside):
    log = read(timed("a0 b2", "a0 b3", "a9", "c0 b1", "a9 b10"))
    assert [np.flatnonzero(side).tolist() for side in sides(log, rules, any_rule)] == [
        inside,
        outside,
    ]


def test_a_timed_outcome_is_open_until_it_comes_or_its_time_runs_out():
    log = read(timed("b0 a1 c2 b3 c4", "a0 c2 c3 b4"))
    assert Target("b", "a", "2").undecided(log).tolist() == [0, 1, 2, 5, 6]


def test_an_outcome_s_gateways_are_the_events_that_it_only_follows(sepsis, clinic):
    assert gateways(sepsis, "Return ER") == ("Release A", "Release C", "Release D", "Release E")
    assert gateways(sepsis.merged({"Release": RELEASES}), "Return ER") == ("Release",)
    assert gateways(clinic, "Intensive care") == ("Ward",)
    assert gateways(clinic, "Scan") == ()  # it always follows its order, so none would be left
    rng = np.random.default_rng(1)  # the clinic's own seed would draw its types again
    for rate in 0.01, 0.05, 0.3:
        lucky = [
            [*events, "luck"] if rng.random() < rate else events for events in clinic.sequences
        ]
        assert gateways(e2v.EventLog.from_sequences(lucky), "luck") == ()


def test_the_planted_delay_is_found_and_nothing_else(clinic):
    assert waits.plain_pair(clinic) == ("Arrival", "Discharge")
    night = (clinic.cases["arrived"] == "at night").to_numpy()
    found = log_rank.contrast(waits.common_waits(clinic), night, ~night).set_index("has")
    delayed = found.loc["Scan ordered → Scan"]
    assert delayed["group"] / delayed["other"] == pytest.approx(NIGHT_DELAY, rel=0.15)
    assert found.index[found["clear"]].tolist() == [delayed.name]
    own = e2v.waits(clinic.take(np.flatnonzero(night)), "Scan ordered", "Scan")
    assert (delayed["group"], delayed["group cases"]) == (own.median.total_seconds(), len(own))


@pytest.mark.parametrize("spread", [0, 0.8])
@pytest.mark.parametrize("zeros", [0, 0.9, 0.995])
def test_random_groups_hardly_ever_wait_differently_and_slower_ones_do(zeros, spread):
    rng = np.random.default_rng(0)
    wait = drawn(rng, 400, zeros, spread)
    groups = rng.random((400, 400)) < rng.choice([0.02, 0.1, 0.14, 0.5], (400, 1))
    assert np.mean([log_rank.differ(wait, [group, ~group]) for group in groups]) <= 0.05
    slow = np.arange(400) < 100
    times = wait.times + 5 * slow
    slower = replace(wait, times=np.where(times <= wait.watched, times, np.inf))
    assert log_rank.differ(slower, [slow, ~slow])


def test_equal_medians_are_no_clear_difference_however_the_tails_differ():
    group = np.arange(2_000) < 1_000
    times = np.where(group & (np.arange(2_000) % 4 == 0), 9.0, 0)
    wait = e2v.Wait(np.arange(2_000), times, np.full(2_000, 99.0), np.ones(2_000), False)
    assert log_rank.differ(wait, [group, ~group])
    assert log_rank.contrast({("a", "b"): wait}, group, ~group)["clear"].tolist() == [False]


def test_cases_that_began_later_are_not_called_slower():
    rng = np.random.default_rng(0)
    found = []
    for _ in range(300):
        wait = drawn(rng, 200)
        found.append(log_rank.differ(wait, [wait.watched > 30, wait.watched <= 30]))
    assert np.mean(found) <= 0.05


def test_random_groups_of_patients_hardly_ever_have_a_clear_wait(sepsis):
    common = waits.common_waits(sepsis)
    groups = np.random.default_rng(0).random((20, len(sepsis))) < np.tile([[0.03], [0.3]], (10, 1))
    assert sum(log_rank.contrast(common, g, ~g)["clear"].any() for g in groups) <= 1


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        *[
            ("1 h", 3_600),
            ("90 Min", 5_400),
            ("1,5 h", 5_400),
            ("0,500 h", 1_800),
            ("1,000 days", 1_000 * DAY),
        ],
        *[("0:30:00", 1_800), ("2 weeks", 14 * DAY), ("1 month", 31 * DAY), ("1 year", 366 * DAY)],
    ],
)
def test_a_length_of_time_is_read_as_people_write_it(words, seconds):
    assert length_of(words, dated=True) == seconds


def test_bad_input_is_named(clinic):
    wait = e2v.waits(clinic, "Arrival", "Ward")
    for time in 28, "28", "soon", "-1 h", "", "nan", None, "9999999 years", "1 30 min", "1.5.2 h":
        with pytest.raises(e2v.InputError, match="not a length of time"):
            wait.share_within(time)
    with pytest.raises(e2v.InputError, match="a number of steps"):
        e2v.waits(read(timed("a0 b1")), "a", "b").share_within("1 h")
    with pytest.raises(e2v.InputError, match="Did you mean “Ward”"):
        e2v.waits(clinic, "Arrival", "Wart")
    with pytest.raises(e2v.InputError, match="no times"):
        e2v.waits(e2v.EventLog.from_sequences([["a", "b"]]), "a", "b")


def test_the_clinic_follows_its_seed_and_says_that_it_is_simulated(clinic):
    assert e2v.world("clinic").parts()[0] == clinic.parts()[0]
    assert e2v.world("clinic", seed=1).sequences != clinic.sequences
    assert "simulated" in clinic.notes[0]
    assert (np.diff(clinic.years)[clinic.predicted - 1] > 0).all()
    with pytest.raises(e2v.InputError, match="one of tree, shop, clinic"):
        e2v.world("hospital")
