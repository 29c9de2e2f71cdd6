"""Getting the Brown Corpus, which is downloaded only on a click."""

import streamlit as st

from e2v_core.datasets import brown
from pages.state import datasets
from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.errors import error_boundary


def ready() -> bool:
    if brown.is_installed():
        return True
    text.note(f"This needs the Brown Corpus (3 MB), which NLTK can download. {brown.HOW_TO_GET}")
    if st.button("Download it now", icon=":material/download:", type="primary"):
        with error_boundary(), st.spinner("Downloading"):
            brown.download()
            st.rerun()
    return False


def show(work: Workspace) -> None:
    text.caption(
        "This is American English from 1961, gathered by W. N. Francis and H. Kučera. Each "
        "sentence is a case, and each frequent word is an event, coloured by its usual part of "
        "speech. Rarer words are dropped, so some words that stood apart become neighbours."
    )
    if ready() and st.button("Use the Brown Corpus", type="primary"):
        with st.spinner("Reading the corpus"):
            datasets.use_brown(work)
        st.rerun()
