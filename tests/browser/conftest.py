from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import bare, driver, warm


@pytest.fixture(scope="session")
def browser():
    if not warm.PROGRAM:
        pytest.skip("put chromium on the PATH to run the browser tests")
    with sync_playwright() as playwright:  # which closes all its browsers as it ends
        yield playwright.chromium.launch(**warm.LAUNCH)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with driver.serving(folder) as (url, _):
        yield url
    output = (folder / "server.log").read_text()
    assert "Traceback" not in output, output
    assert "Warning" not in output, output


@pytest.fixture(scope="session")
def warm_tab(browser, tmp_path_factory):
    """For a test's first visitor, its second, and so on."""
    return cache(lambda _: warm.WarmTab(browser, tmp_path_factory.mktemp("profile")))


@pytest.fixture
def arrive(browser, warm_tab):
    """Makes visitors, and fails the test if any met an error or called another host."""
    visitors = {}

    def new_visitor(url, **options):
        used = warm_tab(len(visitors)) if set(options) <= warm.OPTIONS else browser
        visitor = driver.Visitor(used, url, **options)
        # Gliding redraws a chart thirty times a second, and no check looks at that.
        visitor.page.emulate_media(reduced_motion="reduce")
        visitors[visitor] = used
        return visitor

    yield new_visitor
    for visitor, used in visitors.items():
        if used is browser:
            visitor.context.close()
        else:
            used.forget(visitor)
    assert [problem for visitor in visitors for problem in visitor.problems] == []


@pytest.fixture
def visitor(arrive, server):
    return arrive(server)


@pytest.fixture
def mounted(arrive, tmp_path):
    """Opens a file that holds just one picture, and gives its visitor."""

    def mount(kind, data, events=(), viewport=driver.PROJECTOR, **options):
        name = kind.replace("lessons/", "lesson-")
        address = bare.write(tmp_path / "picture.html", kind, name, data, events)
        visitor = arrive(address, viewport=viewport, offline=True, **options)
        visitor.page.goto(address)
        visitor.picture(name)
        return visitor

    return mount


@pytest.fixture
def sepsis_visitor(visitor, real_data):
    visitor.open("data?source=your-own-log").upload(real_data / "event-logs/sepsis.csv")
    return visitor.sees("1,050 cases")
