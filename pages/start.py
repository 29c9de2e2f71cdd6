import streamlit as st

from pages.figures.opening import life_scene
from pages.state.records import DEFAULT_DATA, TREE
from pages.ui import text
from pages.ui.charts import picture
from pages.ui.session import workspace

st.title("Event2Vec Explorer")
st.write(
    "See the geometry of sequences: each event becomes an arrow, and a history is their sum. "
    "Train a model while you watch, explore it, and learn how much of what it shows is real."
)
with st.container(horizontal=True):
    if st.button("Train on life paths", type="primary", icon=":material/play_arrow:"):
        workspace().use(DEFAULT_DATA)
        st.session_state.start_training = True
        st.switch_page("pages/train.py")
    if st.button("Race on a tree", icon=":material/account_tree:"):
        workspace().use(TREE)
        st.session_state.start_training = True
        st.switch_page("pages/train.py")
    if st.button("Bring your own log", icon=":material/upload:"):
        st.switch_page("pages/data.py", query_params={"source": "Your own log"})
    if st.button("Take the seven lessons", icon=":material/school:"):
        st.switch_page("pages/lessons.py", query_params={"lesson": "sum"})

picture("lives", "lives", life_scene(), 450)
text.caption("Each moving dot is a simulated life, taking its next step on the life-path graph.")
