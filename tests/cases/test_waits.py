from dataclasses import replace

import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.cases import waits
from e2v_core.cases.uncertainty import median_interval
from e2v_core.cases.waits import WaitTimes
from e2v_core.datasets.clinic import NIGHT_DELAY
from pages.figures.cases.durations import spelled

PLANTED = "Scan ordered", "Scan"


def test_a_wait_runs_from_the_first_of_one_event_to_the_next_of_another():
    log = e2v.EventLog.from_sequences(map(list, ["baab", "ac", "b", "aba"]))
    clock = WaitTimes.of(replace(log, years=np.array([0, 1, 3, 7, 0, 1, 5, 2, 2, 9.0])))
    assert clock.between("a", "b") == pytest.approx([6, np.nan, np.nan, 0], nan_ok=True)
    assert clock.between("a", "a") == pytest.approx([2, np.nan, np.nan, 7], nan_ok=True)
    found = clock.transitions().set_index(["source", "target"])
    assert found.loc["a", "b"].tolist() == [2, 2, 4]
    assert clock.by_case()[()].tolist() == [7, 1, 0, 7]


def test_antibiotics_come_a_median_of_92_minutes_after_sepsis_triage(sepsis):
    found = WaitTimes.of(sepsis).between("ER Sepsis Triage", "IV Antibiotics")
    everyone = {"all": np.ones(len(sepsis), bool)}
    assert spelled(waits.summaries(found, everyone)["median"][0], dated=True) == "92 minutes"
    assert waits.histograms(found, everyone)["share"].sum() == pytest.approx(1)


def test_the_planted_delay_is_found_and_nothing_else(clinic):
    durations = WaitTimes.of(clinic).by_case()
    labels = clinic.cases.drop(columns="age")
    assert waits.most_telling(WaitTimes.of(clinic), labels) == (PLANTED, "arrived")
    assert waits.most_telling(WaitTimes.of(clinic), labels[["sex", "district"]])[1] is None
    night = (clinic.cases["arrived"] == "at night").to_numpy()
    found = waits.contrast(durations, night, ~night).set_index("has")
    delayed = found.loc[" → ".join(PLANTED)]
    assert delayed["group"] / delayed["other"] == pytest.approx(NIGHT_DELAY, rel=0.15)
    assert set(found.index[found["clear"]]) - {waits.WHOLE_CASE} == {delayed.name}


@pytest.mark.parametrize("size", [6, 9, 40])
def test_the_interval_of_a_median_holds_it_about_19_times_in_20(size):
    samples = np.random.default_rng(0).lognormal(0, 2, (1_000, size))
    held = np.mean([low <= 1 <= high for low, high in map(median_interval, samples)])
    assert 0.93 < held < 0.98
    assert np.isnan(median_interval(samples[0, :5])).all()


def test_the_clinic_follows_its_seed_and_says_that_it_is_simulated(clinic):
    assert e2v.world("clinic").parts()[0] == clinic.parts()[0]
    assert e2v.world("clinic", seed=1).sequences != clinic.sequences
    assert "simulated" in clinic.notes[0]
    assert (WaitTimes.of(clinic).steps()["wait"] > 0).all()
    with pytest.raises(e2v.InputError, match="one of tree, shop, clinic"):
        e2v.world("hospital")
