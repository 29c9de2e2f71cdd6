"""What no page and no figure may show."""

import json
import re
from html import unescape

_GAPS = re.compile(r"(?<![^\W\d])(?:nan|NaN|NaT|None|inf|null)(?![^\W\d])|<NA>|np\.\w+\(")
_MARKUP = re.compile(r"[{}`]|\*\*|\$|\\[a-z]+|&\w+;|&#\d+;|</?[a-z]+>")
_TEXT_KEYS = {"text", "name", "hovertext", "ticktext", "names", "hover", "legend", "title"}


def stray_text(texts, own_names=()):
    """The user's own names may hold anything, and are taken out first."""
    names = sorted(own_names, key=len, reverse=True)
    own = re.compile("|".join(map(re.escape, names)) or "(?!)")
    cleaned = {own.sub("", text.replace("\u200e", "")) for text in set(texts)}
    return [text[:200] for text in cleaned if _GAPS.search(text) or _MARKUP.search(text)]


def page_texts(tab):
    app = tab.app
    yield tab.text
    for element in [*app.title, *app.subheader, *app.markdown]:
        yield re.sub(r"\$[^$]+\$", "", element.value)  # formulas are typeset
    for box in [*app.button, *app.toggle, *app.selectbox]:
        yield re.sub(r"^(`+) (.*) \1$", r"\2", box.label)  # a code span shows as it is
    for box in [*app.get("button_group"), *app.selectbox]:
        yield from box.options
    for table in app.dataframe:
        yield from map(str, table.value.columns)
        for _, cells in table.value.select_dtypes(exclude=["number", "bool"]).items():
            yield from map(str, cells.dropna())
    for picture in tab.pictures.values():
        yield from picture_texts(picture)


def picture_texts(picture):
    """Plotly reads tags and entities, and our labels and the disk take text as it is."""
    for text in _texts([picture.get("traces"), picture.get("layout")]):
        yield unescape(text.replace("<br>", " "))
    yield from _texts({key: v for key, v in picture.items() if key not in ("traces", "layout")})


def _texts(part, is_text=False):
    if isinstance(part, dict):
        for key, value in part.items():
            yield from _texts(value, key in _TEXT_KEYS)
    elif isinstance(part, list | tuple):
        for item in part:
            yield from _texts(item, is_text)
    elif isinstance(part, str) and is_text:
        yield part


def is_empty(picture):
    """A page with nothing to draw gives its reason in place of the picture."""
    json.dumps(picture, allow_nan=False)
    if "points" in picture:
        return not picture["points"] or any(None in point for point in picture["points"])
    if "traces" not in picture:
        return False
    if strips := [trace["z"] for trace in picture["traces"] if trace["type"] == "heatmap"]:
        return any(rows[0][0] is None for rows in strips)
    places = (zip(trace["x"], trace["y"], strict=True) for trace in picture["traces"])
    return not any(None not in place for trace in places for place in trace)
