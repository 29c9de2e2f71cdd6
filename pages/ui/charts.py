"""Charts and other pictures that are drawn by our own scripts in the browser."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import streamlit as st

from pages.figures import tables
from pages.figures.captions import FigureText
from pages.figures.legible import RIGHT_TO_LEFT, readable
from pages.ui import reporting, text
from pages.ui.session import action

if TYPE_CHECKING:
    import pandas as pd

    from pages.figures.style import Chart

Handler = Callable[[Any], object]

_LOADER = """
export default function (component) {
  const script = new URL(`e2v/${component.data.script}.js`, document.baseURI)
  const host = component.parentElement
  const loaded = (window.e2vScripts ??= {})  // a second import would wait behind the page's renders
  if (loaded[script]) loaded[script].default(component)
  else import(script).then(module => (loaded[script] = module).default(component))
  return () => host.e2vDispose?.()
}
"""


def script(
    name: str, key: str, data: Mapping[str, Any], height: int, **handlers: Handler | None
) -> None:
    """Mount `static/<name>.js`. Each handler is called, before the page reruns, with a value."""

    def relay(event: str, handler: Handler) -> None:
        if (sent := st.session_state[key].get(event)) is not None:
            handler(sent["value"])

    listening = {event: handler for event, handler in handlers.items() if handler}
    callbacks: dict[str, Any] = {
        f"on_{event}_change": action(relay, event, handler) for event, handler in listening.items()
    }
    mount = st.components.v2.component("e2v_picture", js=_LOADER, isolate_styles=False)
    extras = {"script": name, "name": key, "height": height, "listening": list(listening)}
    mount(key=key, data={**data, **extras}, height=height, **callbacks)


def picture(
    kind: str,
    key: str,
    data: Mapping[str, Any],
    about: FigureText,
    height: int,
    grows: float = 1,
    **handlers: Handler | None,
) -> None:
    """Mount `browser/<kind>.js`. `height` suits a projector; `grows` is its share of more room."""
    adding = reporting.Adding(about)
    outcome = f"{key}-reported"

    def add_to_report(sent: Mapping[str, str]) -> None:
        st.session_state[outcome] = adding.add(sent["image"].encode(), sent["title"], sent["note"])

    framing = {"heading": readable(about.title), "note": readable(about.lead)}
    framed = {**data, **framing, "kind": kind, "showsCases": about.shows_cases, "grows": grows}
    framed["verdicts"] = [verdict.words for verdict in adding.verdicts]
    script("adapter", key, framed, height, report=add_to_report, **handlers)
    if about.under:
        text.reading(*about.under)
    if said := st.session_state.pop(outcome, None):
        st.toast(said)


def chart(
    shown: "Chart",
    key: str,
    about: FigureText,
    height: int = 440,
    grows: float = 1,
    *,
    view: object = None,
    glide: bool = False,
    on_click: Handler | None = None,
) -> None:
    """Unlike st.plotly_chart, this updates in place. Zoom lasts until `view` changes."""
    data = {
        "traces": shown.data,
        "layout": shown.layout | {"uirevision": str(view)},
        "labels": shown.labels,
        "csv": shown.csv,
        "glide": glide,
    }
    picture("chart", key, data, about, height, grows, click=on_click)


def table(rows: "pd.DataFrame", formats: Mapping[str, str] | None = None, **options: Any) -> Any:
    config = {
        column: st.column_config.NumberColumn(
            format=form, step=0.001 if form == "percent" else None
        )
        for column, form in (formats or {}).items()
    }
    config |= options.pop("column_config", {})
    # Streamlit cuts off the digits that it does not show.
    rows = rows.round({column: 3 for column, form in (formats or {}).items() if form == "percent"})
    for column, cells in rows.select_dtypes("str").items():
        if cells.str.contains(f"_|{RIGHT_TO_LEFT}").any():
            rows[column] = cells.map(readable, na_action="ignore")
    for column in rows:
        if readable(str(column)) != str(column):
            config[column] = {**config.get(column, {}), "label": readable(column)}
    return st.dataframe(rows, hide_index=True, column_config=config, placeholder="", **options)


def offer_table(
    rows: "pd.DataFrame",
    key: str,
    about: FigureText,
    formats: Mapping[str, str] | None = None,
    most: int = tables.MOST_ROWS,
) -> None:
    """The button that adds a table's first rows to the report."""
    noun = "table" if len(rows) <= most else f"first {most} rows"
    reporting.offer(noun, key, about, lambda: tables.written(rows, formats or {}, most))


def pickable_table(
    rows: "pd.DataFrame",
    key: str,
    on_pick: Handler,
    formats: Mapping[str, str] | None = None,
    **options: Any,
) -> None:
    """A click on any cell, or Enter on it, hands its row to `on_pick`."""
    state = st.session_state
    # A cell that stayed selected could not be clicked again, and only a new key surely clears it.
    picks = state.get(f"{key}-picks", 0)
    widget = f"{key}-{picks}"
    keys = f"{key}-table-keys"

    def pick(_: object = None) -> None:
        for row, _ in state[widget].selection.cells:
            on_pick(rows.iloc[row])

    def selected() -> None:
        if state[widget].selection.cells and not state[keys].get("browsing"):
            state[f"{key}-picks"] = picks + 1
            pick()

    options |= {"on_select": action(selected), "selection_mode": "single-cell"}
    table(rows, formats, key=widget, **options)
    script("table_keys", keys, {"table": widget}, 1, enter=pick)
