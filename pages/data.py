from functools import partial

from pages.panels import brown, worlds
from pages.panels.data import graph, graph_editor, log, upload
from pages.state.page_state import DataState
from pages.state.records import BuiltIn, GraphPaths, LifePaths, World
from pages.ui.errors import error_boundary
from pages.ui.page import Page
from pages.ui.session import workspace
from pages.ui.widgets import choice, onward, title_row

WORLDS = ["Tree", "Shop", "Clinic"]
SOURCES = ["Life paths", *WORLDS, "Your own log", "Brown Corpus"]

work = workspace()
header = title_row("Data")
data = work.data
built_in = isinstance(data, BuiltIn) and not work.manifest.graph
page = Page(DataState, graph_editor.subject_of(work), {} if built_in else None)
with header:
    usual = "Life paths" if isinstance(data, LifePaths | GraphPaths) else "Your own log"
    if isinstance(data, World):
        usual = data.world.capitalize()
    source = choice("Source", SOURCES, page["source"], usual, labelled=False)

offered = None
with error_boundary():
    if source == "Life paths":
        graph.show(work, page)
    elif source in WORLDS:
        offered = worlds.show(work, page, source.lower())
    elif source == "Brown Corpus":
        brown.show(work)
    else:
        upload.show(work, header)
if offered:
    log.preview(work, page, offered)
    onward("Put this log in use", partial(worlds.use, work, offered))
else:
    log.show(work, page)
    onward("Train a model on the data in use, and watch it learn", "train")
