from functools import partial

import streamlit as st

from pages.figures import document
from pages.state import reports
from pages.state.records import Item
from pages.ui import text
from pages.ui.downloads import download, file_stem
from pages.ui.page import Binding
from pages.ui.session import action, workspace
from pages.ui.widgets import bound, confirmed, onward, row, title_row

work = workspace()
report = work.manifest.report


def typed(key: str, field: str, value: str, reword: partial[None]) -> dict:
    return bound(Binding(f"{key}-{field}", value, lambda new: reword(**{field: new})), value)


def as_html() -> str:
    return document.as_html(report, [reports.body_of(work, item) for item in report.items])


def show(place: int, item: Item) -> None:
    reword = partial(reports.reword_item, work, item.id)
    left, right = st.container(border=True).columns([3, 2])
    left.html(document.item_html(item, reports.body_of(work, item)))
    with right:
        title = typed(item.id, "title", item.title, reword)
        st.text_input(f"Title of item {place + 1}", max_chars=reports.LONGEST_TITLE, **title)
        note = typed(item.id, "note", item.note, reword)
        st.text_area(f"Note on item {place + 1}", height=120, **note)
        for origin in item.origins:
            text.caption(f"Source: {origin.name}")
        with row():
            for label, to in ("Move up", place - 1), ("Move down", place + 1):
                move = action(reports.move, work, item.id, to)
                at_end = not 0 <= to < len(report.items)
                st.button(label, f"{item.id}-{label}", on_click=move, disabled=at_end)
            warning = "This takes it out of the report, with its title and its note."
            confirmed("Remove", item.id, warning, partial(work.delete, item.id))


header = title_row("Report")
if not report.items:
    text.note(
        "A report gathers what you want to show to someone, in one file that opens in any browser. "
        "Yours is empty so far. Choose “Add to report” under any picture. Tables, headline numbers "
        "and passages have such a button too."
    )
    onward("Find a first figure on the map", "map")
    st.stop()

st.html(document.ITEM_STYLES)
with header:
    name = f"{file_stem(report.title or document.UNTITLED)}.html"
    download("Download the report", name, as_html, type="primary")
discloses = any(item.shows_cases or item.kind == "passages" for item in report.items)
text.note(document.disclosure(report), "warning" if discloses else "plain")
left, right = st.columns([2, 3])
reword = partial(reports.reword, work)
title = typed("report", "title", report.title, reword)
left.text_input("Title", placeholder=document.UNTITLED, max_chars=reports.LONGEST_TITLE, **title)
summary = typed("report", "summary", report.summary, reword)
right.text_area("Summary", placeholder="What should the reader take away?", height=68, **summary)
for place, item in enumerate(report.items):
    show(place, item)
text.caption(
    "The file opens offline, and prints. Folded away at its end are the groups, the settings and "
    "the Python lines behind each item, as they were when you added it."
)
onward("Save the model itself, or export its vectors", "files")
