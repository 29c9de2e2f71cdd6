from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from sklearn.metrics import roc_auc_score

import e2v_core as e2v
from e2v_core.cases import evaluation, outcomes
from e2v_core.cases.predictors import LATE
from e2v_core.cases.targets import Target
from e2v_core.progress import finish
from tests.cases.logs import cut_off

CARE = "Intensive care"


def first_step_auc(outcome, log):
    first = outcome.chances(log).query("step == 1")
    happens = pd.Series([outcome.event in s for s in log.sequences], log.cases.index)
    return roc_auc_score(happens[first["case"]], first["chance"])


def test_intensive_care_is_foreseen_at_the_first_step_without_a_leak(trained, sepsis):
    areas = []
    for seed in range(4):
        model = trained(sepsis, seed=seed)
        train, held_out = e2v.split_cases(sepsis, model.config)
        with pytest.warns(UserWarning, match="“Diagnose” .* suspiciously well.*“G”"):
            outcome = e2v.train_outcome(model, train, "Admission IC")
        assert set(outcome.left_out) == {"Variant", "Variant index", "Diagnose"}
        assert not set(outcome.left_out) & set(outcome.attributes)
        areas.append(first_step_auc(outcome, held_out))
    assert np.mean(areas) >= 0.68


def with_random_outcome(log, seed):
    rng = np.random.default_rng(seed)
    sequences = [[*s, "luck"] if rng.random() < 0.3 else s for s in log.sequences]
    return replace(e2v.EventLog.from_sequences(sequences), cases=log.cases)


def test_a_shuffled_outcome_is_not_foreseen(sepsis):
    judged = []
    for seed in range(4):
        log = with_random_outcome(sepsis, seed)
        model = e2v.train_events(log, e2v.EventConfig(seed=seed, epochs=3))
        judged.append(finish(evaluation.judging(model, log, Target("luck"))).own)
    assert np.mean([steps["AUC"][0] for steps in judged]) == pytest.approx(0.5, abs=0.05)
    assert not any(steps["clear"].any() for steps in judged)


def test_a_case_that_has_closed_is_no_free_right_answer():
    rng = np.random.default_rng(0)
    ends = rng.choice(["won", "lost"], 1_500)
    log = e2v.EventLog.from_sequences(["open", *["call"] * rng.geometric(0.4), e] for e in ends)
    model = e2v.train_events(log, e2v.EventConfig(epochs=3))
    judged = finish(evaluation.judging(model, log, Target("won")))
    assert judged.mean_area == pytest.approx(0.5, abs=0.06)
    assert not judged.own["clear"].any()
    held_out = e2v.split_cases(log)[1]
    assert judged.own["cases"][2] == np.count_nonzero(held_out.lengths > 3)


def test_an_attribute_that_is_written_down_at_a_later_event_is_left_out(trained, sepsis):
    with pytest.warns(UserWarning, match="“Diagnose” .* going on to “Admission NC”"):
        outcome = e2v.train_outcome(trained(sepsis), sepsis, "Return ER")
    assert set(outcome.left_out) == {"Variant", "Variant index", "Diagnose"}
    blanks = np.random.default_rng(0).permutation(sepsis.cases["Diagnose"].to_numpy())
    control = replace(sepsis, cases=sepsis.cases.assign(Diagnose=blanks))
    assert "Diagnose" in e2v.train_outcome(trained(sepsis), control, "Return ER").attributes


def test_the_usual_outcome_is_not_one_that_cases_begin_with(mvad):
    assert evaluation.usual_outcome(mvad) == "HE"


def test_the_planted_risk_shows_at_once_and_the_events_add_to_it(trained, clinic):
    assert evaluation.usual_outcome(clinic) == CARE
    judged = finish(evaluation.judging(trained(clinic), clinic, Target(CARE)))
    held_out = e2v.split_cases(clinic)[1]
    areas = judged.by_step.pivot(index="step", columns="predictor", values="AUC")
    assert areas.loc[1, evaluation.BOTH] == pytest.approx(first_step_auc(judged.outcome, held_out))
    assert areas.loc[1, evaluation.EVENTS] == 0.5
    assert areas.loc[1, evaluation.ATTRIBUTES] > 0.65
    assert areas.loc[7, evaluation.BOTH] > areas.loc[7, evaluation.ATTRIBUTES] + 0.03
    bins = judged.calibration(1)
    assert bins["cases"].sum() == len(held_out)
    assert np.average(abs(bins["observed"] - bins["predicted"]), weights=bins["cases"]) < 0.05


