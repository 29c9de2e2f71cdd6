"""Vectors from other tools, through the uploader."""

import pytest

from tests.files.test_vectors import NAMES, NOTED, SAVED, source


@pytest.mark.parametrize("name", ["word2vec.bin", "arrays.npz", "lists.parquet", "tensorboard.zip"])
def test_binary_vectors_are_uploaded_and_kept(tab, server, name):
    tab.open("analogies").set("Vectors", "upload").upload(name, source(SAVED[name]).data)
    server.restart()
    assert {label["text"] for label in tab.open("map").pictures["map"]["labels"]} == set(NAMES)


def test_the_page_says_what_was_left_out(tab):
    content, words = NOTED["count.csv"]
    tab.open("analogies").set("Vectors", "upload").upload("mine.csv", content.encode())
    assert words in tab.text
