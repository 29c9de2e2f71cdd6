"""Hiding and merging events."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v

SEQUENCES = st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=5), max_size=8)


@given(SEQUENCES)
def test_hiding_and_merging_do_what_they_would_to_lists(sequences):
    sequences = [list("abcd"), *sequences]
    log = e2v.EventLog.from_sequences(sequences)
    left = {str(n): [e for e in events if e in "bd"] for n, events in enumerate(sequences, 1)}
    hidden = log.without("a", "c")
    assert dict(zip(hidden.cases.index, hidden.sequences, strict=True)) == {
        k: v for k, v in left.items() if v
    }
    assert (hidden.names, bool(hidden.notes)) == (("b", "d"), len(hidden) < len(log))
    merged = log.merged({"d": ["a"], "new": ["b", "c"]})
    renamed = {"a": "d", "b": "new", "c": "new", "d": "d"}
    assert merged.sequences == [[renamed[event] for event in events] for events in sequences]
    assert (merged.names, log.sequences) == (("d", "new"), sequences)


def test_times_and_stages_stay_with_their_events(clinic):
    log = clinic.without("Triage").merged({"Test": ["ECG", "Blood test"]})
    assert (log.years == clinic.years[clinic.codes != clinic.names.index("Triage")]).all()
    assert (set(log.stages), log.stages["Test"]) == (set(log.names), "Tests")
    assert e2v.life_paths(50).without("birth").chances is None


def test_without_its_lab_tests_sepsis_has_few_variants(sepsis):
    logs = sepsis, sepsis.without("CRP", "Leucocytes", "LacticAcid")
    assert [round(np.mean(log.variant_of < 10), 2) for log in logs] == [0.13, 0.62]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda log: log.without("bal"), "Did you mean “ball”"),
        (lambda log: log.without(["ball"]), "is a string"),
        (lambda log: log.without("ball", "cup"), "every event"),
        (lambda log: log.merged({"x": "ball"}), "a list of events"),
        (lambda log: log.merged({"x": ["ball"], "y": ["ball"]}), "under two new names"),
        (lambda log: log.merged({" ": ["ball"]}), "a name"),
        (lambda log: log.merged({"x" * 20_000: ["ball"]}), "the limit is"),
    ],
)
def test_bad_input_is_named(edit, words):
    with pytest.raises(e2v.InputError, match=words):
        edit(e2v.EventLog.from_sequences([["ball", "cup"]]))
