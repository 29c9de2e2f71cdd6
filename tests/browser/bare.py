"""A script of pages/browser alone in an HTML file, with no server and no Streamlit."""

import json

from pages.figures.live.modules import BROWSER, import_map

_PAGE = """<!doctype html><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>* {{ box-sizing: border-box }} body {{ margin: 0; height: 200vh }} {styles}</style>
<script type="importmap">{imports}</script>
<body><script type="module">{script}</script>"""
_MOUNTING = """import mount from "{kind}.js"
window.sent = []
const handlers = {events}.map(event => [event, value => sent.push([event, value])])
mount(document.body, {data}, Object.fromEntries(handlers)).dataset.name = "{name}"
"""


def importing(file, module, script=""):
    """In this page, `import(name)` finds the module and all that it imports."""
    styles = (BROWSER / "pictures.css").read_text("utf-8")
    imports = json.dumps(import_map(module))
    file.write_text(_PAGE.format(styles=styles, imports=imports, script=script), "utf-8")
    return file.as_uri()


def write(file, kind, name, data, events=()):
    """What each of the `events` is given gathers in `window.sent`."""
    data = json.dumps(data).replace("<", r"\u003c")
    script = _MOUNTING.format(kind=kind, events=json.dumps(events), data=data, name=name)
    return importing(file, f"{kind}.js", script)
