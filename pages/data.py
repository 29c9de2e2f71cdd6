from e2v_core.datasets.clinic import ABOUT as ABOUT_CLINIC
from pages.panels import brown, clinic
from pages.panels.data import graph, graph_editor, log, reading
from pages.state.questions import DataQuestion
from pages.state.records import BuiltIn, GraphPaths, LifePaths, World
from pages.ui.asking import Asking
from pages.ui.errors import contained
from pages.ui.session import workspace
from pages.ui.widgets import choice, title_row

SOURCES = ["Life paths", "Clinic", "Your own log", "Brown Corpus"]
HOMES: dict[type, str] = {LifePaths: "Life paths", GraphPaths: "Life paths", World: "Clinic"}

work = workspace()
header = title_row("Data")
data = work.data
built_in = isinstance(data, BuiltIn) and not work.manifest.graph
ask = Asking(DataQuestion, graph_editor.subject_of(work), {} if built_in else None)
with header:
    usual = HOMES.get(type(data), "Your own log")
    source = choice("Source", SOURCES, ask["source"], usual, labelled=False)

with contained():
    if source == "Life paths":
        graph.show(work, ask)
    elif source == "Clinic":
        clinic.offer(work, ABOUT_CLINIC)
    elif source == "Brown Corpus":
        brown.show(work)
    else:
        reading.show(work, header)
log.show(work, ask)
