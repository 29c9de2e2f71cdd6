"""Survey weights, and the periods of a wide table."""

import numpy as np
import pandas as pd
import pytest

import e2v_core as e2v
from e2v_core.cases import profiles
from e2v_core.cases.table import case_table

WAVES = {
    "id": list("pqrs"),
    "y1": ["a", "", "a", "b"],
    "y2": ["a", "b", "", "b"],
    "y3": list("baab"),
}


def panel(**options):
    more = options.pop("more", {})
    return e2v.read_events(
        pd.DataFrame(WAVES | more), shape="wide", periods=("y1", "y3"), **options
    )


@pytest.mark.parametrize(
    ("header", "cells", "taken", "asked"),
    [
        ("weight", [0.4, 1.6, 0.7, 1.3], True, False),
        ("WEIGHT", ["0,4", "1,6", "0,7", "1,3"], True, False),
        ("Survey weight", [410.5, 1_600, 0, ""], True, False),
        ("PERWT", [41, 160, 70, 130], True, False),
        ("weight", [61.5, 80.2, 77.0, 93.1], False, True),
        ("birth weight", [0.4, 1.6, 0.7, 1.3], False, False),
        ("weight", [-0.4, 2.4, 0.7, 1.3], False, False),
        ("weight", ["low", "high", "low", "low"], False, False),
    ],
)
def test_weights_are_known_by_their_header_and_their_scale(header, cells, taken, asked):
    log = panel(more={header: cells})
    assert (log.weight == header, header not in log.attributes) == (taken, taken)
    assert any("“weight” decides" in note for note in log.notes) == asked
    assert log.weights.mean() == pytest.approx(1)


def test_the_guess_can_be_corrected():
    more = {"weight": [0.4, 1.6, 0.7, 1.3], "factor": [1, 1, 2, 4], "town": list("xxyy")}
    assert panel(more=more, weight="").weights.tolist() == [1, 1, 1, 1]
    assert panel(more=more, weight="Factor").weights.tolist() == [0.5, 0.5, 1, 2]
    for name, words in ("town", "numbers of 0 or more"), ("factr", "Did you mean “factor”"):
        with pytest.raises(e2v.InputError, match=words):
            panel(more=more, weight=name)


def test_an_event_keeps_its_period_past_gaps_and_through_a_saved_file(tmp_path):
    log = panel(more={"weight": [0.4, 1.6, 0.7, 1.3]})
    e2v.train_events(log, e2v.EventConfig(epochs=1)).save(tmp_path / "model.e2v", log)
    log = e2v.load(tmp_path / "model.e2v").data
    everyone = np.arange(4)
    assert (log.periods, log.weight) == (("y1", "y2", "y3"), "weight")
    assert profiles.strips(log, everyone, 3).tolist() == [
        [0, 0, 1],
        [-1, 1, 0],
        [0, -1, 0],
        [1, 1, 1],
    ]
    assert case_table(log.without("a"), np.arange(3))["times"].tolist() == [
        "y3",
        "y2",
        "y1 → y2 → y3",
    ]
    assert profiles.strips(panel(end_event="b!"), everyone, 4)[1].tolist() == [-1, 1, 0, 2]
    assert panel(collapse_repeats=True).periods == ()
