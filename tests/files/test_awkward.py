"""Small inputs in the layouts of real exports, and random logs in random layouts."""

import json
import warnings
from pathlib import Path

import pytest

import e2v_core as e2v
from tests.files import layouts

FOLDER = Path(__file__).with_name("awkward")
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
RESULTS = {
    "sequences": (lambda log: sorted(log.sequences), sorted),
    "years": (lambda corpus: [int(year) for year in corpus.times], list),
    "words": (lambda corpus: len(corpus.codes), int),
    "names": (lambda space: list(space.names), list),
    "count": (len, int),
    "dimensions": (lambda space: space.vectors.shape[1], int),
}
# Its bytes are sound Windows-1252 too. It says so, and naming UTF-8 gives the result.
ANSWERS = {"one_cut_letter.csv": {"encoding": "utf-8"}}
SEEDS = range(60)


def test_every_input_has_its_result():
    assert {file.name for file in FOLDER.iterdir()} == {*EXPECTED, "expected.json", "README.md"}


def read(name, **answers):
    """What it holds, and its notes. Those on vectors are warnings."""
    right = EXPECTED[name]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        found = getattr(e2v, right["read"])(FOLDER / name, **right.get("options", {}), **answers)
    return found, " ".join([*getattr(found, "notes", ()), *(str(w.message) for w in caught)])


@pytest.mark.parametrize("name", EXPECTED)
def test_an_awkward_file_gives_its_right_result(name):
    """Where a result is given, a note in its place is not enough."""
    right = EXPECTED[name]
    found, notes = read(name)
    if name in ANSWERS:
        assert right["or_names"] in notes
        found, notes = read(name, **ANSWERS[name])
    checked = [key for key in RESULTS if key in right]
    for key in checked:
        measure, normal = RESULTS[key]
        assert measure(found) in (normal(right[key]), normal(right.get(f"or_{key}", right[key])))
    if "not_words" in right:
        assert found.words and not set(right["not_words"]) & set(found.words)
    elif not checked:
        assert right["or_names"] in notes


def outcome(seed):
    """A wrong reading must ask, and the right answer to what it asks must mend it."""
    written = layouts.write(seed)
    options = {}
    for asked in range(len(written.right) + 1):
        try:
            log = e2v.read_events(written.file, **options)
        except e2v.InputError as error:
            assert "day or the month first" in str(error), f"seed {seed}"
            options["day_first"] = written.right["day_first"]
            continue
        if sorted(log.sequences) == sorted(written.sequences):
            return asked
        open_ones = [name for name in written.right if f"option “{name}”" in " ".join(log.notes)]
        assert open_ones, f"seed {seed} gave other sequences in silence"
        options |= {name: written.right[name] for name in open_ones}
    raise AssertionError(f"the answers did not mend seed {seed}")


def test_a_random_log_in_a_random_layout_is_read_rightly_or_asked_about():
    questions = [outcome(seed) for seed in SEEDS]
    assert questions.count(0) >= 0.85 * len(SEEDS)
