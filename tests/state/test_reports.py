import base64
import re
from html import unescape

import pandas as pd
import pytest

import e2v_core as e2v
from e2v_core.cases.rules import Rule
from pages.figures import document, tables
from pages.state import groups, origins, reports, runs
from pages.state.bodies import Number, Passages, Quote, Quotes, Table
from pages.state.records import Origin, Verdict
from tests.state.steps import SAMPLES, train, upload

FORMATS = {"p": "percent", "low": "%.2f"}


def html_of(work):
    report = work.manifest.report
    return document.as_html(report, [reports.body_of(work, item) for item in report.items])


def titles(work):
    return [item.title for item in work.manifest.report.items]


def written(words):
    quotes = Quotes(words, (Quote(words, words, words, words),), (words,))
    table = Table((words,), ((words,),), (False,), 1)
    return [Number(words, words, {words: words}), table, Passages((quotes,))]


def test_items_are_reworded_moved_and_removed_and_outlive_a_restart(work, restart):
    bodies = [b"<svg/>", *written("x")]
    added = [reports.add(work, body, name) for body, name in zip(bodies, "abcd", strict=True)]
    assert added == [(1, True), (2, True), (3, True), (4, True)]
    a, b, c, _ = work.manifest.report.items
    again = restart()
    assert [reports.body_of(again, item) for item in again.manifest.report.items] == bodies
    reports.reword_item(work, a.id, title="first")
    reports.move(work, c.id, 0)
    assert titles(restart()) == ["c", "first", "b", "d"]
    work.delete(b.id)
    assert titles(restart()) == ["c", "first", "d"]
    assert not (work.store.folder / b.file).exists()


def test_adding_again_never_changes_a_title(work, restart):
    reports.add(work, b"a", "As offered")
    [first] = work.manifest.report.items
    reports.reword_item(work, first.id, title="Mine")
    assert reports.add(work, b"a", "As offered") == (1, False)
    assert reports.add(work, b"a", "Another") == (2, True)
    assert titles(work) == ["Mine", "Another"]
    work.delete(first.id)
    again = restart()
    assert reports.body_of(again, again.manifest.report.items[0]) == b"a"


def test_a_damaged_table_keeps_its_words_and_is_mended_by_adding_it_again(work, restart):
    table = written("a cell")[1]
    reports.add(work, table, "A table")
    (work.store.folder / work.manifest.report.items[0].file).write_text("{}")
    again = restart()
    assert "A table" in html_of(again)
    assert "a cell" not in html_of(again)
    reports.add(again, table, "A table")
    assert "a cell" in html_of(restart())


def test_an_item_past_a_limit_is_refused_and_nothing_is_lost(work, monkeypatch):
    monkeypatch.setattr(reports, "MOST_ITEMS", 1)
    reports.add(work, b"a", "a")
    with pytest.raises(e2v.InputError, match="Remove one"):
        reports.add(work, b"b", "b")
    with pytest.raises(e2v.InputError, match="may take 10"):
        reports.add(work, bytes(reports.LARGEST_ITEM + 1), "c")
    assert titles(work) == ["a"]


def test_a_table_is_written_as_the_page_shows_it_and_says_where_it_was_cut(work):
    rows = pd.DataFrame({"has": "first_job", "n": 1200, "p": 0.25, "clear": True}, range(1_500))
    table = tables.written(rows.assign(low=[None, *[1 / 3] * 1_499], empty=""), FORMATS)
    assert table.rows[1] == ("first job", "1,200", "25.0%", "yes", "0.33")
    assert table.rows[0][-1] == ""
    assert table.numeric == (False, True, True, False, True)
    reports.add(work, table, "A table")
    assert "the first 20 of 1,500 rows" in html_of(work)


def test_a_group_stands_under_a_figure_only_if_it_was_in_use(work):
    upload(work)
    groups.add(work, work.data, Rule("event", among=("cancel",)))
    reports.add(work, b"a", "With", origins=[origins.of_data(work, work.data)])
    groups.use(work, work.data, None)
    reports.add(work, b"b", "Without", origins=[origins.of_data(work, work.data)])
    parts = html_of(work).split("</section>")
    assert [part.count("“has cancel”") for part in parts] == [1, 0, 1]


def test_the_report_names_its_sources_and_its_python_makes_the_model(work, monkeypatch):
    upload(work)
    trained = runs.trained(work, train(work, seed=3))
    groups.add(work, work.data, Rule("event", among=("cancel",)))
    reports.add(work, b"<svg/>", "A map", origins=[origins.of_model(trained)])
    work.delete(work.data.id)
    page = html_of(work)

    log = e2v.read_events(SAMPLES / "long.csv")
    cancelled = sum("cancel" in case for case in log.sequences)
    assert cancelled
    assert f"“has cancel” holds {cancelled} of the {len(log)} cases" in page
    assert "long.csv, with the model “Euclidean, clipped, epochs 2, seed 3”" in page
    assert "<dt>seed</dt><dd>3</dd>" in page
    assert base64.b64decode(re.search('base64,(.*?)"', page)[1]) == b"<svg/>"
    assert [case for case in log.cases.index if re.search(rf"\b{case}\b", page)] == []

    monkeypatch.chdir(SAMPLES)
    made = {}
    exec(unescape(re.search("<code>(.*)</code>", page, re.DOTALL)[1]), made)
    assert made["model"].to_bytes() == trained.model.to_bytes()


def test_the_report_says_which_items_show_cases_or_passages(work):
    reports.add(work, b"a", "a")
    assert "This report holds no case ids and no passages" in html_of(work)
    _, table, passages = written("x")
    reports.add(work, passages, "b")
    assert "This report holds no" not in html_of(work)
    for body in b"c", table:
        reports.add(work, body, "c", shows_cases=True)
    assert "Items 3 and 4 show individual cases" in html_of(work)
    assert "Item 2 quotes passages" in html_of(work)


def test_a_users_words_stay_text(work):
    tag = '"><em>'
    more = {"verdicts": (Verdict(tag, "warning"),), "small_print": tag, "legend": {tag: "#000"}}
    origin = Origin(tag, tag, {tag: tag}, tag, (tag,), tag, tag)
    for body in tag.encode(), *written(tag):
        reports.add(work, body, tag, tag, origins=(origin,), **more)
    reports.reword(work, title=tag, summary=tag)
    assert "<em>" not in html_of(work)
    assert tag in unescape(html_of(work))
