"""What import-linter cannot see."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
INTERNAL = re.compile(
    r"from streamlit|import streamlit\.|\bst\.(_|runtime|web|config|delta_generator)|data-testid"
)


def holding(pattern):
    source = [ROOT / "app.py", *ROOT.glob("pages/**/*.py"), *ROOT.glob("e2v_core/**/*.py")]
    found = (file for file in source if re.search(pattern, file.read_text("utf-8")))
    return [file.relative_to(ROOT).as_posix() for file in found]


def test_one_file_holds_every_use_of_streamlit_s_internals():
    assert holding(INTERNAL) == ["pages/ui/internals.py"]


def test_no_import_hides_in_a_string():
    assert holding(r"import_module|__import__") == []


def test_the_upper_bound_on_streamlit_is_the_version_that_is_tested():
    [minor] = re.findall(r"streamlit==1\.(\d+)", (ROOT / "constraints.txt").read_text())
    assert f'"streamlit>=1.{minor},<1.{int(minor) + 1}"' in (ROOT / "pyproject.toml").read_text()
