from collections.abc import Callable

import streamlit as st

from e2v_core.resources import ENGLISH_MEGABYTES
from pages.state.page_state import TrainState, UndoStack
from pages.state.records import CLINIC, DEFAULT_DATA, TREE
from pages.ui import text
from pages.ui.server import STATIC
from pages.ui.session import workspace
from pages.ui.widgets import onward

work = workspace()


def play_lives() -> None:
    work.use(DEFAULT_DATA)
    st.switch_page("pages/trajectories.py", query_params={"view": "stage"})


def race() -> None:
    work.use(TREE)
    work.keep_undo_stack(TREE.id, TrainState, UndoStack())  # whatever the controls were left at
    st.session_state.start_training = True
    st.switch_page("pages/train.py")


def see_types() -> None:
    work.use(CLINIC)
    st.switch_page("pages/cases.py", query_params={"view": "types"})


def ask_analogy() -> None:
    work.commit(space="english")
    st.session_state.fetch_english = True
    st.switch_page("pages/analogies.py", query_params={"formula": "king - man + woman"})


def follow_word() -> None:
    work.commit(text_source="addresses")
    st.switch_page("pages/drift.py", query_params={"view": "story", "word": "energy"})


def bring_log() -> None:
    st.switch_page("pages/data.py", query_params={"source": "your-own-log"})


def bring_texts() -> None:
    work.commit(text_source="own")
    st.switch_page("pages/drift.py")


def card(name: str, label: str, detail: str, go: Callable[[], None], icon: str = "") -> None:
    """The whole card is its button. Without an icon, it has a picture."""
    with st.container(border=True, key=f"card-{name}", gap="xsmall"):
        if not icon:
            text.image(f"e2v/start/{name}.svg", "")
        if st.button(label, type="tertiary", icon=f":material/{icon}:" if icon else None):
            go()
        text.caption(detail)


st.html(STATIC / "start.css")
st.title("Event2Vec Explorer")
with st.container(key="opening"):
    st.write(
        "See sequences, such as a patient's visits or the words of a speech, as paths and curves, "
        "and learn which patterns are real and which could be chance. Take what you find home as a "
        "live page or a report."
    )
with st.container(key="questions"):
    card(
        "paths",
        "What does a life look like as a path?",
        "Play 2,000 simulated lives, then shuffle one and bend its space.",
        play_lives,
    )
    card(
        "tree",
        "Why does a tree want curved space?",
        "Watch a flat model and a curved one race to learn the same tree.",
        race,
    )
    card(
        "analogy",
        "What is king − man + woman?",
        f"Do sums with words. The first time, this downloads {ENGLISH_MEGABYTES} MB of vectors.",
        ask_analogy,
    )
    card(
        "drift",
        "How did “energy” change its meaning?",
        "Follow a word through two centuries of American presidents' speeches.",
        follow_word,
    )
with st.container(key="own-data"):
    card(
        "cases",
        "What kinds of patient are there?",
        "Sort the visits to a simulated clinic into types, as you could your own.",
        see_types,
        "groups",
    )
    card(
        "log",
        "Bring your own log",
        "Use any table of events: patients, tickets, clicks or life courses.",
        bring_log,
        "upload",
    )
    card(
        "texts",
        "Bring your own texts",
        "Use a table of texts with dates, or a zip of files named by year.",
        bring_texts,
        "upload",
    )
onward("Learn how it works, in seven short lessons", "lessons", lesson="sum")
