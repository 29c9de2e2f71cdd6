"""The command that writes live pages of the built-in data."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

from typer import Argument

from e2v_core.cli.flags import Json
from e2v_core.cli.output import report, with_bar, writable_path
from e2v_core.resources import APP_FOLDER


def site(
    folder: Annotated[Path, Argument(help="Where to write them.")] = Path("site"),
    as_json: Json = False,
) -> None:
    """Write live pages of the built-in data, with an index, for any static host."""
    writable_path(folder, folder=True).mkdir(exist_ok=True)
    sys.path.insert(0, str(APP_FOLDER))  # the pages belong to the app, which is no package of ours
    sizes = with_bar(import_module("pages.figures.live.site").writing(folder), "Writing the pages")
    report({"wrote": str(folder / "index.html"), "bytes": sizes}, as_json)
