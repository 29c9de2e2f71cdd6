"""Where gensim is missing, all else is shown, and a sentence stands where Word2Vec would."""

import json
import sys
from dataclasses import replace

import pytest

import e2v_core as e2v
from e2v_core.claims import text_claims
from e2v_core.claims.experiment import OURS, UNJUDGED, Trial, put_to_test
from e2v_core.claims.report import CLAIMS
from e2v_core.cli.claims import claims
from e2v_core.drift.config import FORMS, DriftConfig
from e2v_core.drift.forms import compare_forms
from e2v_core.events.baselines import word2vec
from e2v_core.progress import finish
from e2v_core.word2vec import NO_WORD2VEC
from tests.drift.corpora import farm_to_desk
from tests.state.steps import upload

RANDOM = "control: random vectors"


@pytest.fixture(autouse=True)
def no_gensim(monkeypatch):
    for module in "gensim", "gensim.models":
        monkeypatch.setitem(sys.modules, module, None)


def column(tab, name):
    return next(table.value[name].tolist() for table in tab.app.dataframe if name in table.value)


def test_python_is_told_what_is_missing(few_lives):
    with pytest.raises(e2v.InputError, match="needs the package gensim"):
        finish(word2vec(few_lives))


def test_analogies_says_why_it_has_no_word2vec(tab, server):
    upload(server.work)
    assert NO_WORD2VEC in tab.open("analogies").text
    assert not tab.button("Compare with Word2Vec")


def test_compare_draws_the_two_geometries(tab, server):
    upload(server.work)
    tab.open("map").set("Show", "Compare models")
    assert [name for name in tab.pictures if "compare" in name] == ["compare-0", "compare-1"]
    assert NO_WORD2VEC in tab.text
    assert column(tab, "neighbours shared")


def test_the_forms_are_compared():
    table = finish(compare_forms(farm_to_desk(), DriftConfig(periods=10)))
    assert table["method"].tolist() == [*FORMS.values(), "A copy for each period"]


@pytest.mark.xdist_group("claims")
def test_claims_are_measured_but_not_judged(tab, monkeypatch, capsys, tmp_path):
    found = CLAIMS["themes"].measure(Trial(OURS, 0))
    monkeypatch.setitem(CLAIMS, "themes", replace(CLAIMS["themes"], measure=lambda _: found))
    tab.open("claims", {"claim": "themes"})
    assert column(tab, "measure") == ["Event2Vec", RANDOM]
    assert "claim-0" in tab.pictures
    assert "With our defaults, the claim is not judged." in tab.text
    assert NO_WORD2VEC in tab.text

    claims(tmp_path / "claims.md", ["themes", "alignment"], 1, as_json=True)
    printed = json.loads(capsys.readouterr().out)
    assert [row[OURS] == UNJUDGED for row in printed["verdicts"]] == [True, False]
    assert NO_WORD2VEC in printed["notes"][0]
    assert NO_WORD2VEC in (tmp_path / "claims.md").read_text()


@pytest.mark.parametrize("key", ["brown", "brown-whole"])
def test_the_brown_claims_keep_their_other_measures(key, monkeypatch):
    tags = sorted(set("-".join(text_claims._UNIVERSAL + text_claims._BROWNS_OWN).split("-")))
    log = replace(e2v.EventLog.from_sequences([tags] * 20), stages={tag: tag for tag in tags})
    monkeypatch.setattr(text_claims, "brown_log", lambda *_: log)
    monkeypatch.setattr(text_claims, "_PHRASES", 5)
    claim = CLAIMS[key]
    found = claim.measure(Trial(OURS, 1))  # only seed 0 is drawn
    finding = finish(put_to_test(replace(claim, measure=lambda _: found), 1))
    assert finding.means.index.tolist() == ["Event2Vec", RANDOM]
    assert finding.verdicts[OURS] == UNJUDGED
