"""Navigation and the sidebar. Start with `e2v` or `streamlit run app.py`."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from pages.ui import downloads, internals, network, routes, server, sidebar, warm_up
from pages.ui.charts import script
from pages.ui.errors import error_boundary
from pages.ui.page import forget_page
from pages.ui.session import cite, drawing, redraw_after_restart, say_shown, workspace

# The operations are small: a second thread gains nothing, and that core can serve the page.
os.environ.setdefault("OMP_NUM_THREADS", "1")

PAGES = {
    "": [
        ("start", "Start", "home"),
        ("report", "Report", "description"),
        ("files", "Save and open", "save"),
    ],
    "Events": [
        ("data", "Data", "account_tree"),
        ("train", "Train", "model_training"),
        ("map", "Map", "scatter_plot"),
        ("disk", "Poincaré disk", "blur_circular"),
        ("cases", "Cases", "groups"),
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
    st.html(server.BROWSER / "pictures.css")
    st.html(server.BROWSER / "text.css")
    st.html(server.STATIC / "app.css")
    menu = {
        group: [
            st.Page(f"pages/{file}.py", title=title, icon=f":material/{icon}:")
            for file, title, icon in pages
        ]
        for group, pages in PAGES.items()
    }
    page = st.navigation(menu, expanded=True)
    forget_page()
    with error_boundary():
        show(page)


def show(page: st.Page) -> None:
    work = workspace()
    work.visit()
    drawing(work)
    say_shown({})
    cite()
    with st.sidebar:
        in_use = st.empty()
        sidebar.group(work)
        sidebar.keeping(work)
        redraw_after_restart()
        script("address", "address", {}, 1)
        if page.url_path not in warm_up.LIGHT_PAGES:
            script("preload", "preload", {}, 1)
    with in_use:
        sidebar.in_use(work)
    if page.url_path not in warm_up.LIGHT_PAGES:
        warm_up.finish()

    trouble = work.trouble
    with st.container(key="notices"):
        sidebar.notices(work, page.url_path)
    with error_boundary():
        page.run()
    downloads.tell_of_missed_clicks()
    if work.trouble != trouble:  # the page met a damaged file or a full disk
        st.rerun()
    with in_use:
        sidebar.in_use(work)


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    network.settle()
    internals.keep_edits_whole()
    routes.announce()
    yield


app = st.App(main, lifespan=lifespan, routes=routes.ROUTES, middleware=routes.MIDDLEWARE)
