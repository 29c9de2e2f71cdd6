import streamlit as st

from e2v_core.events import diagrams
from e2v_core.events.life_graph import life_graph
from e2v_core.figures.data import diagram
from e2v_core.figures.style import colours
from pages.ui import text
from pages.ui.charts import chart, remember
from pages.ui.workspace import workspace

st.title("Event2Vec Explorer")
st.write(
    "See the geometry of sequences: each event becomes an arrow, and a history is their sum. "
    "Train a model while you watch, on these simulated lives or on your own event log."
)
with st.container(horizontal=True):
    if st.button("Train on life paths", type="primary", icon=":material/play_arrow:"):
        from pages.ui.datasets import Recipe, generated

        workspace().use_data(generated(Recipe()))
        st.session_state.start_training = True
        st.switch_page("pages/train.py")
    if st.button("Bring your own log", icon=":material/upload:"):
        st.session_state.data_source = "Your own log"
        st.switch_page("pages/data.py")

graph = life_graph()
focus = st.session_state.get("graph_focus")
shown = diagram(diagrams.whole_graph(graph), colours(graph.stages.values()), focus)
chart(shown, "life-graph", 490, on_click=remember("graph_focus"))
text.caption("A simulated life is a walk along these arrows. Click an event to see where it leads.")
