import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import e2v_core as e2v
from e2v_core.claims.report import CLAIMS
from e2v_core.resources import APP_FOLDER, DATA_FOLDER

PAGES = [APP_FOLDER / "README.md", *sorted((APP_FOLDER / "docs").glob("*.md"))]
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


def test_the_table_of_claims_has_the_present_methods_and_rules():
    table = (APP_FOLDER / "docs/claims.md").read_text()
    assert [c.title for c in CLAIMS.values() if c.method not in table or c.rule not in table] == []
