from functools import partial

import streamlit as st

from e2v_core.files.sources import Source
from pages.panels.files import downloads, other_work, saved_work
from pages.state import runs
from pages.state.page_state import FilesState
from pages.ui import uploads
from pages.ui.page import Page
from pages.ui.session import workspace
from pages.ui.widgets import onward, tabs

work = workspace()


def open_model(source: Source) -> None:
    is_of_events = runs.open_file(work, source)
    st.switch_page("pages/map.py" if is_of_events else "pages/drift.py")


st.title("Save and open")
page = Page(FilesState, "files", None)
uploads.uploader("Open a saved model (.e2v)", "model", open_model)
panels = {
    "event-model": ("Event model", partial(downloads.event_model, work, page)),
    "word-drift-model": ("Word drift model", partial(downloads.drift_model, work, page)),
    "your-saved-work": ("Your saved work", partial(saved_work.show, work)),
}
tabs(page["panel"], panels)
other_work.show()
onward("Hand over your figures as a report", "report")
