"""Where `make run` gets torch: the real Makefile and pip, on a toy project and made-up wheels."""

import os
import shutil
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest

from e2v_core.resources import APP_FOLDER
from tests.stand_in import HANG, stand_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has another index")

PROJECT = "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']"
BACKEND = """
import shutil
def build_editable(folder, *_, **__):
    shutil.copy("toy-1-py3-none-any.whl", folder)
    return "toy-1-py3-none-any.whl"
"""


def wheel(folder, name, version, more=""):
    path = folder / f"{name}-{version}-py3-none-any.whl"
    info = f"{name}-{version}.dist-info"
    with ZipFile(path, "w") as archive:
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{more}"
        archive.writestr(f"{info}/METADATA", metadata)
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{info}/RECORD", "")
    return path


def index(folder, *versions):
    wheels = [wheel(folder, "torch", version) for version in versions]
    links = "".join(f'<a href="/{path.name}">{path.name}</a>' for path in wheels)
    return {"/torch/": links.encode()} | {f"/{path.name}": path.read_bytes() for path in wheels}


def installed_torch(folder, torch_index):
    for name in "Makefile", "constraints.txt":
        shutil.copy(APP_FOLDER / name, folder)
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "backend.py").write_text(BACKEND)
    wheel(folder, "toy", "1", "Requires-Dist: torch\n")
    # Our own pip serves the new environment, which saves the seconds of installing one there.
    venv.create(folder / ".venv", symlinks=True)
    pip = folder / ".venv/bin/pip"
    pip.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m pip --python .venv/bin/python "$@"')
    pip.chmod(0o755)
    with stand_in(index(folder, "2.13.0", "2.99.0")) as (usual, _):
        variables = {
            "PATH": os.environ["PATH"],
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": usual,
            "PIP_NO_CACHE_DIR": "1",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "TORCH_INDEX": torch_index,
        }
        subprocess.run(["make", ".venv/app"], cwd=folder, env=variables, check=True, timeout=90)
    [found] = folder.glob(".venv/lib/*/site-packages/torch-*.dist-info")
    return found.stem.removeprefix("torch-")


def test_the_pinned_cpu_build_is_taken_where_it_can_be_had(tmp_path):
    with stand_in(index(tmp_path, "2.13.0+cpu", "2.99.0+cpu")) as (address, _):
        assert installed_torch(tmp_path, address) == "2.13.0+cpu"


@pytest.mark.parametrize("answer", [403, HANG])
def test_otherwise_pips_usual_source_serves_after_one_try(tmp_path, answer):
    with stand_in({"/torch/": answer}) as (address, asked):
        assert installed_torch(tmp_path, address) == "2.13.0"
    assert asked == ["/torch/"]


def test_an_empty_variable_skips_the_attempt():
    def plan(**variables):
        dry_run = ["make", "--dry-run", "--always-make", "run"]
        variables["PATH"] = os.environ["PATH"]
        return subprocess.check_output(dry_run, cwd=APP_FOLDER, env=variables, text=True)

    assert "--index-url 'https://download.pytorch.org/whl/cpu'" in plan()
    assert "--index-url" not in plan(TORCH_INDEX="")
