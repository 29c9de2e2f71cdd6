"""`make run` after a broken set-up: the real Makefile and venv, with a stand-in for pip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from e2v_core.resources import APP_FOLDER

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no make")

# As the real one, it leaves alone a package of which it has a record.
PIP = """#!/bin/sh
test "$1" = install || exit 0
echo "$*" >> installs
test ! -e offline || exit 1
venv=$(dirname "$0")/..
cd "$venv"/lib/*/site-packages
if test ! -d toy-1.dist-info; then
    mkdir -p toy toy-1.dist-info
    touch toy/part.py
    echo toy/part.py,, > toy-1.dist-info/RECORD
fi
printf '#!/bin/sh\\nls "$(dirname "$0")"/../lib/*/*/toy/part.py && echo started' > ../../../bin/e2v
chmod +x ../../../bin/e2v
"""
PYTHON = f"""#!/bin/sh
test "$2" = venv || exec "{sys.executable}" "$@"
"{sys.executable}" -m venv --without-pip "$3" && cp "$(dirname "$0")/pip" "$3/bin"
"""


def script(path, text):
    path.unlink(missing_ok=True)  # it may be a link to the real Python
    path.write_text(text)
    path.chmod(0o755)


def python_after(statement):
    """A Python that runs this before the code of any `-c`."""
    return f'#!/bin/sh\nexec "{sys.executable}" -c "import sys; {statement}\n$2"'


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my project"
    folder.mkdir()
    for name in "Makefile", "constraints.txt", "pyproject.toml":
        shutil.copy(APP_FOLDER / name, folder)
    script(tmp_path / "python3", PYTHON)
    script(tmp_path / "pip", PIP)
    return folder


def make(folder, *arguments):
    variables = {"PATH": f"{folder.parent}{os.pathsep}{os.environ['PATH']}", "TORCH_INDEX": ""}
    done = subprocess.run(
        ["make", *arguments], cwd=folder, env=variables, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode == 0) == ("***" not in done.stderr)
    return done.stdout + done.stderr


def installs(folder):
    return len((folder / "installs").read_text().splitlines())


def remove(venv, pattern):
    [path] = venv.glob(pattern)
    shutil.rmtree(path) if path.is_dir() else path.unlink()


def lose_python(venv):
    (venv / "bin/python").unlink()
    (venv / "bin/python").symlink_to(venv / "gone")


DAMAGE = {
    "only its first file": lambda venv: [remove(venv, part) for part in ("bin", "lib", "app")],
    "emptied": lambda venv: (shutil.rmtree(venv), venv.mkdir()),
    "a pip that fails": lambda venv: (script(venv / "bin/pip", "exit 1"), remove(venv, "app")),
    "no Python": lose_python,
    "an old Python": lambda venv: script(
        venv / "bin/python", python_after("sys.version_info = (3, 9)")
    ),
    "no command": lambda venv: remove(venv, "bin/e2v"),
    "no package": lambda venv: [remove(venv, f"lib/*/*/{name}") for name in ("toy", "toy-*")],
    "a package's record alone": lambda venv: remove(venv, "lib/*/*/toy"),
    "a stamp that lists nothing": lambda venv: (
        (venv / "app").write_text(""),
        remove(venv, "bin/e2v"),
    ),
}


def test_a_healthy_environment_is_installed_once(project):
    for _ in range(2):
        assert "started" in make(project, "run")
        make(project, ".venv/dev")
        (next(project.glob(".venv/lib/*/site-packages")) / "own.py").touch()
    assert installs(project) == 2


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_broken_environment_is_mended_once(project, damage):
    make(project, "run")
    DAMAGE[damage](project / ".venv")
    assert all("started" in make(project, "run") for _ in range(2))
    assert installs(project) == 2


def test_an_environment_without_pip_gets_one_and_keeps_its_packages(project):
    make(project, "run")
    (project / ".venv/bin/pip").unlink()
    make(project, "environment")
    assert subprocess.run([project / ".venv/bin/pip", "--version"]).returncode == 0
    assert list(project.glob(".venv/lib/*/site-packages/toy"))


@pytest.mark.parametrize("carry", [Path.rename, lambda a, b: shutil.copytree(a, b, symlinks=True)])
def test_an_environment_from_another_place_is_made_again(project, carry):
    make(project, "run")
    (project / ".venv/mine.txt").write_text("notes")
    other = project.with_name("other")
    carry(project, other)
    assert "started" in make(other, "run")
    assert str(other / ".venv") in (other / ".venv/bin/activate").read_text()
    assert (other / ".venv/mine.txt").exists()


def test_a_lost_file_is_mended_by_the_command_that_the_failure_names(project):
    make(project, "run")
    remove(project / ".venv", "lib/*/*/toy/part.py")
    assert "make -B run" in make(project, "run")
    assert "started" in make(project, "-B", "run")


def test_a_failed_installation_says_so_and_is_tried_again(project):
    (project / "offline").touch()
    assert "Check the network" in make(project, "run")
    (project / "offline").unlink()
    assert "started" in make(project, "run")


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("sys.version_info = (3, 10, 9)", "needs Python 3.11 to 3.14"),
        ("sys.version_info = (3, 15, 0)", "needs Python 3.11 to 3.14"),
        ("sys.modules['ensurepip'] = None", "apt install python3.9-venv"),
    ],
)
def test_an_unfit_python_is_named_and_leaves_nothing_behind(project, statement, words):
    script(project.with_name("python3.9"), python_after(statement))
    assert words in make(project, "run", "PYTHON=python3.9")
    assert not (project / ".venv").exists()


def test_a_supported_python_is_found_beside_an_old_one(project):
    script(project.with_name("python3"), python_after("sys.version_info = (3, 9)"))
    script(project.with_name("python3.13"), PYTHON)
    assert "started" in make(project, "run")


def test_a_folder_that_is_no_environment_is_left_alone(project):
    files = [project / "mine" / name for name in ("app", "lib/thesis.txt")]
    files[1].parent.mkdir(parents=True)
    for file in files:
        file.write_text("work")
    assert "not a virtual environment" in make(project, "run", "VENV=mine")
    assert [file.read_text() for file in files] == ["work", "work"]
