"""The command that writes live pages of the built-in data."""

import runpy
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from e2v_core.cli.flags import Json
from e2v_core.cli.output import report, writable_path
from e2v_core.resources import APP_FOLDER


def site(
    folder: Annotated[Path, Argument(help="Where to write them.")] = Path("site"),
    as_json: Json = False,
) -> None:
    """Write live pages of the built-in data, with an index, for any static host."""
    writable_path(folder, folder=True).mkdir(exist_ok=True)
    # It is a program of the app's, which is started as the app itself is.
    sys.path.insert(0, str(APP_FOLDER))
    sys.argv = ["site", str(folder)]
    runpy.run_module("pages.figures.live.site", run_name="__main__", alter_sys=True)
    report({"wrote": str(folder / "index.html")}, as_json)
