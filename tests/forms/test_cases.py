"""Groups, types and outcomes through the pages: what holds where, and what is kept."""

import io

import numpy as np
import pandas as pd
import pytest

from pages.state import datasets, groups
from pages.state.records import CLINIC, DEFAULT_DATA, Recipe
from tests.state.steps import train, upload
from tests.sweep.checks import column


@pytest.fixture
def ward(tab, server):
    server.work.use(CLINIC)
    train(server.work)
    return tab.open("cases")


def diabetics(tab):
    tab.set("View", "Groups").set("Add a condition", "Case: diabetes").set("Values", ["yes"])
    return tab.set("Name of the group", "**Sugar**")


def downloaded(tab, label):
    return pd.read_csv(io.BytesIO(tab.download(label)[1]), index_col="case")


def test_the_clinic_is_offered_first_and_only_a_click_uses_it(tab, new_tab, server):
    assert "no clear types" in tab.open("cases").text
    assert server.work.data == DEFAULT_DATA
    assert len(column(tab.pictures["cases"]["points"]["style"])) == 10_000
    assert "Simulated clinic" in tab.press("Use the simulated clinic").text
    shown = tab.set("View", "Time").pictures
    assert [tab.box(label).value for label in ("From", "Split by")] == [
        "Scan ordered",
        "case:arrived",
    ]
    assert new_tab("a stranger").open("cases", tab.address).pictures == shown


def test_a_group_holds_on_every_page_and_through_a_restart(ward, server, clinic):
    inside = (clinic.cases["diabetes"] == "yes").to_numpy()
    count = f"{inside.sum()} of the 2,000 cases"
    assert count in diabetics(ward).text
    assert downloaded(ward, "Download these cases").index.equals(clinic.cases.index[inside])
    server.restart()
    assert f"“**Sugar**”: {count}" in ward.open("data").text
    assert ward.go("trajectories").box("Load a real case").options == list(
        clinic.cases.index[inside]
    )
    ward.set("Question", "Real cases")
    assert ward.app.dataframe[0].value["case"].isin(clinic.cases.index[inside]).all()
    address = {"shape": "3", "layout": "pca", "view": "history-tree"}
    assert "share in **Sugar**" in str(ward.go("map", address).pictures)
    root = ward.pictures["map"]["traces"][1]["marker"]["color"][0]
    assert root == pytest.approx(inside.mean())
    assert "share in **Sugar**" in str(ward.go("disk").pictures["disk"]["legend"])
    assert "Sugar" not in ward.set("Group in use", "").go("data").text


def test_two_groups_are_compared_without_the_cases_that_they_share(ward, server, clinic):
    diabetics(ward).press("New group").set("Add a condition", "Case: age").set("Value", 79.0)
    old = clinic.cases["age"] > 79
    sugar = clinic.cases["diabetes"] == "yes"
    ward.set("Against", groups.notes(server.work, CLINIC).groups[0].id)
    assert f"have {(old & sugar).sum()} in common" in ward.text
    names = [trace["name"] for trace in ward.pictures["findings"]["traces"]]
    assert names == [
        f"age is above 79 ({old.sum()} cases)",
        f"**Sugar** ({(sugar & ~old).sum()} cases)",
    ]
    assert "No case meets" in ward.set("Value", 200.0).text
    assert "Every case is in this group" in ward.press("Remove").text
    assert "Or define a group" in ward.press("Delete for good").text


def test_an_outcome_s_cases_are_compared_in_groups_beside_a_group_of_one_s_own(ward, clinic):
    ward.set("View", "Groups").set("Add a condition", "Length")
    own = ward.box("Compare").value
    ward.set("View", "Outcomes").set("The event to foresee", "Intensive care")
    ward.press("Open in Groups")
    count = sum("Intensive care" in events for events in clinic.sequences)
    assert (ward.address["view"], ward.address["compared"]) == ("groups", "event:Intensive care")
    assert f"{count} of the 2,000 cases are in it" in ward.text
    assert "One clear difference is" in ward.text
    assert ward.set("Compare", own).box("Group in use").value == own


def test_a_type_keeps_its_name_and_its_group_keeps_its_cases(ward, server):
    ward.set("View", "Types").set("Type 2", "=Infected")
    before = downloaded(ward, "Download all cases")["type"]
    size = (before == "2. =Infected").sum()
    assert 0 < size < len(before) == 2_000
    assert f"{size} of the 2,000" in ward.set("View", "Groups").set("Compare", "type:2").text
    assert "Its most typical case" in ward.text
    assert f"{size} of the 2,000" in ward.press("Keep as a group").text
    ward.set("View", "Types").set("Types (4 suggested)", 7)
    rows = downloaded(ward, "Download all cases")
    assert rows["type"].nunique() == 7
    assert rows["in type 2. =Infected"].tolist() == (before == "2. =Infected").tolist()
    assert ward.set("Types (4 suggested)", 4).reload().box("Type 2").value == "=Infected"


def test_groups_go_with_their_data(tab, server):
    work = server.work
    upload(work)
    data = work.data
    tab.open("cases").set("View", "Groups").set("Add a condition", "Length")
    work.use(DEFAULT_DATA)
    assert groups.in_use(work, DEFAULT_DATA) is None
    assert groups.in_use(work, data)
    work.delete(data.id)
    assert work.manifest.cases == {}


def test_outcomes_name_what_they_leave_out_and_say_when_little_predicts(tab, server, real_data):
    upload(server.work, real_data / "event-logs/sepsis.csv")
    tab.open("cases").set("View", "Outcomes")
    assert "go on to Admission IC" in tab.text
    assert "“Diagnose” (predicts suspiciously well" in tab.text
    tab.set("Predict from", [*tab.box("Predict from").value, "Diagnose"])
    assert "You added “Diagnose”" in tab.text
    tab.set("The event to foresee", "Return ER")
    assert "only weakly" in tab.text
    assert "At least 5 of each" in tab.set("The event to foresee", "ER Triage").errors[0]
    tab.set("The event to foresee", "Admission IC").set("Outcome", "One case")
    chances = tab.pictures["chances"]["traces"][0]["y"]
    odds = np.exp(tab.pictures["split"]["traces"][0]["x"][-1])
    assert odds / (1 + odds) == pytest.approx(max(chances), abs=1e-4)


def test_the_map_of_cases_says_so_if_its_types_are_not_clear(tab, server):
    datasets.generate(server.work, Recipe(200, seed=1))
    assert "no clear types" in tab.open("cases").text


@pytest.mark.parametrize("geometry", ["euclidean", "hyperbolic"])
def test_the_disk_holds_every_case_by_path_or_final_state_in_any_colours(tab, server, geometry):
    datasets.generate(server.work, Recipe(60, seed=1))
    train(server.work, geometry=geometry)
    tab.open("cases", "layout=poincare")
    for point, colour, title in [
        ("Whole path", "Last event", "before death:"),
        ("Final state", "Last stage", "last stage:"),
    ]:
        scene = tab.set("A point is the", point).set("Colour by", colour).pictures["cases"]
        radii = np.hypot(*(column(scene["points"][axis]) for axis in "xy"))
        assert (scene["space"], len(radii), radii.max()) == ("disk", 60, pytest.approx(0.92, 0.01))
        assert scene["legend"][0]["text"] == title
        assert len(scene["legend"]) > 2
