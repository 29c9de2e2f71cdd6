"""What can be done with a dataset, wherever one is named."""

from e2v_core.files.graphs import graph_csv
from pages.state import datasets
from pages.state.records import DEFAULT_DATA, Dataset, GraphPaths
from pages.state.workspace import Workspace
from pages.ui.downloads import download
from pages.ui.widgets import confirmed


def graph_download(work: Workspace, data: Dataset) -> None:
    if isinstance(base := datasets.unedited(data), GraphPaths):
        download(
            "Its graph",
            datasets.graph_download_name(base),
            lambda: graph_csv(datasets.graph_of(work, base.graph)),
            key=data.id,
        )


def delete(work: Workspace, data: Dataset) -> None:
    count = len(work.runs_on(data))
    if data == DEFAULT_DATA and not work.has_trained(data) and len(work.manifest.datasets) == 1:
        return  # it would come straight back
    runs = {0: "", 1: " and its run"}.get(count, f" and its {count} runs")
    runs += ", with its groups and names of types," * (data.id in work.manifest.cases)
    warning = f"This deletes “{data.name}”{runs} from the app. Your own files are not touched."
    if any(found.data == data.id for found in work.manifest.compared):
        warning += " What Compare found on it is deleted too."
    if work.manifest.report.items:
        warning += " What you added to the report stays there."
    confirmed("Delete", data.id, warning, lambda: work.delete(data.id))
