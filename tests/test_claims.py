from types import SimpleNamespace

import networkx as nx
import nltk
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
    Measured,
    Trial,
    put_to_test,
)
from e2v_core.claims.report import CLAIMS, markdown
from e2v_core.datasets import brown
from e2v_core.datasets.life_graph import life_graph
from e2v_core.progress import finish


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
        ("branching", "history tree", None),
        ("themes", "Word2Vec", "control: random vectors"),
        ("additivity", "exact", "clipped"),
        ("terms", "loss, no prediction", "loss, all terms"),
        ("laws", "the printed law, ⊕ (−e)", "the true law, ⊟ e"),
        ("pmi", "its row of the decoder", "control: another event's row"),
        ("parameters", "a copy for each period", "sinusoids"),
        ("gradual", "sinusoids", "a copy for each period"),
    ],
)
def test_each_measure_parts_from_its_control(key, greater, lesser):
    values = CLAIMS[key].measure(Trial(OURS, 0)).values
    assert values[greater] > values.get(lesser, 0) + 0.03
    assert len(CLAIMS[key].judge(pd.Series(values))) == 2


def test_alignment_is_seen_only_where_successors_were_made_to_align(monkeypatch):
    trial, claim = Trial(OURS, 0), CLAIMS["alignment"]
    assert not any(claim.judge(pd.Series(claim.measure(trial).values)))
    names = trial.model().names
    shares = nx.to_numpy_array(life_graph().network, names, weight="share")
    aligned = e2v.Space(names, np.eye(len(names)) + shares + shares.T)
    monkeypatch.setattr(Trial, "model", lambda _: SimpleNamespace(events=aligned))
    assert all(claim.judge(pd.Series(claim.measure(trial).values)))


def test_the_authors_brown_protocol_leaves_few_determiners_and_pronouns(real_data, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(real_data / "nltk_data")])
    tags = pd.Series(brown.brown_log(False, False).stages).value_counts()
    assert tags["DET"] + tags["PRON"] <= 6
    assert e2v.brown_corpus().stages["the"] == "DET"
    values = CLAIMS["brown"].measure(Trial(OURS, 1)).values
    assert values["control: random vectors"] > 0.02


def test_without_brown_or_a_network_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.setattr(nltk, "download", lambda *_, **__: False)
    assert not brown.is_installed()
    with pytest.raises(e2v.InputError, match=r"nltk\.downloader brown"):
        brown.download()
