"""Finding and downloading the Brown Corpus. The files are made up, and the server is ours."""

import hashlib
import io
import socket
import urllib.request
from zipfile import ZipFile

import nltk
import pytest

import e2v_core as e2v
from e2v_core.datasets import brown
from tests.stand_in import HANG, stand_in

MIRROR = "https://nltk.invalid"
PARTS = {"brown": "corpora", "stopwords": "corpora", "universal_tagset": "taggers"}
WORDS = b"made-up words"


def zipped(name):
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        archive.writestr(f"{name}/", "")
        archive.writestr(f"{name}/README", WORDS)
    return content.getvalue()


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setenv("NLTK_DOWNLOAD_URL", f"{MIRROR}/index.xml")
    return tmp_path


@pytest.fixture
def answers(monkeypatch):
    """NLTK does not connect to loopback, so the stand-in takes the place of its connections."""
    files = {f"/{name}.zip": zipped(name) for name in PARTS}
    packages = "".join(
        f'<package id="{name}" subdir="{PARTS[name]}" url="{MIRROR}/{name}.zip" unzip="0" '
        f'size="{len(content)}" unzipped_size="{len(WORDS)}" '
        f'checksum="{hashlib.md5(content).hexdigest()}" '
        f'sha256_checksum="{hashlib.sha256(content).hexdigest()}"/>'
        for name, content in zip(PARTS, files.values(), strict=True)
    )
    files["/index.xml"] = f"<nltk_data><packages>{packages}</packages></nltk_data>".encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with stand_in(files) as (address, _):

        def urlopen(url, **options):
            assert url.startswith(MIRROR)
            return direct.open(url.replace(MIRROR, address), **options)

        monkeypatch.setitem(nltk.downloader.Downloader.__init__.__globals__, "urlopen", urlopen)
        yield files


def test_a_download_installs_it_and_replaces_half_a_zip(answers, data_folder):
    (data_folder / "corpora").mkdir()
    (data_folder / "corpora/brown.zip").write_bytes(answers["/brown.zip"][:40])
    assert not brown.is_installed()
    brown.download()
    assert brown.is_installed()


def test_an_unzipped_corpus_counts_as_present(data_folder):
    for name, folder in PARTS.items():
        assert not brown.is_installed()
        ZipFile(io.BytesIO(zipped(name))).extractall(data_folder / folder)
    assert brown.is_installed()


@pytest.mark.parametrize(
    ("path", "answer", "reason"),
    [
        ("/index.xml", 403, "403: Forbidden"),
        ("/stopwords.zip", 503, "503: Service Unavailable"),
        ("/index.xml", b"<p>Sign in to this network", "NLTK says"),
        ("/index.xml", HANG, "sent nothing for 1 seconds"),
        ("/brown.zip", HANG, "sent nothing for 1 seconds"),
    ],
)
def test_a_failure_gives_its_reason_and_another_way(answers, monkeypatch, path, answer, reason):
    answers[path] = answer
    if answer == HANG:
        monkeypatch.setattr(brown, "_SILENT_SECONDS", 1)
    with pytest.raises(e2v.InputError, match=rf"(?s){reason}.*nltk\.downloader brown"):
        brown.download()
    assert not brown.is_installed()


def test_nltks_refusal_of_a_proxy_is_shown(monkeypatch):
    if not hasattr(getattr(nltk, "pathsec", None), "ALLOW_PROXIED_FETCH"):
        pytest.skip("this version of NLTK accepts any proxy")

    def unknown(*_, **__):
        raise socket.gaierror("The tests look up no names")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    for name in "no_proxy", "NO_PROXY", "NLTK_ALLOW_PROXIED_URLOPEN":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("https_proxy", "http://proxy.invalid")
    with pytest.raises(e2v.InputError, match=r"refusing a proxied fetch.*NLTK_ALLOW_PROXIED"):
        brown.download()
