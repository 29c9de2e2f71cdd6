"""A picture of pages/browser alone in an HTML file, with no server and no Streamlit."""

import json
import posixpath
import re
from pathlib import Path
from urllib.parse import quote

BROWSER = Path(__file__).parents[2] / "pages" / "browser"
_PAGE = """<!doctype html><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>* {{ box-sizing: border-box }} body {{ margin: 0; height: 200vh }} {styles}</style>
<script type="importmap">{imports}</script>
<body><script type="module">
import mount from "{kind}.js"
window.sent = []
const handlers = {events}.map(event => [event, value => sent.push([event, value])])
mount(document.body, {data}, Object.fromEntries(handlers)).dataset.name = "{name}"
</script>"""


def _inline(name):
    """A module in a data: address has no folder, so it imports the others by their whole names."""

    def whole(found):
        return f'from "{posixpath.normpath(posixpath.join(posixpath.dirname(name), found[1]))}"'

    source = re.sub(r'from "(\.[^"]+)"', whole, (BROWSER / name).read_text("utf-8"))
    return f"data:text/javascript;charset=utf-8,{quote(source)}"


def write(file, kind, name, data, events=()):
    """What each of the `events` is given gathers in `window.sent`."""
    modules = [path.relative_to(BROWSER).as_posix() for path in BROWSER.rglob("*.js")]
    page = _PAGE.format(
        styles=(BROWSER / "pictures.css").read_text("utf-8"),
        imports=json.dumps({"imports": {module: _inline(module) for module in modules}}),
        kind=kind,
        events=json.dumps(events),
        data=json.dumps(data).replace("<", r"\u003c"),
        name=name,
    )
    file.write_text(page, "utf-8")
    return file.as_uri()
