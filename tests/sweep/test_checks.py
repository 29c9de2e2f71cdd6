"""Controls: the sweep sees the faults that it looks for."""

import pytest

from pages.figures import data as figures
from pages.figures.style import Chart
from tests.state.steps import upload
from tests.sweep import checks
from tests.sweep.test_pages import faults


@pytest.mark.parametrize("text", ["Age: nan", "nan%", "Run None", "${a}", "**so**", "a &amp; b"])
def test_stray_text_is_found(text):
    assert checks.stray_text([text]) == [text]


def test_plain_text_and_a_users_own_names_pass():
    assert checks.stray_text(["infancy, financial, <1%", "After None"], ["None"]) == []


def canvas(space, *xs):
    columns = {"x": list(xs), "y": list(xs), "radius": [4] * len(xs), "style": [0] * len(xs)}
    return {"kind": "canvas/index", "space": space, "points": columns, "styles": [{}]}


def model(state):
    frame = {"states": [state], "planes": [[1, 0, 0]]}
    return {"kind": "model", "scene": {"histories": [{}], "events": [{}]}, "frame": frame}


def test_each_kind_of_picture_is_judged_and_an_unknown_kind_is_a_failure():
    assert not any(map(checks.is_empty, [canvas("plane", 2), canvas("disk", 0.5), model([0, 1])]))
    empty = [canvas("plane"), canvas("plane", 0, None), canvas("disk", 2), model([0, None])]
    lessons = [{"kind": f"lessons/{name}", "results": {}} for name in ("memory", "learning")]
    assert all(map(checks.is_empty, empty + lessons))
    with pytest.raises(AssertionError, match="cannot judge a stage"):
        checks.is_empty({"kind": "stage"})


def test_an_empty_chart_in_a_tab_that_is_not_open_is_found(tab, server, monkeypatch):
    upload(server.work)
    blank = {"type": "bar", "x": [None], "y": [1], "name": "nan"}
    monkeypatch.setattr(figures, "lengths", lambda counts: Chart([blank], {}, counts))
    found = faults(tab.open("start"), "data")
    assert [fault.split(": ")[-1] for fault in found] == ["nan", "lengths is empty"]
