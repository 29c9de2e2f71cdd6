"""Navigation and the sidebar. Start with `e2v` or `streamlit run app.py`."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

import streamlit as st

from e2v_core.errors import InputError
from pages.ui import housekeeping, server, text, warm_up
from pages.ui.charts import picture
from pages.ui.workspace import sweep_forever, workspace

# The operations are small: a second thread gains nothing, and that core can serve the page.
os.environ.setdefault("OMP_NUM_THREADS", "1")

PAGES = {
    "": [("start", "Start", "home"), ("files", "Save and open", "save")],
    "Events": [
        ("data", "Data", "account_tree"),
        ("train", "Train", "model_training"),
        ("map", "Map", "scatter_plot"),
        ("disk", "Poincaré disk", "blur_circular"),
        ("trajectories", "Trajectories", "route"),
        ("analogies", "Analogies", "calculate"),
    ],
    "Words": [("drift", "Word drift", "timeline")],
    "Learn": [("lessons", "Lessons", "school"), ("claims", "Claims", "fact_check")],
}


def main() -> None:
    st.set_page_config(
        "Event2Vec Explorer", str(server.STATIC / "icon.svg"), "wide", initial_sidebar_state=215
    )
    st.html(server.STATIC / "app.css")
    menu = {
        group: [
            st.Page(f"pages/{file}.py", title=title, icon=f":material/{icon}:")
            for file, title, icon in pages
        ]
        for group, pages in PAGES.items()
    }
    page = st.navigation(menu, expanded=True)
    in_use = st.sidebar.empty()
    st.sidebar.caption(f"Kept for {housekeeping.HOURS_KEPT:g} idle hours", help=housekeeping.POLICY)
    if page.url_path not in warm_up.LIGHT_PAGES:
        with st.sidebar:
            picture("preload", "preload", {}, 1)
        warm_up.finish()
    workspace().showing = {}
    _name_what_is_in_use(in_use)
    try:
        page.run()
    except InputError as error:
        text.error(str(error))
    _name_what_is_in_use(in_use)


def _name_what_is_in_use(place: st.delta_generator.DeltaGenerator) -> None:
    with place:
        text.facts(workspace().in_use())


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    Thread(target=sweep_forever, daemon=True).start()
    yield


app = st.App(main, lifespan=lifespan, routes=server.ROUTES, middleware=server.MIDDLEWARE)