@pytest.mark.parametrize("settings", [{}, {"memory": "gated"}, {"geometry": "hyperbolic"}], ids=str)
def test_a_chance_uses_no_later_event_and_splits_exactly(trained, clinic, settings):
    few = clinic.take(np.arange(400))
    outcome = e2v.train_outcome(trained(few, epochs=2, **settings), few, CARE)
    cases = clinic.take(np.arange(400, 430))
    chances = outcome.chances(cases)
    steps = chances.groupby("case")["step"].agg(list).tolist()
    lengths = [s.index(CARE) if CARE in s else len(s) for s in cases.sequences]
    assert steps == [list(range(1, length + 1)) for length in lengths]
    early = outcome.chances(cases.take(np.arange(30), longest=3))
    assert np.allclose(early["chance"], chances.query("step <= 3")["chance"])
    for case, step, chance in chances[::9].itertuples(index=False):
        parts = outcome.explain(cases, case, step)
        assert parts["contribution"].sum() == pytest.approx(logit(chance), abs=1e-6)
        changes = parts.query("kind == 'event'")["contribution"]
        curve = logit(chances["chance"][chances["case"] == case][:step])
        assert changes[1:].tolist() == pytest.approx(np.diff(curve).tolist(), abs=1e-6)
    effects = [
        outcome.explain(cases, case, 1).query("kind == 'attribute'") for case in early["case"]
    ]
    assert pd.concat(effects).set_index("name")["contribution"].idxmax() == "diabetes: yes"


def test_attributes_that_give_it_away_or_come_late_are_left_out(trained, clinic, tmp_path):
    log = clinic.take(np.arange(400))
    has = np.array([CARE in sequence for sequence in log.sequences])
    cases = log.cases.assign(bill=has * 900 + np.arange(400), ticket="T" + log.cases.index)
    rows = cases.iloc[log.case_of].reset_index(names="case")
    rows["event"] = np.array(log.names)[log.codes]
    rows["district"] = rows["district"].where(log.positions == 2)
    read = e2v.read_events(rows, case="case", event="event")
    trained(log).save(tmp_path / "model.e2v", read)
    read = e2v.load(tmp_path / "model.e2v").data
    with pytest.warns(UserWarning, match="“bill”"):
        outcome = e2v.train_outcome(trained(log), read, CARE)
    assert outcome.left_out.keys() == {"district", "bill"}
    assert outcome.left_out["district"] == LATE
    leaky = e2v.train_outcome(trained(log), read, CARE, attributes=["bill"])
    assert first_step_auc(leaky, read) > 0.99


def test_a_large_log_is_learned_from_a_sample(trained, clinic, monkeypatch):
    monkeypatch.setattr(outcomes, "_CELLS", 300_000)
    outcome = e2v.train_outcome(trained(clinic), clinic, CARE)
    assert first_step_auc(outcome, clinic) > 0.65
    rate = np.mean([CARE in sequence for sequence in clinic.sequences])
    first = outcome.chances(clinic).query("step == 1")
    assert first["chance"].mean() == pytest.approx(rate, abs=0.03)


def test_a_log_that_stops_in_mid_flow_needs_a_time_limit(trained):
    log = e2v.read_events(cut_off())
    model = trained(log, epochs=1)
    with pytest.raises(e2v.InputError, match=r"stops too soon .* Give the outcome a time limit"):
        e2v.train_outcome(model, log, "Close")
    outcome = e2v.train_outcome(model, log, "Close", within="40 days", after="Open")
    assert outcome.chances(log)["chance"].mean() == pytest.approx(0.5, abs=0.04)


def test_a_delay_is_foreseen_from_what_causes_it(trained, clinic):
    judged = finish(
        evaluation.judging(trained(clinic), clinic, Target("Scan", "Scan ordered", "1 h"))
    )
    assert judged.mean_areas[evaluation.ATTRIBUTES] > 0.75
    assert judged.mean_areas[evaluation.EVENTS] == pytest.approx(0.5, abs=0.1)
    assert all(
        "Scan ordered" in clinic.sequence(clinic.cases.index.get_loc(c)) for c in judged.held_out
    )


def test_bad_input_is_named(trained, clinic):
    model = trained(clinic)
    for event, words in (
        ("Wart", "Did you mean “Ward”"),
        ("Triage", "0 never"),
        ("Arrival", "0 have"),
    ):
        with pytest.raises(e2v.InputError, match=words):
            e2v.train_outcome(model, clinic, event)
    outcome = e2v.train_outcome(model, clinic, CARE)
    with pytest.raises(e2v.InputError, match="“age”, which this log lacks"):
        outcome.chances(e2v.EventLog.from_sequences([["Arrival"]]))
    for step in 0, -1, 1.5, 99:
        with pytest.raises(e2v.InputError, match="step must be a whole number from 1"):
            outcome.explain(clinic, "P0007", step)
    with pytest.raises(e2v.InputError, match="list of names"):
        e2v.train_outcome(model, clinic, CARE, attributes="age")
    assert e2v.train_outcome(model, clinic, CARE, attributes=["age", "age"]).attributes == ["age"]


@pytest.mark.parametrize(
    "use", [e2v.case_space, e2v.case_types, lambda *given: e2v.train_outcome(*given, CARE)]
)
def test_a_model_and_a_log_that_do_not_belong_together_are_refused(trained, clinic, mvad, use):
    model = trained(clinic)
    with pytest.raises(e2v.InputError, match="model must be an EventModel, not EventLog"):
        use(clinic, model)
    with pytest.raises(e2v.InputError, match="log must be an EventLog, not list"):
        use(model, [["Arrival"]])
    with pytest.raises(e2v.InputError, match="does not know this log's event"):
        use(model, mvad)
