import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.trajectories import one_history


def test_the_odd_step_is_the_surprising_one_and_a_case_is_most_like_itself(trained):
    log = e2v.EventLog.from_sequences([list("abcd")] * 200 + [list("abad")])
    model = trained(log)
    assert one_history.surprising_cases(model, log)["case"][0] == "201"
    similar = one_history.similar_cases(model, log, list("aba"))
    assert similar.iloc[0].tolist() == ["201", pytest.approx(0, abs=1e-6), 1, "… b → a", "d"]
    assert similar["identical cases"].tolist() == [1, 200]


def test_cases_that_ended_sooner_are_not_listed_as_like_a_history(trained):
    log = e2v.EventLog.from_sequences(map(list, ["ax", "bx", "bbbxy", "aaaxy"] * 20))
    model = trained(log)
    assert (
        one_history.similar_cases(model, log, list("abax"))["what followed"].tolist() == ["y"] * 2
    )
    assert one_history.similar_cases(model, log, list("aaaaax")).empty


def test_a_first_event_is_never_called_surprising(trained):
    log = e2v.EventLog.from_sequences([["a"], ["a", "b"], ["b"]])
    assert one_history.surprising_cases(trained(log), log)["case"].tolist() == ["2"]


def test_the_rarest_of_many_variants_is_found_like_itself(trained, few_lives):
    rng = np.random.default_rng(0)
    log = e2v.EventLog.from_sequences(rng.choice(few_lives.names, (25_000, 4)).tolist())
    similar = one_history.similar_cases(trained(few_lives), log, log.sequences[-1])
    assert similar.iloc[0].tolist()[:2] == ["25000", pytest.approx(0, abs=1e-6)]
    assert similar["what followed"][0] == "(the case ends)"
