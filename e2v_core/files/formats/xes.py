"""XES, the XML format of process mining, as a table with a row an event."""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

import pandas as pd
from defusedxml import DefusedXmlException, ElementTree

from e2v_core import limits
from e2v_core.errors import InputError
from e2v_core.files.formats.grids import grid_of
from e2v_core.files.report import Report
from e2v_core.files.sources import Source

_CASE = "case:concept:name"
_EVENT = "concept:name"
_TIME = "time:timestamp"
_DECLARED = re.compile(rb"""(?i)<\?xml[^>]{,99}encoding\s*=\s*["'](?!utf-8)([\w.-]+)""")


def xes_grid(
    source: Source, encoding: str | None, report: Report
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The rows, and the case, event and time as the standard and the first classifier give them."""
    events = source.data.count(b"<event>")
    limits.require_at_most(events, limits.EVENTS, "events", "Split the file.")
    classifiers: list[list[str]] = []
    with source.reading("XES"):
        try:
            grid = grid_of(enumerate(_events(_elements(source, encoding, report), classifiers), 1))
        except DefusedXmlException as error:
            raise InputError(
                f"“{source.name}” defines XML entities, which are refused because they can "
                "expand without bound. Export it without them."
            ) from error
    if grid.empty:
        raise InputError(f"“{source.name}” holds no <trace> with an <event>. Check that it is XES.")
    usable = [keys for keys in [*classifiers, [_EVENT]] if keys and set(keys) <= set(grid.columns)]
    event = tuple(usable[0]) if usable else None
    return grid, {"case": _CASE, "event": event, "time": _TIME if _TIME in grid else ""}


def _elements(source: Source, encoding: str | None, report: Report) -> Iterator[Element]:
    """Each as it closes. The XML parser itself knows few encodings but Unicode's."""
    data, parser = source.data, None
    if not encoding and (declared := _DECLARED.match(data)):
        encoding = declared[1].decode()
    if encoding:
        data = source.text(encoding, report).encode()
        parser = ElementTree.XMLParser(target=TreeBuilder(), encoding="utf-8")
    return (element for _, element in ElementTree.iterparse(io.BytesIO(data), parser=parser))


def _events(elements: Iterator[Element], classifiers: list[list[str]]) -> Iterator[dict[str, str]]:
    """Each with its case's attributes. `classifiers` gains the keys of each that is met."""
    ids: set[str] = set()
    for element in elements:
        if _tag(element) == "classifier" and element.get("scope", "event") == "event":
            keys = re.findall(r"'([^']*)'|(\S+)", element.get("keys", ""))
            classifiers.append(list(map("".join, keys)))
        elif _tag(element) == "trace":
            case = {f"case:{key}": value for key, value in _attributes(element).items()}
            name = case.get(_CASE) or f"trace {len(ids) + 1}"
            case[_CASE] = f"{name} (trace {len(ids) + 1})" if name in ids else name
            ids.add(case[_CASE])
            yield from (case | _attributes(e) for e in element if _tag(e) == "event")
            element.clear()


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    """Its own only: nested metadata reuses the same keys."""
    own = (child.attrib for child in element)
    return {a["key"]: a["value"] for a in own if "key" in a and "value" in a}
