import pytest

from pages.state.host import Host
from pages.state.policy import Policy
from tests.state.steps import COOKIE, stop_jobs


@pytest.fixture
def start(tmp_path):
    """Starts a server on the test's folder. To call it again is to restart."""
    started = []

    def new_host(**policy):
        started.append(Host(Policy(**{"folder": tmp_path / "home/local"} | policy)))
        return started[-1]

    yield new_host
    for host in started:
        stop_jobs(host)


@pytest.fixture
def restart(start):
    return lambda **policy: start(**policy).workspace(COOKIE)


@pytest.fixture
def host(start):
    return start()


@pytest.fixture
def work(host):
    return host.workspace(COOKIE)
