"""What no page and no figure may show."""

import json
import re
from base64 import b64decode
from html import unescape

import numpy as np

from pages.figures.lessons.syllabus import LESSONS

_GAPS = re.compile(r"(?<![^\W\d])(?:nan|NaN|NaT|None|inf|null)(?![^\W\d])|<NA>|np\.\w+\(")
_MARKUP = re.compile(r"[{}`]|\*\*|\$|\\[a-z]+|&\w+;|&#\d+;|</?[a-z]+>")
_TEXT_KEYS = {"text", "name", "hovertext", "ticktext", "hover", "tips", "tip", "caption", "title"}
_TEXT_KEYS |= {"series", "event", "wait"}  # of the bars of chances


def stray_text(texts, own_names=()):
    """The user's own names may hold anything, and are taken out first."""
    names = sorted(own_names, key=len, reverse=True)
    own = re.compile("|".join(map(re.escape, names)) or "(?!)")
    cleaned = {own.sub("", text.replace("\u200e", "")) for text in set(texts)}
    return [text[:200] for text in cleaned if _GAPS.search(text) or _MARKUP.search(text)]


def page_texts(tab):
    app = tab.app
    yield tab.text
    yield from (element.value for element in [*app.title, *app.subheader, *app.markdown])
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
    """Plotly reads tags and entities, and our labels and the canvas take text as it is."""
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
    assert picture["kind"] in _IS_FULL, f"the sweep cannot judge a {picture['kind']}"
    return not _IS_FULL[picture["kind"]](picture)


def _chart_is_full(chart):
    if strips := [trace["z"] for trace in chart["traces"] if trace["type"] == "heatmap"]:
        return all(rows[0][0] is not None for rows in strips)
    places = (zip(trace["x"], trace["y"], strict=True) for trace in chart["traces"])
    return any(None not in place for trace in places for place in trace)


def column(sent):
    """The numbers that the canvas reads from a list, or from bytes."""
    if isinstance(sent, list):
        return np.array(sent, float)
    return sent["low"] + sent["step"] * np.frombuffer(b64decode(sent["bytes"]), "<u2").astype(float)


def _canvas_is_full(scene):
    x, y, radius, style = (column(scene["points"][name]) for name in ("x", "y", "radius", "style"))
    reach = 1 if scene["space"] == "disk" else np.inf
    is_drawn = (np.hypot(x, y) < reach) & (radius > 0) & (style < len(scene["styles"]))
    return len(x) > 0 and is_drawn.all()


def _model_is_full(model):
    states, planes = (np.array(model["frame"][part], float) for part in ("states", "planes"))
    counts = len(model["scene"]["histories"]), len(model["scene"]["events"])
    is_finite = np.isfinite(states).all() and np.isfinite(planes).all()
    return all(counts) and counts == (len(states), len(planes)) and is_finite


def _stage_is_full(stage):
    rows = sum(len(cast["ids"]) for cast in stage["casts"])
    for cast in stage["casts"]:
        for pane, places in zip(stage["panes"], cast["places"], strict=True):
            x, y = map(column, places)
            reach = 1 if pane["space"] == "disk" else np.inf
            if len(x) != sum(cast["counts"]) or not (np.hypot(x, y) < reach).all():
                return False
    return 0 < rows == len(stage["style"]) and max(stage["style"]) < len(stage["styles"])


def _chances_are_full(chances):
    shares = np.array([row["shares"] for row in chances["rows"]], float)
    return shares.size > 0 and shares.shape[1] == len(chances["series"]) and shares.max() > 0


def _formula_is_full(formula):
    points = np.array([*formula["stops"], formula["result"], formula["answer"]], float)
    return len(formula["texts"]) == len(formula["stops"]) > 1 and np.isfinite(points).all()


def _order_is_full(order):
    drawn = order.get("arrows") or order.get("states", {}).get("paths")
    return bool(drawn) and len(order["orders"]) > 1 and np.isfinite(np.array(drawn, float)).all()


def _race_is_full(lesson):
    lanes = lesson["results"].get("lanes", [])
    return lanes and all(_model_is_full(lane | {"frame": lane["frames"][-1]}) for lane in lanes)


_IS_FULL = {
    "analogy/formula": _formula_is_full,
    "analogy/puzzle": lambda puzzle: puzzle["route"] and puzzle["furthest"] > 0,
    "chances": _chances_are_full,
    "chart": _chart_is_full,
    "canvas/index": _canvas_is_full,
    "map": _canvas_is_full,
    "model": _model_is_full,
    "stage/index": _stage_is_full,
    "order": _order_is_full,
    # These draw from no data, and tests/browser looks at them.
    **{f"lessons/{name}": lambda _: True for name in LESSONS if not LESSONS[name].trains},
    "lessons/memory": lambda lesson: bool(lesson["results"]),
    "lessons/mobius": lambda lesson: _order_is_full(lesson["results"]),
    "lessons/learning": _race_is_full,
}
