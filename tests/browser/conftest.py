import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def browser():
    if not driver.CHROMIUM:
        pytest.skip("put chromium on the PATH to run the browser tests")
    with driver.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with driver.serving(folder) as (url, _):
        yield url
    output = (folder / "server.log").read_text()
    assert "Traceback" not in output, output
    assert "Warning" not in output, output


@pytest.fixture
def arrive(browser):
    """Makes visitors, and fails the test if any met an error or called another host."""
    visitors = []

    def new_visitor(url, **options):
        visitors.append(driver.Visitor(browser, url, **options))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []


@pytest.fixture
def visitor(arrive, server):
    return arrive(server)


@pytest.fixture
def sepsis_visitor(visitor, real_data):
    visitor.open("data").press("Your own log").upload(real_data / "event-logs/sepsis.csv")
    return visitor.sees("1,050 cases")
