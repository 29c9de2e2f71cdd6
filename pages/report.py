from functools import partial

import streamlit as st

from pages.figures import document
from pages.panels.files.downloads import file_stem
from pages.state import reports
from pages.state.records import Figure
from pages.ui import text
from pages.ui.downloads import download
from pages.ui.page import Binding
from pages.ui.session import action, workspace
from pages.ui.widgets import bound, confirmed, onward, row, title_row

work = workspace()
report = work.manifest.report


def typed(key: str, field: str, value: str, reword: partial[None]) -> dict:
    return bound(Binding(f"{key}-{field}", value, lambda new: reword(**{field: new})), value)


def as_html() -> str:
    return document.as_html(report, [reports.image_of(work, figure) for figure in report.figures])


def show(place: int, figure: Figure) -> None:
    reword = partial(reports.reword_figure, work, figure.id)
    left, right = st.container(border=True).columns([3, 2])
    with left:
        text.image(document.image_address(reports.image_of(work, figure)), figure.title)
    with right:
        title = typed(figure.id, "title", figure.title, reword)
        st.text_input(f"Title of figure {place + 1}", max_chars=reports.LONGEST_TITLE, **title)
        note = typed(figure.id, "note", figure.note, reword)
        st.text_area(f"Note on figure {place + 1}", height=170, **note)
        for origin in figure.origins:
            text.caption(f"Source: {origin.name}")
        with row():
            for label, to in ("Move up", place - 1), ("Move down", place + 1):
                move = action(reports.move, work, figure.id, to)
                at_end = not 0 <= to < len(report.figures)
                st.button(label, f"{figure.id}-{label}", on_click=move, disabled=at_end)
            warning = "This takes the figure out of the report, with its title and its note."
            confirmed("Remove", figure.id, warning, partial(work.delete, figure.id))


header = title_row("Report")
if not report.figures:
    text.note(
        "A report gathers the figures that you want to show to someone, in one file that opens in "
        "any browser. Yours is empty so far. Choose “Add to report” under any chart."
    )
    onward("Find a first figure on the map", "map")
    st.stop()

with header:
    name = f"{file_stem(report.title or document.UNTITLED)}.html"
    download("Download the report", name, as_html, type="primary")
shows_cases = any(figure.shows_cases for figure in report.figures)
text.note(document.disclosure(report), "warning" if shows_cases else "plain")
left, right = st.columns([2, 3])
reword = partial(reports.reword, work)
title = typed("report", "title", report.title, reword)
left.text_input("Title", placeholder=document.UNTITLED, max_chars=reports.LONGEST_TITLE, **title)
summary = typed("report", "summary", report.summary, reword)
right.text_area("Summary", placeholder="What should the reader take away?", height=68, **summary)
for place, figure in enumerate(report.figures):
    show(place, figure)
text.caption(
    "The file opens offline. After the figures, it lists the data, the groups, the settings and "
    "the Python lines behind each, as they were when you added it."
)
onward("Save the model itself, or export its vectors", "files")
