"""A reload, a change of page, a restart and a link all show the same thing."""

import pytest

from pages.state import datasets
from pages.state.records import Recipe
from tests.state.steps import train, upload

ASKED = {
    "a history": ("trajectories", {"Question": "What next?", "Add an event": 2, "Step": 2}),
    "a stage": ("trajectories", {"Space": "Both", "Raw states": True}),
    "a what if": ("trajectories", {"Question": "What if?", "Change": "Replace", "New event": 4}),
    "a formula": ("analogies", {"Formula": "{0} : {1} :: {2}"}),
    "a picked case": ("cases", {"Colour by": 1, "Find a case": 5}),
    "a type": ("cases", {"View": "Groups", "Compare": 0, "Differences": "Events"}),
    "a 3D map": ("map", {"Layout": "axes", "x: from": 3, "Shape": 1, "Find a point": 1}),
    "a pair in the disk": ("disk", {"Show": "Events", "Find a point": 2}),
}


def ask(tab, name):
    """A number stands for the option in that place, so that any log can be asked."""
    page, choices = ASKED[name]
    usual = tab.open(page).shown
    for label, value in choices.items():
        box = tab.box(label)
        if label == "Shape":
            value = 3
        elif label == "Formula":
            value = value.format(*datasets.log_of(tab.server.work, tab.server.work.data).names)
        elif box.type == "selectbox":
            value = box.options[value]
        tab.set(label, value)
    assert tab.shown != usual
    return tab.shown


@pytest.fixture
def few_paths(server):
    datasets.generate(server.work, Recipe(200, seed=1))


@pytest.mark.parametrize("name", ASKED)
def test_a_question_on_built_in_data_is_its_own_link(few_paths, tab, new_tab, name):
    asked = ask(tab, name)
    assert new_tab("a stranger").open(tab.page, tab.address).shown == asked
    assert tab.reload().shown == asked
    page = tab.page
    assert tab.go("data").go(page).shown == asked


@pytest.mark.parametrize("name", ASKED)
def test_a_question_on_an_upload_is_kept_and_never_enters_the_address(server, tab, name):
    upload(server.work)
    asked = ask(tab, name)
    assert not tab.address
    server.restart()
    assert tab.reload().shown == asked


def test_an_opened_link_survives_a_reload(few_paths, tab, new_tab):
    asked = ask(tab, "a formula")
    stranger = new_tab("a stranger").open("analogies", tab.address)
    assert stranger.reload().shown == asked


def test_a_link_never_changes_what_is_in_use(few_paths, server, tab):
    ask(tab, "a formula")
    link = tab.address
    upload(server.work)
    train(server.work)
    manifest = server.work.manifest
    assert "shows a different model" in tab.open("analogies", link).text
    assert server.work.manifest == manifest
    assert "Data long.csv" in tab.press("Back to my own").text
    tab.open("analogies", link).press("Use it on every page")
    assert "Data 200 life paths" in tab.go("map").text


def test_opening_pages_changes_neither_the_data_nor_the_model(server, tab):
    upload(server.work)
    run = train(server.work, memory="exact")
    tab.open("data")
    for page in "train", "map", "disk", "trajectories", "analogies", "files", "lessons":
        tab.go(page)
        assert (server.work.data.name, server.work.serving()) == ("long.csv", run)


def test_links_of_the_first_release_still_open(tab):
    model = 'data={"count":200,"seed":1,"jump":0.1,"length":16}&model={"memory":"exact"}'
    tab.open("analogies", f"formula=debt+%2B+travel&{model}")
    assert tab.box("Formula").value == "debt + travel"
    assert "Data 200 life paths (seed 1) Model Euclidean, exact" in tab.text
    assert (
        "birth → debt"
        in tab.open("trajectories", f'view=why&history=["birth","debt"]&{model}').text
    )
    assert "lesson-mobius" in tab.open("lessons", "lesson=mobius&present=1").pictures
    tab.open("map", f"view=History+tree&colour=Mean+position&{model}")
    assert (tab.address["view"], tab.box("Colour by").value) == ("history-tree", "mean-position")


@pytest.mark.parametrize(
    ("page", "address", "label", "usual"),
    [
        ("map", "view=Sequences&final=true", "Show", "mean-states"),
        ("cases", "view=Types&figure=Mean+paths&type=2", "Figure", "index-plot"),
        ("cases", "view=Outcomes&panel=Who+has+it", "Outcome", "how-well"),
    ],
)
def test_a_view_that_is_gone_opens_the_default(few_paths, tab, page, address, label, usual):
    assert tab.open(page, address).box(label).value == usual
    assert tab.pictures and not tab.errors


@pytest.mark.parametrize("address", ["history=[", 'history=["nothing"]', "step=-9", "model={"])
def test_a_damaged_link_leaves_a_working_page(few_paths, tab, address):
    tab.open("trajectories", address).set("Question", "What next?").set("Add an event", "debt")
    assert "debt" in tab.text
    assert "next" in tab.pictures


def test_undo_after_sliding_back_restores_the_step_and_redo_slides_again(few_paths, tab):
    whole = tab.open("trajectories", "view=what-next").set("Add an event", "debt").shown
    slid = tab.set("Step", 2).shown
    assert tab.press("Undo").shown == whole
    assert tab.press("Redo").shown == slid
    assert "debt" not in tab.press("Undo").press("Undo").text
