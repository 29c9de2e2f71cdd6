"""Visiting every view of a page, by trying the controls that it shows. No page is named here."""

from dataclasses import dataclass

from streamlit.proto.WidgetStates_pb2 import WidgetState

# These change what is in use, which would end the visit to one dataset.
LEFT_ALONE = {
    "Texts",
    "Vectors",
    "Earlier data",
    "Encoding",
    "Text",
    "Date or year",
    "Left",
    "Right",
}
_LISTS_OF_VIEWS = {"Claim"}
_SHORT_LIST = 8  # of any other longer one, the first, middle and last entries are tried


@dataclass(frozen=True)
class Move:
    kind: str
    label: str
    option: object


def walk(tab, page, address, skipped, in_every_view):
    """Yields after each move, with the moves so far.

    The first row of buttons or tabs holds the page's views. Every other control is tried in each
    view that shows it, or without `in_every_view` in the first.
    """
    _arrive(tab, page, address)
    yield []
    offered = [move for move in _moves(tab) if move.kind in ("button_group", "tab_container")]
    views = [move for move in offered if move.label == offered[0].label]
    tried = set(views)
    for view in views:
        _make(_arrive(tab, page, address), view)
        yield [view]
        yield from _try_all(tab, [view], set(views) if in_every_view else tried, skipped)
    if not views:
        yield from _try_all(tab, [], set(), skipped)


def _arrive(tab, page, address):
    for box in tab.go(page, address).app.get("popover"):
        if box.proto.popover.label == "Settings":
            tab.unfold("Settings")
    return tab


def _try_all(tab, made, tried, skipped):
    tried |= set(_current(tab))
    first_seen = {}
    while moves := [m for m in _moves(tab) if m not in tried and not skipped(made, m)]:
        for move in moves:
            first_seen.setdefault(move.label, len(made))
        # A control that the last move brought up may go again with the next.
        move = max(moves, key=lambda move: first_seen[move.label])
        back = next(other for other in _current(tab) if other.label == move.label)
        errors = tab.errors
        tried.add(move)
        made.append(move)
        _make(tab, move)
        yield made
        if set(tab.errors) - set(errors):
            assert back.label in {move.label for move in _moves(tab)}, "an error took its control"
            if back.option is not None:
                _make(tab, back)


def _controls(tab):
    """Each control's kind, label, id, options, and the option that it shows."""
    for node in tab.app.main:
        if node.type == "tab_container":
            options = [child.label for child in node.children.values()]
            yield node.type, "Tabs", node.proto.tab_container.id, options, None
        elif node.type == "toggle":
            yield node.type, node.label, node.id, [False, True], node.value
        elif node.type == "button_group":
            yield node.type, node.label, node.id, node.options, node.formatted_values[0]
        elif node.type == "selectbox" and node.label not in LEFT_ALONE:
            shown = None if node.index is None else node.options[node.index]
            yield node.type, node.label, node.id, node.options, shown


def _moves(tab):
    for kind, label, _, options, _ in _controls(tab):
        if len(options) > _SHORT_LIST and label not in _LISTS_OF_VIEWS:
            options = [options[0], options[len(options) // 2], options[-1]]
        yield from (Move(kind, label, option) for option in options)


def _current(tab):
    return [Move(kind, label, shown) for kind, label, _, _, shown in _controls(tab)]


def _make(tab, move):
    """As a browser would: by the option's text, which is all that the page shows of it."""
    alike = [control for control in _controls(tab) if control[:2] == (move.kind, move.label)]
    widget = next(id for _, _, id, options, _ in alike if move.option in options)
    state = WidgetState(id=widget)
    if move.kind == "button_group":
        state.string_array_value.data.append(move.option)
    elif move.kind == "toggle":
        state.bool_value = move.option
    else:
        state.string_value = move.option
    tab.send(state)
