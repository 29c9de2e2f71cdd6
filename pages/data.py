from pages.panels import brown
from pages.panels.data import graph, graph_editor, log, reading
from pages.state.questions import DataQuestion
from pages.state.records import GraphPaths, LifePaths
from pages.ui.asking import Asking
from pages.ui.errors import contained
from pages.ui.session import workspace
from pages.ui.widgets import choice, title_row

SOURCES = ["Life paths", "Your own log", "Brown Corpus"]

work = workspace()
header = title_row("Data")
data = work.data
built_in = isinstance(data, LifePaths) and not work.manifest.graph
ask = Asking(DataQuestion, graph_editor.subject_of(work), {} if built_in else None)
with header:
    usual = SOURCES[0] if isinstance(data, LifePaths | GraphPaths) else SOURCES[1]
    source = choice("Source", SOURCES, ask["source"], usual, labelled=False)

with contained():
    if source == "Life paths":
        graph.show(work, ask)
    elif source == "Brown Corpus":
        brown.show(work)
    else:
        reading.show(work, header)
log.show(work, ask)
