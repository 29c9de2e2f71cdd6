"""The scripts of `pages/browser` inside one file, since a page on disk can import no other."""

import posixpath
import re
from base64 import b64encode
from importlib.util import find_spec
from pathlib import Path

BROWSER = Path(__file__).parents[2] / "browser"
_IMPORT = re.compile(r'^(import [^"]*)"(\.[^"]+)"', re.MULTILINE)


def import_map(entry: str) -> dict[str, dict[str, str]]:
    """Of this module and all that it imports, by their paths within the folder."""
    addresses: dict[str, str] = {}
    waiting = [entry]
    while waiting:
        name = waiting.pop()
        if name not in addresses:
            source, imported = _with_whole_names(name)
            addresses[name] = _address(source.encode())
            waiting += imported
    return {"imports": addresses}


def plotly_script() -> Path:
    """The copy inside the plotly package, so that charts need no network."""
    package = find_spec("plotly")
    assert package and package.origin
    return Path(package.origin).parent / "package_data" / "plotly.min.js"


def plotly_address() -> str:
    return _address(plotly_script().read_bytes())


def _with_whole_names(name: str) -> tuple[str, list[str]]:
    """A module in a data: address has no folder, so its imports cannot be relative."""
    imported = []

    def whole(found: re.Match[str]) -> str:
        imported.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2])))
        return f'{found[1]}"{imported[-1]}"'

    return _IMPORT.sub(whole, (BROWSER / name).read_text("utf-8")), imported


def _address(script: bytes) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{b64encode(script).decode()}"
