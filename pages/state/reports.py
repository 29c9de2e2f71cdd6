"""The visitor's report: the figures, tables, numbers and passages that they chose, as they were."""

from typing import Any

import msgspec
from msgspec.structs import replace

from e2v_core.errors import InputError
from pages.state.bodies import Body, Written
from pages.state.policy import MB
from pages.state.records import Item, stable_id
from pages.state.workspace import Repair, Workspace

MOST_ITEMS = 50
LARGEST_ITEM = 10 * MB
LONGEST_TITLE = 200
LONGEST_NOTE = 4_000
_LOST = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="600" height="60"><text x="16" y="36" '
    b'font-family="sans-serif" fill="#8a919c">What stood here was damaged.</text></svg>'
)


def encoded(body: Body) -> bytes:
    return body if isinstance(body, bytes) else msgspec.json.encode(body)


def add(work: Workspace, body: Body, title: str, note: str = "", **more: Any) -> tuple[int, bool]:
    """Gives the item's number, and whether it is new. `more` has other fields of `Item`.

    An item that is added again keeps its place, and whatever words it has been given since.
    """
    content = encoded(body)
    kind = "figure" if isinstance(body, bytes) else body.kind
    if len(content) > LARGEST_ITEM:
        raise InputError(
            f"This takes {len(content) / MB:.0f} MB, and an item of a report may take "
            f"{LARGEST_ITEM // MB}. Show less of it, or download it by itself."
        )
    body_id = _id_of(work, content)
    item = Item(body_id, title[:LONGEST_TITLE], note[:LONGEST_NOTE], kind=kind, **more)
    item = replace(item, id=stable_id(item), body=body_id)
    with work.changing() as now:
        items = {other.id: other for other in now.report.items}
        is_new = items.setdefault(item.id, item) is item
        if len(items) > MOST_ITEMS:
            raise InputError(f"A report holds {MOST_ITEMS} items. Remove one on Report first.")
        work.commit({item.file: content}, report=replace(now.report, items=tuple(items.values())))
    work.results(item.body).put("body", content)
    return list(items).index(item.id) + 1, is_new


def body_of(work: Workspace, item: Item) -> Body:
    def checked(content: bytes) -> bytes:
        if content != _LOST and _id_of(work, content) != item.body:
            raise InputError("This file has changed since it was saved.")
        return content

    repair = Repair(lambda: _LOST, "Its title and note are kept. Add it again to have the rest.")
    content = work.results(item.body).get("body", lambda: work.read(item.file, checked, repair))
    if item.kind == "figure" or content == _LOST:
        return content
    written: Written = msgspec.json.decode(content, type=Written)
    return written


def reword(work: Workspace, **words: str) -> None:
    """The report's own `title` or `summary`."""
    with work.changing() as now:
        work.commit(report=replace(now.report, **words))


def reword_item(work: Workspace, item_id: str, **words: str) -> None:
    with work.changing() as now:
        items = (replace(i, **words) if i.id == item_id else i for i in now.report.items)
        work.commit(report=replace(now.report, items=tuple(items)))


def move(work: Workspace, item_id: str, place: int) -> None:
    with work.changing() as now:
        items = [item for item in now.report.items if item.id != item_id]
        items[place:place] = [item for item in now.report.items if item.id == item_id]
        work.commit(report=replace(now.report, items=tuple(items)))


def _id_of(work: Workspace, content: bytes) -> str:
    return stable_id(work.store.owner, content)
