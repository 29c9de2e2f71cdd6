"""Downloading the English words."""

import threading

import huggingface_hub
import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.datasets import english


def test_king_less_man_plus_woman_is_queen(english_words):
    assert english_words.analogy("king", "man", "woman")["name"][0] == "queen"
    assert len(english_words) > 20_000
    assert np.allclose(english_words.vectors.mean(0), 0, atol=1e-5)


def test_with_no_network_the_message_is_plain(monkeypatch):
    def unreachable(*_, **__):
        raise OSError("Name or service not known")

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", unreachable)
    with pytest.raises(e2v.InputError, match="could not be downloaded"):
        e2v.english_words()


def test_bytes_that_the_hub_counts_on_two_bars_count_once(monkeypatch):
    counted, seen = threading.Event(), threading.Event()

    def half_a_download(_model, _file, tqdm_class):
        bars = [tqdm_class(desc="downloading bytes"), tqdm_class(desc="reconstructing file")]
        for bar in bars:
            bar.update(english.MEGABYTES * 1e6 / 2)
        counted.set()
        seen.wait()
        raise OSError("Connection reset")

    monkeypatch.setattr(english, "_downloaded", list)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", half_a_download)
    work = english.fetching()
    next(work)
    assert counted.wait(30)
    share = next(work).share
    seen.set()
    assert share == 0.5


def test_a_damaged_download_says_how_to_remove_it(monkeypatch, tmp_path):
    (tmp_path / "half").write_text("half a file")
    monkeypatch.setattr(english, "_downloaded", lambda: [tmp_path / "half"] * 2)
    with pytest.raises(e2v.InputError, match="hf cache rm"):
        e2v.english_words()
