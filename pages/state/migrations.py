"""What earlier releases stored, as it is stored today. Only loaders call this."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from msgspec import structs

from pages.state.page_state import UndoStack, UndoStacks
from pages.state.records import Manifest, Snapshot

if TYPE_CHECKING:
    from e2v_core.events.model import EventModel

# These held the captions of buttons, which begin with a capital where keys never do.
_CAPTIONED = {
    *("view", "source", "panel", "colour", "compare", "draw", "figure"),
    *("findings", "split", "change", "listed", "setting"),
}


def manifest(stored: Manifest) -> Manifest:
    """Before there were `candidates`, the softmax was full. A figure's id once named its file."""
    runs = (structs.replace(run, settings={"candidates": 0} | run.settings) for run in stored.runs)
    items = (structs.replace(item, body=item.body or item.id) for item in stored.report.items)
    report = structs.replace(stored.report, items=tuple(items))
    return structs.replace(stored, runs=tuple(runs), report=report)


def event_model(stored: "EventModel", saved: Snapshot) -> "EventModel":
    """The run's record may be alone in saying that its model is unfinished."""
    is_early = saved.epoch < (stored.config.epochs or 0) and not saved.diverged
    return replace(stored, unfinished_at=saved.epoch) if is_early else stored


def page_states(stored: UndoStacks) -> UndoStacks:
    return {
        subject: {name.replace("Question", "State"): _keyed(stack) for name, stack in own.items()}
        for subject, own in stored.items()
    }


def page_fields(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Of a page's state, or of a link."""
    fields = {name: _key(value) if name in _CAPTIONED else value for name, value in stored.items()}
    if kept := fields.pop("kept", None):  # What if had a changed history of its own
        return {k: v for k, v in fields.items() if k not in ("step", "case")} | {"history": kept}
    return fields


def _keyed(stored: UndoStack) -> UndoStack:
    past = tuple(map(page_fields, stored.past))
    future = tuple(map(page_fields, stored.future))
    return UndoStack(page_fields(stored.present), past, future)


def _key(caption: object) -> object:
    """“What next?” is what-next, and “Case: Age” is case:Age."""
    if not (isinstance(caption, str) and caption[:1].isupper()):
        return caption
    if caption.startswith("Case: "):
        return caption.replace("Case: ", "case:", 1)
    return "-".join(re.findall("[a-z]+", caption.lower().replace("'", "")))
