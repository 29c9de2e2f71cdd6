import pytest

from pages.state.host import Host
from pages.state.policy import Policy
from tests.state.steps import COOKIE


@pytest.fixture
def start(tmp_path):
    """Starts a server on the test's folder. To call it again is to restart."""
    return lambda **policy: Host(Policy(**{"folder": tmp_path / "home/local"} | policy))


@pytest.fixture
def restart(start):
    return lambda **policy: start(**policy).workspace(COOKIE)


@pytest.fixture
def host(start):
    return start()


@pytest.fixture
def work(host):
    yield host.workspace(COOKIE)
    for training in host.workspace(COOKIE).training.values():
        training.cancel()
