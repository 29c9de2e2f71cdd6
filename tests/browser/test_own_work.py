"""The printed address, and downloads made straight after an edit."""

import io
import re
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

import e2v_core as e2v
from e2v_core.files.sources import Source
from e2v_core.resources import APP_FOLDER
from pages.ui.cookies import COOKIE
from tests.browser.driver import printed, serving
from tests.state.steps import RELEASED_COOKIE, SAMPLES, eventually, unpack_released

STARTS = {
    "e2v": None,
    "streamlit": [sys.executable, "-m", "streamlit", "run", APP_FOLDER / "app.py", "--server.port"],
}


def as_model(content):
    return e2v.load(Source("saved.e2v", content))


@pytest.mark.parametrize("start", STARTS)
def test_the_address_that_is_printed_is_opened(tmp_path, start):
    opener = tmp_path / ("open" if sys.platform == "darwin" else "xdg-open")
    opener.write_text(
        f'#!/bin/sh\necho "$1" > {tmp_path}/part; /bin/mv {tmp_path}/part {tmp_path}/opened'
    )
    opener.chmod(0o755)
    desktop = {"STREAMLIT_SERVER_HEADLESS": "false", "PATH": str(tmp_path), "HOME": str(tmp_path)}
    with serving(tmp_path, STARTS[start], **desktop) as (url, _):
        eventually((tmp_path / "opened").exists)
    assert (tmp_path / "opened").read_text().strip() == printed(tmp_path)
    secret = printed(tmp_path).removeprefix(f"{url}/?token=")
    assert secret in (tmp_path / "home/local/secret.json").read_text()


def test_a_hosted_server_prints_no_secret(tmp_path):
    with serving(tmp_path, E2V_HOSTS="class.example.org") as (url, _):
        assert printed(tmp_path) == f"{url}/"


def test_the_way_to_saved_work_leaves_the_sidebar_whole_on_a_projector(visitor):
    visitor.open("data").sees("open the address that the app")
    expect(visitor.page.get_by_text("Your work is saved on")).to_be_in_viewport(ratio=1)


def test_old_work_opens_by_its_cookie_or_the_address_and_in_no_other_way(arrive, tmp_path):
    unpack_released(tmp_path / "home/local")
    with serving(tmp_path) as (url, _):
        stranger = arrive(url).open("files?token=guessed").sees("open the address that the app")
        stranger.go("Data").press("Your own log").upload(SAMPLES / "wide.csv").go("Save and open")
        assert "long.csv" not in stranger.page.content()

        owner = arrive(url).open(printed(tmp_path).removeprefix(f"{url}/")).sees("wide.csv")
        assert owner.page.url == f"{url}/"
        assert "open the address" not in owner.page.content()
        owner.go("Save and open").sees("long.csv, texts.csv and vectors.txt")
        owner.press("Open").sees("My best run").go("Report").sees("long.csv")
        assert owner.page.get_by_label("Title of item 1").input_value() == "An early figure"
        owner.go("Cases").sees("1. The usual ones")
        owner.go("Save and open").press("Delete").press("Delete for good")
        assert "wide.csv" not in stranger.open("data").page.content()

        stranger.context.add_cookies([{"name": COOKIE, "value": RELEASED_COOKIE, "url": url}])
        stranger.open("data").sees("In use: long.csv").sees("My best run")
        for visitor in stranger, owner:
            visitor.page.goto("about:blank")


@pytest.fixture
def trained(visitor):
    visitor.open("data?source=your-own-log").upload(SAMPLES / "long.csv").go("Map").picture("map")
    return visitor


def test_save_follows_the_switch_with_no_pause(trained):
    trained.go("Save and open")
    for included in [True, False] * 3:
        trained.control("Include the sequences").click()
        model = as_model(trained.download(trained.control("Save the model")))
        assert (model.data is not None) == included


def test_a_switch_turned_on_just_after_save_lets_nothing_in(trained):
    trained.go("Save and open")
    buttons = [trained.control(name) for name in ("Save the model", "Include the sequences")]
    handles = [button.element_handle() for button in buttons]
    trained.page.evaluate("buttons => buttons.forEach(button => button.click())", handles)
    next_file = trained.download(trained.control("Vectors as CSV"))
    assert next_file.startswith("\ufeff".encode()), "the model was saved after all"


def test_a_download_has_the_name_that_was_just_typed(trained):
    trained.go("Cases").press("Types").fill(re.compile("^Types"), 2)
    for name in "First try", "Second try":
        trained.press("Rename").page.get_by_label("Type 1", exact=True).fill(name)
        cases = pd.read_csv(io.BytesIO(trained.download(trained.control("Download all cases"))))
        assert f"1. {name}" in set(cases["type"])
    trained.press("Rename").page.get_by_label("Type 1", exact=True).fill("Third try")
    assert b"1. Third try" in trained.figure("index-plot", "SVG")


def test_a_download_has_the_cell_that_was_just_edited(visitor):
    visitor.open("data").press("Edit").click_cell(1, 2, 35).page.keyboard.press("Enter")
    visitor.page.locator("#portal input").fill("0.123")
    assert b",0.123" in visitor.download(visitor.control("Download"))


def test_another_visitor_is_refused_a_download(trained, arrive, server):
    with trained.go("Cases").page.expect_download() as started:
        trained.control("Download all cases").click()
    address = started.value.url
    assert b"payment failed" in trained.context.request.get(address).body()
    other = arrive(server).open()
    assert other.context.request.get(address).status == 403
    other.context.clear_cookies()
    assert other.context.request.get(address).status == 403
