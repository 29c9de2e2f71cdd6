"""Numbers, tables and passages on their way from the pages into the report."""

import pandas as pd

from pages.state import reports
from pages.state.records import CLINIC
from tests.forms.test_drift import bring
from tests.state.steps import train, upload

TRIAGE = "ER Sepsis Triage"


def last(work):
    item = work.manifest.report.items[-1]
    return item, reports.body_of(work, item)


def warnings(item):
    return " ".join(verdict.words for verdict in item.verdicts if verdict.tone == "warning")


def test_the_two_timed_shares_of_sepsis_can_be_read_alone(tab, server, real_data):
    upload(server.work, file := real_data / "event-logs/sepsis.csv")
    train(server.work)
    rows = pd.read_csv(file, sep=";", keep_default_na=False, index_col="Case ID")
    times = pd.to_datetime(rows["Complete Timestamp"])
    start = times[rows["Activity"] == TRIAGE]
    tab.open("cases", {"view": "time", "first": TRIAGE})
    for event, limit in ("IV Antibiotics", "1 h"), ("LacticAcid", "3 h"):
        waits = (times[rows["Activity"] == event] - start).dropna()
        later = waits[waits >= pd.Timedelta(0)]
        in_time = set(later[later <= limit].index)
        tab.set("To", event).box("Within").set_value(limit)  # it arrives with the click
        item, number = last(tab.press("Add number to report").server.work)
        assert number.value == f"{len(in_time) / len(start):.1%}"
        assert number.facts["Count"] == f"{len(in_time)} of the 1,049 cases with “{TRIAGE}”"
        assert number.facts["Group"] == "All cases in the log"
        assert f"{later.index.nunique() - len(in_time)} had it late" in warnings(item)
        assert f"{len(start) - waits.index.nunique()} never had it" in warnings(item)
    early = set(waits.index) - set(later.index)
    assert f"{len(early)} had it only before “{TRIAGE}”" in warnings(item)
    assert number.facts["Wait"] == "The median wait is 23 minutes."
    page = tab.go("report").download("Download the report")[1].decode()
    assert all(share in page for share in ("32.6%", "67.8%", "holds no case ids"))


def test_a_table_keeps_its_verdict_and_a_number_its_group(tab, server):
    work = server.work
    work.use(CLINIC)
    train(work)
    item, table = last(tab.open("cases", "view=types").press("Add table to report").server.work)
    shown = tab.app.dataframe[0].value
    assert [row[:2] for row in table.rows] == [(k, f"{n:,}") for k, n in shown.to_numpy()[:, :2]]
    assert item.shows_cases
    assert item.verdicts[0].words in tab.text

    tab.set("View", "Groups").set("Add a condition", "Case: diabetes").set("Values", ["yes"])
    tab.set("Name of the group", "Sugar").set("View", "Time").set("Among", "Group: Sugar")
    item, number = last(tab.press("Add number to report").server.work)
    assert number.facts["Group"].startswith("Sugar (diabetes")
    assert "Sugar" in item.title
    assert not any("type" in verdict.words for verdict in item.verdicts)
    assert "Sugar (diabetes" in tab.pictures["waits"]["verdicts"][0]


def test_only_the_passages_that_are_ticked_are_pinned(tab):
    first, *others = bring(tab).app.checkbox
    first.uncheck()
    item, passages = last(tab.press("Add these to report").server.work)
    quotes = [quote for part in passages.parts for quote in part.quotes]
    assert len(quotes) == len(others)
    assert all(quote.source in box.label for quote, box in zip(quotes, others, strict=True))
    assert item.verdicts[0].words in tab.text
    assert "Item 1 quotes passages" in tab.go("report").text
