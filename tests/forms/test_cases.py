"""Groups, types and outcomes through the pages: what holds where, and what is kept."""

import io

import numpy as np
import pandas as pd
import pytest

from e2v_core.files.sources import Source
from pages.state import datasets, groups, imports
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
    tab.set("View", "Time")
    assert [tab.box(label).value for label in ("From", "Split by")] == ["Arrival", "nothing"]
    assert "could be chance" in tab.set("Split by", "Case: sex").text
    tab.set("From", "Scan ordered").set("To", "Scan").set("Within", "45 min")
    shown = tab.set("Split by", "Case: arrived").pictures
    assert "differ by more than chance" in tab.text
    assert new_tab("a stranger").open("cases", tab.address).pictures == shown


def test_a_group_holds_on_every_page_and_through_a_restart(ward, server, clinic):
    inside = (clinic.cases["diabetes"] == "yes").to_numpy()
    count = f"{inside.sum()} of the 2,000 cases"
    assert count in diabetics(ward).text
    assert downloaded(ward, "Download these cases").index.equals(clinic.cases.index[inside])
    server.restart()
    assert f"“**Sugar**”: {count}" in ward.open("data").text
    assert ward.go("trajectories", "view=what-next").box("Load a real case").options == list(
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
    assert "has no case outside this one" in ward.press("Remove").text
    assert "it has no rest" in ward.set("Against", "").text
    assert ward.press("Delete for good").button("Keep as a group")


def test_an_outcome_s_cases_are_compared_in_groups_beside_a_group_of_one_s_own(ward, clinic):
    ward.set("View", "Groups").set("Add a condition", "Length")
    own = ward.box("Compare").value
    ward.set("View", "Outcomes").set("The event to foresee", "Intensive care")
    ward.press("Open in Groups")
    count = sum("Intensive care" in events for events in clinic.sequences)
    assert (ward.address["view"], ward.address["compared"]) == ("groups", "event:Intensive care")
    on_a_ward = sum("Ward" in events for events in clinic.sequences)
    assert f"{count} of the {on_a_ward:,} cases with Ward are in it" in ward.text
    assert "clearly predicted by “diabetes: yes”" in ward.text
    assert f"{count} of the 2,000 cases are in it" in ward.set("Among", "All cases").text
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
    assert "in type 2. Ill" in downloaded(ward.set("Type 2", "Ill"), "Download all cases")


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
    assert "have “Admission IC” by the log's end: 110 of 1,050 cases" in tab.text
    assert "“Diagnose” (predicts suspiciously well" in tab.text
    tab.set("Predict from", [*tab.box("Predict from").value, "Diagnose"])
    assert all("uses “Diagnose”, which may" in p["verdicts"][-2] for p in tab.pictures.values())
    tab.set("The event to foresee", "Return ER")
    assert "or Release E: 294 of 726 cases. It can be foreseen only weakly" in tab.text
    odds = tab.press("Open in Groups").app.dataframe[0].value.set_index("has")
    shares = odds.loc["SIRSCriteria2OrMore: true", ["group", "others"]]
    assert shares.tolist() == pytest.approx([0.90, 0.88], abs=0.005)
    tab.set("View", "Outcomes")
    assert "At least 5 of each" in tab.set("The event to foresee", "ER Triage").errors[0]
    tab.set("The event to foresee", "Admission IC").set("Outcome", "One case")
    chances = tab.pictures["chances"]["traces"][0]["y"]
    odds = np.exp(tab.pictures["split"]["traces"][0]["x"][-1])
    assert odds / (1 + odds) == pytest.approx(max(chances), abs=1e-4)


def test_a_time_limit_is_checked_and_goes_on_to_a_group_and_an_outcome(ward, clinic):
    ward.set("View", "Time").set("From", "Scan ordered").set("To", "Scan").set("Within", "1 h")
    assert "not a length of time" in ward.set("Within", "soon").errors[0]
    events = np.array(clinic.names)[clinic.codes]
    quick = clinic.dates[events == "Scan"] - clinic.dates[
        events == "Scan ordered"
    ] <= np.timedelta64(1, "h")
    counts = f"{quick.sum()} of {len(quick)} cases did"
    assert counts in ward.text
    assert counts in ward.press("Foresee it").text
    assert "clearly predicted by “arrived: at night”" in ward.press("Open in Groups").text
    assert f"leaves out {2_000 - len(quick):,} cases with no such wait" in ward.text
    inside = downloaded(ward.set("View", "Types"), "Download all cases").filter(like="within 1 h")
    assert inside.dropna().iloc[:, 0].tolist() == quick.tolist()
    ward.set("View", "Time").set("Among", "Cases with Operation").set("Split by", "Nothing")
    assert f"of {sum('Operation' in s for s in clinic.sequences)} cases did" in ward.text


def test_a_link_s_nonsense_limit_does_not_become_a_group(ward, server):
    ward.go("cases", {"view": "outcomes", "limit": "soon"}).press("Open in Groups")
    assert "not a length of time" in ward.errors[0]
    assert groups.notes(server.work, CLINIC).groups == ()


def test_the_case_that_is_shown_first_is_said_to_be_the_group_s(ward):
    diabetics(ward).set("View", "Outcomes").set("Outcome", "One case")
    assert "rose highest of the held-out ones in “**Sugar**”" in ward.text


def test_what_next_has_real_shares_and_waits_and_a_case_is_not_like_itself(ward, clinic):
    ward.go("trajectories", {"history": '["Arrival", "Triage"]', "view": "what-next"})
    picture = ward.pictures["next"]
    rows = pd.DataFrame(picture["rows"]).set_index("event")
    thirds = pd.Series([events[2] for events in clinic.sequences]).value_counts(normalize=True)
    assert (picture["series"][1], rows["shares"].str[1].tolist()) == (
        "2,000 real cases",
        pytest.approx(thirds.reindex(rows.index, fill_value=0).tolist()),
    )
    assert rows["wait"]["ECG"] in ("14 minutes", "15 minutes", "16 minutes")
    alone = clinic.cases.index[clinic.variant_of[:1_000].argmax()]
    assert len(ward.set("Load a real case", alone).pictures["next"]["series"]) == 1
    assert alone not in ward.set("Question", "Real cases").app.dataframe[0].value["case"].tolist()


def test_a_merged_event_is_named_for_shared_words_unless_that_name_is_taken(tab, server):
    lines = b"pay card,pay cash,pay,ship air,ship sea\n" * 3
    imports.upload(server.work, "log", Source("shop.txt", lines))
    imports.read(server.work, "log", server.work.manifest.entries[0].upload, {"shape": "lines"})
    tab.open("data")
    assert "Choose the events first" in tab.press("Hide").errors[0]
    for events in ["pay card", "pay cash"], ["ship air", "ship sea"]:
        tab.box("Events, with their shares of the log").set_value(events)
        tab.press("Merge")
    names = datasets.log_of(server.work, server.work.data).names
    assert names == ("pay", "pay card or pay cash", "ship")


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
