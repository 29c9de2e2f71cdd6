from functools import partial

from pages.panels import brown, worlds
from pages.panels.data import graph, graph_editor, log, upload
from pages.state import datasets
from pages.state.page_state import DataState
from pages.state.records import BuiltIn, GraphPaths, LifePaths, World
from pages.ui.errors import error_boundary
from pages.ui.page import Page
from pages.ui.session import workspace
from pages.ui.widgets import choice, onward, title_row

WORLDS = {"tree": "Tree", "shop": "Shop", "clinic": "Clinic"}
SOURCES = {
    "life-paths": "Life paths",
    **WORLDS,
    "your-own-log": "Your own log",
    "brown-corpus": "Brown Corpus",
}

work = workspace()
header = title_row("Data")
data = work.data
built_in = isinstance(data, BuiltIn) and not work.manifest.graph
page = Page(DataState, graph_editor.subject_of(work), {} if built_in else None)
with header:
    data = datasets.unedited(data)
    usual = "life-paths" if isinstance(data, LifePaths | GraphPaths) else "your-own-log"
    if isinstance(data, World):
        usual = data.world
    source = choice("Source", SOURCES, page["source"], usual, labelled=False)

offered = None
with error_boundary():
    if source == "life-paths":
        graph.show(work, page)
    elif source in WORLDS:
        offered = worlds.show(work, page, source)
    elif source == "brown-corpus":
        brown.show(work)
    else:
        upload.show(work, header)
if offered:
    log.preview(work, page, offered)
    onward("Put this log in use", partial(worlds.use, work, offered))
else:
    log.show(work, page)
    onward("Train a model on the data in use, and watch it learn", "train")
