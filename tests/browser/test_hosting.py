"""The app behind a proxy, under other names, and with no way to other hosts."""

import re
import shutil
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

import e2v_core as e2v
from e2v_core.resources import APP_FOLDER
from pages.ui.network import host_names
from tests.browser.driver import CLASS_HOST, free_port, serving
from tests.state.steps import eventually

E2V = [Path(sys.executable).with_name("e2v"), "app"]
STREAMLIT = [sys.executable, "-m", "streamlit", "run", APP_FOLDER / "app.py"]
STARTS = {
    "e2v": [*E2V, "--port"],
    "e2v for all": [*E2V, "--address", "0.0.0.0", "--port"],
    "streamlit": [*STREAMLIT, "--server.port"],
    "streamlit for all": [*STREAMLIT, "--server.address", "0.0.0.0", "--server.port"],
}


def accepts(url, host, origin=None):
    """Whether the server takes a WebSocket from a browser that sends these headers."""
    headers = {
        "Host": host,
        "Origin": origin or f"http://{host}",
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    }
    with closing(HTTPConnection(url.removeprefix("http://"))) as connection:
        connection.request("GET", "/_stcore/stream", headers=headers)
        return {101: True, 403: False}[connection.getresponse().status]


@pytest.mark.parametrize("start", STARTS)
def test_it_answers_to_its_names_and_refuses_others_without_asking_around(tmp_path, start):
    with serving(tmp_path, STARTS[start], E2V_HOSTS=f"{CLASS_HOST}, *.school.example") as (url, _):
        for host in "localhost:8501", "[::1]:8501", CLASS_HOST, "a.school.example:8080":
            assert accepts(url, host), host
        assert accepts(url, "127.0.0.1:8501", f"https://{CLASS_HOST}:8443")
        assert not accepts(url, "other.example")
        assert not accepts(url, CLASS_HOST, "https://other.example")


@pytest.mark.parametrize(("start", "any_name"), [("e2v", False), ("e2v for all", True)])
def test_with_no_names_given_the_address_decides(tmp_path, start, any_name):
    with serving(tmp_path, STARTS[start]) as (url, _):
        assert accepts(url, CLASS_HOST) == any_name
        assert not accepts(url, "localhost:8501", "https://other.example")


def test_a_name_may_be_written_as_in_an_address_bar():
    listed = "https://A.example/, b.example:8443,[fd00::1]:80, fd00::2,,*.c.example"
    assert host_names(listed) == ["a.example", "b.example", "fd00::1", "fd00::2", "*.c.example"]


@pytest.fixture
def behind_nginx(tmp_path):
    """The address of the app, set up as in the manual but for the ports and the folder."""
    if not shutil.which("nginx"):
        pytest.skip("put nginx on the PATH to test the proxy")
    manual = (APP_FOLDER / "docs/hosting.md").read_text()
    hosts, flags = re.search(r"E2V_HOSTS=(\S+) e2v app (.*) 8501", manual).groups()
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
    subprocess.run([*certify.split(), "-subj", f"/CN={CLASS_HOST}"], cwd=tmp_path, check=True)
    (tmp_path / "passwords").write_text("student:{PLAIN}chalk\n")
    with serving(tmp_path, [*E2V, *flags.split()], E2V_HOSTS=hosts) as (url, _):
        port = free_port()
        site = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
        site = site.replace(":8501", f":{url.rpartition(':')[2]}")
        site = site.replace("/etc/nginx/e2v", str(tmp_path))
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; {folders} {site} }}"
        )
        proxy = subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])

        def listening():
            assert proxy.poll() is None
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            eventually(listening)
            yield f"https://{CLASS_HOST}:{port}"
        finally:
            proxy.kill()
            proxy.wait()


def test_a_large_upload_and_a_download_pass_through_nginx(behind_nginx, arrive, tmp_path):
    rows = (f"{row // 10},step {row % 7},{'x' * 600}\n" for row in range(2_000))
    log = tmp_path / "large.csv"
    log.write_text("case,activity,remark\n" + "".join(rows))
    assert log.stat().st_size > 2**20
    student = {"username": "student", "password": "chalk"}
    visitor = arrive(behind_nginx, ignore_https_errors=True, http_credentials=student)
    visitor.open("data").sees("saved on the server").press("Your own log").upload(log)
    visitor.sees("200 cases").go("Map").picture("map")
    saved = visitor.go("Save and open").download(visitor.control("Save the model"))
    (tmp_path / "saved.e2v").write_bytes(saved)
    assert "step 6" in e2v.load(tmp_path / "saved.e2v").names
    visitor.page.goto("about:blank")


def test_brown_is_asked_for_only_on_a_click(arrive, tmp_path):
    """This also shows that the servers of all these tests would be caught asking."""
    outside = tmp_path / "outside.log"
    bare = {"NLTK_DATA": str(tmp_path), "HOME": str(tmp_path)}
    with serving(tmp_path, NLTK_DOWNLOAD_URL="https://nltk.invalid/index.xml", **bare) as (url, _):
        visitor = arrive(url).open("data").press("Brown Corpus").sees("NLTK can download")
        assert not outside.exists()
        visitor.press("Download it now").sees("The download failed. NLTK says")
        assert set(outside.read_text().split()) == {"nltk.invalid"}
        outside.unlink()
        visitor.page.goto("about:blank")
