import csv
import io
import json
import os
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from e2v_core.archive import VERSION, packed
from e2v_core.drift.config import FORMS
from e2v_core.files import exports
from e2v_core.files.model_file import unpacked
from e2v_core.files.model_parts import log_from
from e2v_core.files.sources import Source
from tests.drift.corpora import farm_to_desk
from tests.events.many_types import sharp_log
from tests.files.test_formats import zipped

FIXTURES = Path(__file__).parent / "fixtures"
SAVED = (FIXTURES / "events-v1.e2v").read_bytes()


def rewritten(change, content=SAVED):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(members["model.json"])
    change(header)
    return Source("model.e2v", zipped(members | {"model.json": json.dumps(header)}))


@pytest.mark.parametrize("kind", [{}, {"memory": "gated"}, {"geometry": "hyperbolic"}], ids=str)
def test_an_event_model_opens_with_identical_results(trained, few_lives, tmp_path, kind):
    model, history = trained(few_lives, **kind), ["birth", "infancy"]
    model.save(tmp_path / "model.e2v")
    again = e2v.load(tmp_path / "model.e2v")
    assert again.next_events(history).equals(model.next_events(history))
    assert again.explain(history, "debt").equals(model.explain(history, "debt"))
    assert (again.config, again.untrained, again.stages) == (
        model.config,
        model.untrained,
        model.stages,
    )
    assert again.data is None


@pytest.mark.parametrize("form", FORMS)
def test_a_drift_model_opens_with_identical_results(tmp_path, form):
    model = e2v.train_drift(farm_to_desk(), e2v.DriftConfig(form=form))
    model.save(tmp_path / "model.e2v", farm_to_desk())
    again = e2v.load(tmp_path / "model.e2v")
    assert again.changes().equals(model.changes())
    assert np.array_equal(again.at(1907.5).vectors, model.at(1907.5).vectors)
    assert again.data.texts == farm_to_desk().texts


def test_sequences_are_in_the_file_only_when_chosen(trained, sepsis):
    model = trained(sepsis)
    with zipfile.ZipFile(io.BytesIO(model.to_bytes())) as archive:
        assert b"data" not in archive.read("model.json") + archive.read(
            "arrays.safetensors"
        ).replace(b"data_offsets", b"")
    log = e2v.load(Source("m.e2v", model.to_bytes(sepsis))).data
    assert log.sequences == sepsis.sequences
    assert log.cases.equals(sepsis.cases)
    assert np.array_equal(log.years, sepsis.years)


def test_files_of_format_version_1_still_open_whole():
    expected = json.loads((FIXTURES / "expected-v1.json").read_text())
    events, drift = (e2v.load(FIXTURES / f"{kind}-v1.e2v") for kind in ("events", "drift"))
    assert events.next_events(["order", "pay"]).to_dict() == pytest.approx(
        expected["next"], abs=1e-6
    )
    assert (len(events.data), list(events.data.cases)) == (40, ["channel"])
    distances = drift.changes().set_index("word")["distance"].to_dict()
    assert distances == pytest.approx(expected["distance"], abs=1e-5)
    assert len(drift.data.texts) == 16


def test_a_series_of_format_version_2_still_opens_whole():
    expected = json.loads((FIXTURES / "expected-v2.json").read_text())
    drift = e2v.load(FIXTURES / "drift-v2.e2v")
    distances = drift.changes().set_index("word")["distance"].to_dict()
    assert distances == pytest.approx(expected["distance"], abs=1e-5)
    assert drift.data.word_times.tolist() == expected["times"]


@given(st.integers(0, len(SAVED) - 1), st.booleans())
def test_damage_gives_a_message_or_does_no_harm(place, cut):
    damaged = SAVED[:place] + (b"" if cut else bytes([SAVED[place] ^ 0xFF]) + SAVED[place + 1 :])
    try:
        opened = e2v.load(Source("model.e2v", damaged))
    except e2v.InputError as error:
        assert "model.e2v" in str(error)
    else:
        assert opened.to_bytes() == e2v.load(Source("model.e2v", SAVED)).to_bytes()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda header: header.update(version=VERSION + 1), "newer"),
        (lambda header: header["names"].pop(), "damaged"),
        (lambda header: header["data"]["cases"].pop(), "damaged"),
    ],
)
def test_a_newer_or_inconsistent_file_is_named(change, cause):
    with pytest.raises(e2v.InputError, match=cause):
        e2v.load(rewritten(change))


