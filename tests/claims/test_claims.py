from dataclasses import replace
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import e2v_core as e2v
from e2v_core.claims.experiment import (
    FAILS,
    HOLDS,
    OURS,
    PAPERS,
    PARTLY,
    Claim,
    Finding,
    Measured,
    Trial,
    put_to_test,
)
from e2v_core.claims.report import CLAIMS, markdown
from e2v_core.datasets import brown
from e2v_core.datasets.life_graph import life_graph
from e2v_core.progress import finish

pytestmark = pytest.mark.xdist_group("claims")

RANDOM = "control: random vectors"
COPIES = "a copy for each period"
BROWN = ("Event2Vec", "Word2Vec", RANDOM), (0.1, 0.05, 0.02), (0.1, 0.2, 0.02), (0.1, 0.05, 0.1)
# The measures that a rule reads, and values of them that hold, hold in part, and do not hold.
RULES = {
    "analogies": (
        ("come first", "are in the top ten", "control: the plain nearest neighbour of A or of C"),
        *[(4, 6, 3), (4, 6, 4), (5, 5, 0)],
    ),
    "alignment": (
        ("likely pairs", "unlikely pairs", "control: likely pairs, mismatched"),
        *[(0.4, 0, 0), (0.4, 0.2, 0), (0.4, 0, 0.4)],
    ),
    "chronology": (("event vectors", "mean states"), (0.6, 0.4), (0.4, 0.6), (0.4, 0.4)),
    "branching": (
        (
            *["event vectors", "control: Euclidean event vectors"],
            *["history tree", "control: Euclidean history tree"],
        ),
        *[(0.6, 0.1, 0.4, 0.1), (0.6, 0.7, 0.6, 0.1), (0.4, 0.1, 0.6, 0.7)],
    ),
    "themes": (("Word2Vec", "Event2Vec", RANDOM), (0.5, 0.4, 0.1), (0.5, 0.6, 0.1), (0.5, 0, 0.3)),
    "additivity": (
        ("clipped", "control: another sequence's sum"),
        *[(0.7, 0.5), (0.6, 0.4), (0.7, 0.7)],
    ),
    "terms": (
        ("additivity, all terms", "additivity, no reconstruction"),
        *[(0.96, 0.8), (0.9, 0.8), (0.96, 0.95)],
    ),
    "laws": (
        ("the printed law, ⊕ (−e)", "control: not undoing at all"),
        *[(0.005, 1), (0.05, 1), (0.5, 1)],
    ),
    "pmi": (
        ("the event's own vector", "its row of the decoder"),
        *[(0.8, 0.6), (0.6, 0.8), (0.6, 0.6)],
    ),
    "brown": BROWN,
    "brown-whole": BROWN,
    "parameters": (("sinusoids", COPIES), (1, 3), (2, 3), (4, 3)),
    "gradual": (("sinusoids", COPIES, "control: static vectors"), (6, 4, 5), (6, 4, 7), (6, 7, 5)),
}


@pytest.mark.parametrize(("level", "verdict"), [(9, HOLDS), (4, PARTLY), (0, FAILS)])
def test_a_verdict_follows_from_the_mean_over_seeds(level, verdict):
    def measure(trial):
        return Measured({"x": level + trial.seed if trial.setting == OURS else -1})

    claim = Claim("t", "r", "m", "rule", measure, lambda m: (m["x"] >= 10, m["x"] >= 5))
    finding = finish(put_to_test(claim))
    assert finding.verdicts == {OURS: verdict, PAPERS: FAILS}
    assert f"{level + 1}.000 ± 1.000" in markdown([finding], 3, [])


def test_the_papers_settings_are_summed_errors_an_uncapped_ball_and_the_printed_law():
    config = Trial(PAPERS, 0).config(geometry="hyperbolic")
    assert (config.squared_errors, config.memory, config.undo) == ("sum", "exact", "printed")
    assert Trial(OURS, 0).config() == e2v.EventConfig()


@pytest.mark.parametrize(
    ("key", "greater", "lesser"),
    [
        ("analogies", "come first", "control: first with random vectors"),
        ("chronology", "mean states", "control: random vectors"),
        ("branching", "history tree", "control: Euclidean history tree"),
        pytest.param("themes", "Word2Vec", RANDOM, marks=pytest.mark.gensim),
        ("additivity", "exact", "clipped"),
        ("terms", "loss, no prediction", "loss, all terms"),
        ("laws", "the printed law, ⊕ (−e)", "the true law, ⊟ e"),
        ("pmi", "its row of the decoder", "control: another event's row"),
        ("parameters", "a copy for each period", "sinusoids"),
        ("gradual", "sinusoids", "a copy for each period"),
    ],
)
def test_each_measure_parts_from_its_control(measured, key, greater, lesser):
    values = measured(key).values
    assert values[greater] > values[lesser] + 0.03
    assert set(values) >= set(RULES[key][0])


def verdict_on(key, values):
    means = pd.DataFrame({OURS: values})
    return Finding(replace(CLAIMS[key], needs_word2vec=False), means, 0 * means, {}).verdicts[OURS]


@pytest.mark.parametrize("key", CLAIMS)
def test_each_rule_can_give_each_verdict(key):
    measures, *cases = RULES[key]
    verdicts = [verdict_on(key, dict(zip(measures, case, strict=True))) for case in cases]
    assert verdicts == [HOLDS, PARTLY, FAILS]


def test_a_claim_that_misses_the_weaker_rule_does_not_hold():
    """These are Figure 12's measures with the paper's settings. 0.727 is under 0.628 + 0.1."""
    values = {"clipped": 0.727, "control: another sequence's sum": 0.628}
    assert verdict_on("additivity", values) == FAILS


def test_alignment_is_seen_only_where_successors_were_made_to_align(monkeypatch):
    trial, claim = Trial(OURS, 0), CLAIMS["alignment"]
    assert not any(claim.judge(pd.Series(claim.measure(trial).values)))
    names = trial.model().names
    shares = nx.to_numpy_array(life_graph().network, names, weight="share")
    aligned = e2v.Space(names, np.eye(len(names)) + shares + shares.T)
    monkeypatch.setattr(Trial, "model", lambda _: SimpleNamespace(events=aligned))
    assert all(claim.judge(pd.Series(claim.measure(trial).values)))


def test_the_authors_brown_protocol_leaves_few_determiners_and_pronouns(measured, brown_at_hand):
    tags = pd.Series(brown.brown_log(False, False).stages).value_counts()
    assert tags["DET"] + tags["PRON"] <= 6
    assert e2v.brown_corpus().stages["the"] == "DET"
    # So the same few words recur in a pattern's phrases, and even random vectors cluster.
    few, many = (measured(key).values for key in ("brown", "brown-whole"))
    assert few[RANDOM] > many[RANDOM] + 0.01
    assert many["Event2Vec"] > many[RANDOM] + 0.03


def test_bars_have_an_axis_title_and_figures_no_idle_digits():
    assert all(claim.axes[0] for claim in CLAIMS.values() if claim.drawn_as == "bars")
    means = pd.DataFrame({OURS: [3, 3, 1.127]})
    finding = Finding(CLAIMS["parameters"], means, pd.DataFrame({OURS: [0, 0.5, 1e-9]}), {})
    assert finding.table[OURS].tolist() == ["3", "3.000 ± 0.500", "1.127"]
