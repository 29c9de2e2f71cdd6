"""What earlier releases stored, as it is stored today. Only a workspace's loaders call this."""

from pages.state.page_state import UndoStacks

_PAGES = {
    "DataQuestion": "data",
    "TrainQuestion": "train",
    "MapQuestion": "map",
    "CaseQuestion": "cases",
    "TrajectoryQuestion": "trajectories",
    "AnalogyQuestion": "analogies",
    "DriftQuestion": "drift",
    "FilesQuestion": "files",
    "LessonQuestion": "lessons",
    "ClaimQuestion": "claims",
}


def page_states(stored: UndoStacks) -> UndoStacks:
    return {
        subject: {_PAGES.get(name, name): stack for name, stack in pages.items()}
        for subject, pages in stored.items()
    }