def test_a_file_without_candidates_was_trained_with_the_full_softmax():
    assert e2v.load(Source("old.e2v", SAVED)).config.candidates == 0
    log = sharp_log(3_000, 1_001)
    sampled = e2v.train_events(log, e2v.EventConfig(dimension=4, epochs=1))
    assert e2v.load(Source("new.e2v", sampled.to_bytes())).config.candidates > 0
    full = e2v.train_events(log, replace(sampled.config, candidates=0)).to_bytes()
    old = e2v.load(rewritten(lambda header: header["config"].pop("candidates"), full))
    assert e2v.train_events(log, old.config).to_bytes() == full


@pytest.mark.parametrize(
    ("geometry", "edit"),
    [("euclidean", {"geometry": "hyperbolic"}), ("hyperbolic", {"curvature": 100.0})],
)
def test_vectors_outside_the_ball_are_refused(trained, few_lives, geometry, edit):
    content = trained(few_lives, geometry=geometry).to_bytes()
    with pytest.raises(e2v.InputError, match="geometry"):
        e2v.load(rewritten(lambda header: header["config"].update(edit), content))


@pytest.mark.parametrize("curvature", [1e-4, 1.0, 100.0])
def test_vectors_at_the_rim_of_the_ball_still_open(few_lives, curvature):
    settings = {"geometry": "hyperbolic", "curvature": curvature, "epochs": 1, "decay": 0.0}
    config = e2v.EventConfig(
        rate=10 * curvature**-0.5, memory="exact", prediction_weight=0, **settings
    )
    *_, last = e2v.training_snapshots(few_lives, config)
    vectors = e2v.load(Source("model.e2v", last.model.to_bytes())).events.vectors
    assert np.linalg.norm(vectors, axis=1).max() * curvature**0.5 > 0.995


def test_a_failed_save_leaves_the_old_file(trained, few_lives, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "model.e2v").write_bytes(SAVED)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(e2v.InputError, match="No space"):
        trained(few_lives).save(tmp_path / "model.e2v")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [SAVED]


@pytest.mark.parametrize("kind", ["events", "drift"])
def test_a_folders_name_is_not_taken_for_a_files(tmp_path, kind):
    with pytest.raises(e2v.InputError, match="is a folder's name"):
        e2v.load(FIXTURES / f"{kind}-v1.e2v").save(f"{tmp_path}/new-folder/")
    assert list(tmp_path.iterdir()) == []


ODD = e2v.Space(
    ["ER Triage", "ER_Triage", "=1+1", "a\tb", "東京"], np.arange(10).reshape(5, 2) - 3.5
)


@pytest.mark.gensim
def test_gensim_loads_the_word2vec_export(tmp_path):
    from gensim.models import KeyedVectors

    (tmp_path / "vectors.txt").write_text(exports.word2vec_text(ODD), "utf-8")
    loaded = KeyedVectors.load_word2vec_format(str(tmp_path / "vectors.txt"))
    assert loaded.index_to_key == ["ER_Triage_", "ER_Triage", "=1+1", "a_b", "東京"]
    assert np.array_equal(loaded.vectors, ODD.vectors)


def test_the_projector_gets_names_as_they_are_and_gives_them_back():
    space = e2v.Space(["@home", "'@work", "-1"], np.eye(3))
    pair = exports.projector_files(space)
    assert pair["metadata.tsv"] == "@home\n'@work\n-1\n"
    assert e2v.read_vectors(Source("p.zip", exports.zipped(pair))).names == space.names


def test_exports_hold_no_formulas_and_keep_their_numbers():
    rows = list(csv.reader(io.StringIO(exports.vectors_csv(ODD))))
    assert (rows[1], rows[3][0]) == (["ER Triage", "-3.5", "-2.5"], "'=1+1")
    pair = exports.projector_files(ODD)
    assert pair["metadata.tsv"].splitlines()[2:4] == ["=1+1", "a b"]
    assert np.array_equal(np.loadtxt(io.StringIO(pair["vectors.tsv"])), ODD.vectors)


@pytest.mark.parametrize(
    ("times", "dated"), [(["2024-01-01", "2024-01-02"], True), ([1, 2], False)]
)
@pytest.mark.parametrize("says_so", [True, False])
def test_a_saved_log_knows_whether_its_times_are_dates(times, dated, says_so):
    log = e2v.read_events(pd.DataFrame({"case": 1, "event": ["a", "b"], "time": times}))
    header, arrays = log.parts()
    if not says_so:
        del header["data"]["dated"]
    assert unpacked(Source("log", packed(header, arrays)), log_from).dated == dated
