"""XES, the XML format of process mining, as a table with a row an event."""

import io
import re
from typing import Any
from xml.etree.ElementTree import Element

import pandas as pd
from defusedxml import DefusedXmlException, ElementTree

from e2v_core import limits
from e2v_core.errors import InputError
from e2v_core.files.sources import Source

_CASE = "case:concept:name"
_EVENT = "concept:name"
_TIME = "time:timestamp"


def xes_grid(source: Source) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The rows, and the case, event and time as the standard and the first classifier give them."""
    classifiers: list[list[str]] = []
    rows: list[dict[str, str]] = []
    ids: set[str] = set()
    with source.reading("XES"):
        try:
            for _event, element in ElementTree.iterparse(io.BytesIO(source.data)):
                if _tag(element) == "classifier" and element.get("scope", "event") == "event":
                    keys = re.findall(r"'([^']*)'|(\S+)", element.get("keys", ""))
                    classifiers.append(list(map("".join, keys)))
                elif _tag(element) == "trace":
                    case = {f"case:{key}": value for key, value in _attributes(element).items()}
                    name = case.get(_CASE) or f"trace {len(ids) + 1}"
                    case[_CASE] = f"{name} (trace {len(ids) + 1})" if name in ids else name
                    ids.add(case[_CASE])
                    rows += [case | _attributes(e) for e in element if _tag(e) == "event"]
                    limits.require_at_most(len(rows), limits.EVENTS, "events or more", "Split it.")
                    element.clear()
        except DefusedXmlException as error:
            raise InputError(
                f"“{source.name}” defines XML entities, which are refused because they can "
                "expand without bound. Export it without them."
            ) from error
    if not rows:
        raise InputError(f"“{source.name}” holds no <trace> with an <event>. Check that it is XES.")
    grid = pd.DataFrame(rows, range(1, len(rows) + 1), dtype=str)
    usable = [keys for keys in [*classifiers, [_EVENT]] if keys and set(keys) <= set(grid.columns)]
    event = tuple(usable[0]) if usable else None
    return grid, {"case": _CASE, "event": event, "time": _TIME if _TIME in grid else ""}


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    """Its own only: nested metadata reuses the same keys."""
    own = (child.attrib for child in element)
    return {a["key"]: a["value"] for a in own if "key" in a and "value" in a}
