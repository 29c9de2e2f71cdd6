"""Doubtful dates of texts are asked about on Word drift."""

from e2v_core.files import exports

TEXT = "the mouse ran up the clock and the cat sat down " * 30


def test_a_zips_questions_are_answered_on_the_page(tab, server):
    years = [*range(2010, 2020), 1919]
    files = {f"doc{1042 + n}_{year}.txt": TEXT for n, year in enumerate(years)}
    tab.open("drift").set("Texts", "own").upload("texts.zip", exports.zipped(files))
    assert "Which number dates “doc1042_2010.txt”?" in tab.text
    assert "so far from the other dates" in tab.set("Your answer", "“2010” (name 2)").text
    tab.set("Your answer", "a true date")
    [texts] = server.work.manifest.texts
    assert (texts.choices, texts.ambiguities) == ({"time": "name 2", "keep_outliers": True}, ())
    assert "Left out" not in tab.text
