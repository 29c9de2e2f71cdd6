import ast
import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import e2v_core as e2v
from e2v_core.claims.report import CLAIMS
from e2v_core.files.logs.options import ReadOptions
from e2v_core.resources import APP_FOLDER, DATA_FOLDER

PAGES = [APP_FOLDER / "README.md", *sorted((APP_FOLDER / "docs").rglob("*.md"))]
MANUAL = (APP_FOLDER / "docs/python.md").read_text()


@pytest.mark.parametrize(
    ("language", "runner"), [("python", [sys.executable]), ("sh", ["bash", "-e"])]
)
def test_the_examples_run(tmp_path, language, runner):
    examples = re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)
    assert examples
    shutil.copytree(DATA_FOLDER, tmp_path / "data")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [*runner, "-c", "\n".join(examples)]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", re.sub(r"`[^`]*`", "", page.read_text()))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_exists_and_is_in_the_manual():
    assert [name for name in e2v.__all__ if not getattr(e2v, name) or name not in MANUAL] == []


def test_editors_see_the_same_names_as_python():
    stub = ast.parse(Path(e2v.__file__).with_suffix(".pyi").read_text())
    lines = [line for line in stub.body if isinstance(line, ast.ImportFrom)]
    # Editors take only `x as x` for a public name.
    typed = {alias.asname: f"e2v_core.{line.module}" for line in lines for alias in line.names}
    assert typed == {name: getattr(e2v, name).__module__ for name in e2v.__all__}
    assert dir(e2v) == e2v.__all__
    assert Path(e2v.__file__).with_name("py.typed").exists()


@pytest.mark.parametrize("module", ["e2v_core.cli", "app"])
def test_starting_loads_nothing_heavy(module):
    script = f"import sys, {module}; assert not {{'torch', 'pandas'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True, cwd=APP_FOLDER)


@pytest.mark.parametrize("name", e2v.__all__)
def test_a_public_name_and_its_methods_have_docstrings(name):
    public = getattr(e2v, name)
    # From the source, since a dataclass with no docstring is given its signature as one.
    definition = ast.parse(inspect.getsource(public)).body[0]
    methods = [node for node in definition.body if isinstance(node, ast.FunctionDef)]
    if not inspect.isclass(public):
        methods = []
    nodes = [definition, *(method for method in methods if not method.name.startswith("_"))]
    assert [node.name for node in nodes if not ast.get_docstring(node)] == []


def test_read_events_takes_every_option_of_a_reading():
    options = list(inspect.signature(e2v.read_events).parameters.values())[1:]
    assert {option.name: option.default for option in options} == vars(ReadOptions())


def test_the_table_of_claims_has_the_present_methods_and_rules():
    table = (APP_FOLDER / "docs/claims.md").read_text()
    assert [c.title for c in CLAIMS.values() if c.method not in table or c.rule not in table] == []
