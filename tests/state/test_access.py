"""The secret of the printed address, and the work that it reaches."""

import os
import shutil
import stat

import pytest

from e2v_core.errors import InputError
from pages.state import access, runs
from pages.state.disk import MANIFEST, SPARE
from pages.state.playback import default_config
from pages.state.records import DEFAULT_DATA, Manifest
from tests.state.steps import COOKIE, contents, train, upload

NEW = "a new browser"


def follow(host, cookie=NEW):
    host.workspaces.admit(cookie, host.workspaces.secret())
    return host.workspace(cookie)


def others(host, cookie=NEW):
    return [found.manifest.datasets[0].name for found in host.workspaces.others(cookie)]


@pytest.fixture
def earlier(host, work):
    """Two browsers' work: wide.csv is the older."""
    upload(older := host.workspace("an older browser"), "wide.csv")
    os.utime(older.store.folder, (0, 0))
    upload(work)
    train(work)


def test_the_secret_is_the_user_s_alone_and_outlives_a_restart(host, start):
    secret = host.workspaces.secret()
    file = host.policy.folder / access.FILE
    assert secret in file.read_text()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert start().workspaces.secret() == secret
    assert start(folder=host.policy.folder.with_name("other")).workspaces.secret() != secret


def test_the_secret_gives_the_latest_work_and_lists_the_rest(earlier, work, start):
    host = start()
    assert contents(follow(host)) == contents(work)
    assert others(host) == ["wide.csv"]
    assert contents(start().workspace(NEW)) == contents(start().workspace(COOKIE))


@pytest.mark.parametrize("offered", ["", "wrong", "é\ud800"])
def test_without_the_secret_nothing_is_reached(earlier, host, work, offered):
    host.workspaces.secret()
    host.workspaces.admit(NEW, offered)
    assert host.workspace(NEW).manifest == Manifest()
    assert others(host) == []
    for act in host.workspaces.open, host.workspaces.delete:
        with pytest.raises(InputError):
            act(NEW, work.store.place.name)


def test_a_hosted_server_has_no_secret(earlier, host, start):
    secret = host.workspaces.secret()
    hosted = start(hosted=True)
    assert hosted.workspaces.secret() is None
    hosted.workspaces.admit(NEW, secret)
    assert hosted.workspace(NEW).manifest == Manifest()


def test_a_browser_with_work_of_its_own_keeps_it(earlier, host):
    assert follow(host, "an older browser").data.name == "wide.csv"
    assert others(host, "an older browser") == ["long.csv"]


def test_a_default_run_that_a_page_started_is_not_work_of_its_own(earlier, host):
    for cookie in NEW, "a passer-by":
        looking = host.workspace(cookie)
        runs.add(looking, default_config(looking, None))
    assert follow(host).data.name == "long.csv"
    assert others(host) == ["wide.csv", DEFAULT_DATA.name, DEFAULT_DATA.name]


def test_other_work_is_opened_or_deleted(earlier, host, work, start):
    follow(host)
    host.workspaces.open(NEW, host.workspaces.others(NEW)[0].place.name)
    assert start().workspace(NEW).data.name == "wide.csv"
    assert others(host) == ["long.csv"]
    host.workspaces.delete(NEW, work.store.place.name)
    assert others(host) == []
    assert not work.store.folder.exists()
    assert host.workspace(COOKIE).manifest == Manifest()


def test_a_cookie_s_second_folder_and_a_damaged_one_are_listed(host, work, start):
    upload(work)
    for digit in "a", "b":
        copy = shutil.copytree(work.store.folder, work.store.folder.with_name(digit * 32))
    for name in MANIFEST, SPARE:
        (copy / name).write_bytes(b"")
    host = start()
    follow(host, COOKIE)
    assert [bool(found.problem) for found in host.workspaces.others(COOKIE)] == [False, True]
    host.workspaces.delete(COOKIE, copy.name)
    assert not copy.exists()


@pytest.mark.parametrize("folder", ["on disk", None])
def test_a_file_added_with_the_secret_is_not_seen_without_it(start, folder):
    host = start() if folder else start(folder=None)
    upload(host.workspace(COOKIE))
    shared = follow(host)
    assert shared is host.workspace(COOKIE)
    host.workspaces.reserve(NEW)
    upload(shared, "wide.csv")
    for server in [host, start()] if folder else [host]:
        assert server.workspace(COOKIE).manifest == Manifest()
        assert "open the address" in server.workspace(COOKIE).notices[0]
        server.workspaces.delete_own(COOKIE)
    assert follow(host, COOKIE).data.name == "wide.csv"


def test_deleting_the_secret_shuts_out_those_who_followed_it(earlier, host, start):
    secret = host.workspaces.secret()
    follow(host)
    (host.policy.folder / access.FILE).unlink()
    assert start().workspaces.secret() != secret
    assert start().workspace(NEW).manifest == Manifest()


def test_the_secret_works_where_nothing_can_be_written(start, tmp_path):
    (tmp_path / "a file").touch()
    host = start(folder=tmp_path / "a file/local")
    upload(host.workspace(COOKIE))
    assert follow(host).data.name == "long.csv"
