from pages.ui import brown_panel, graph_panel, import_panel, log_panel
from pages.ui.widgets import choice, title_row
from pages.ui.workspace import workspace

work = workspace()
with title_row("Data"):
    uploaded = work.data.log.chances is None
    sources = ["Life paths", "Your own log", "Brown Corpus"]
    source = choice("Source", sources, "data_source", sources[uploaded], labelled=False)

if source == "Life paths":
    graph_panel.show(work)
elif source == "Brown Corpus":
    brown_panel.show(work)
else:
    import_panel.show(work)
log_panel.show(work)
