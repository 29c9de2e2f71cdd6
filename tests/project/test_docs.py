import ast
import inspect
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from itertools import accumulate
from pathlib import Path

import pytest

import e2v_core as e2v
from e2v_core.claims.report import CLAIMS
from e2v_core.files.logs.options import ReadOptions
from e2v_core.resources import APP_FOLDER, DATA_FOLDER

PAGES = [APP_FOLDER / "README.md", *sorted((APP_FOLDER / "docs").rglob("*.md"))]
MANUAL = (APP_FOLDER / "docs/python.md").read_text()
KEYS = {"Enter", "Escape", "Tab", "Space", "Shift", "Home"}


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


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(page):
    dead = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(link)
    return dead


@cache
def labels():
    """A pattern that matches each whole string in the app. A field stands for a few words."""
    found = set()
    for file in APP_FOLDER / "app.py", *(APP_FOLDER / "pages").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text())))
        found |= {re.escape(str(n.value)) for n in nodes if isinstance(n, ast.Constant)}
        for parts in (node.values for node in nodes if isinstance(node, ast.JoinedStr)):
            if parts and re.match("[A-Z][a-z]+ ", str(getattr(parts[0], "value", ""))):
                found.add("".join(map(_pattern, parts)))
    for file in (APP_FOLDER / "pages").rglob("*.js"):
        found |= set(map(re.escape, re.findall(r'"([A-Z][^"\n]*)"', file.read_text())))
    return re.compile("|".join(label for label in found if label[:1].isupper()))


def _pattern(part):
    return re.escape(part.value) if isinstance(part, ast.Constant) else r"\w+(?: \w+){0,2}"


def unknown_controls(page):
    """A label of several words is in quotes, or else runs on into its sentence."""
    text = " ".join(prose(page).split())
    verb = r"\b(?i:click|press|turn on|turn off|choose) "
    unknown = [name for name in re.findall(f'{verb}"(.*?)"', text) if not labels().fullmatch(name)]
    for phrase in re.findall(rf"{verb}(?=([A-Z][\w −+]*\??))", text):
        starts = list(accumulate(phrase.split(), lambda start, word: f"{start} {word}"))
        if starts[0] not in KEYS and not any(map(labels().fullmatch, starts)):
            unknown.append(phrase)
    return unknown


def names_in_code(text):
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`.*?`", text, re.DOTALL))))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_names_only_links_controls_and_python_that_exist(page):
    assert dead_links(page) == []
    assert unknown_controls(page) == []
    assert set(re.findall(r"(?<![\w./])e2v\.(\w+)", page.read_text())) <= set(e2v.__all__)


def test_control_a_part_of_a_name_is_not_that_name(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A `long` title\n[a](#a-long-title) [b](#a-long) [c](page.md#title) [d](page)\n"
        'Click "Download the report", click "Download the rep", press Train and press Trai.'
    )
    assert dead_links(page) == ["#a-long", "page.md#title", "page"]
    assert unknown_controls(page) == ["Download the rep", "Trai"]
    assert names_in_code("A world has `world_config`.") == {"world_config"}


def test_every_public_name_exists_and_is_in_the_manual():
    assert all(getattr(e2v, name) for name in e2v.__all__)
    assert set(e2v.__all__) - names_in_code(MANUAL) == set()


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
