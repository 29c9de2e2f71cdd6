"""What Time and Groups say of the waits in a real log."""

import io

import pandas as pd
import pytest

from tests.state.steps import upload

START, END = "ER Sepsis Triage", "IV Antibiotics"


def test_time_opens_on_no_finding_and_groups_has_the_same_waits(tab, server, real_data):
    upload(server.work, real_data / "event-logs/sepsis.csv")
    tab.open("cases", {"view": "time"})
    assert tab.box("Split by").value == "nothing"
    assert "more than chance" not in tab.text

    tab.set("View", "Groups").set("Add a condition", "Case: Age").set("Value", 70)
    drawn = tab.set("Differences", "Waits").pictures["findings"]["csv"]
    wait = pd.read_csv(io.StringIO(drawn), index_col="has").loc[f"{START} → {END}"]
    tab.set("View", "Time").set("From", START).set("To", END)
    on_time = tab.app.dataframe[1].value.iloc[1:]
    assert on_time["cases"].tolist() == [wait["group cases"], wait["other group cases"]]
    assert on_time["cases"].tolist() == [568, 481], "one of the other 482 never had the triage"
    hours = on_time["median wait"].str.removesuffix(" hours").astype(float).tolist()
    assert hours == pytest.approx([wait["group"] / 3600, wait["other group"] / 3600], abs=0.05)
