"""Putting a saved model into a workspace."""

import numpy as np
import pandas as pd

from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.files.exports import python_call
from e2v_core.files.model_file import load
from e2v_core.files.sources import Source
from pages.state.replays import finished_report
from pages.ui.datasets import Dataset
from pages.ui.jobs import Job
from pages.ui.runs import Run
from pages.ui.texts import Texts
from pages.ui.workspace import Workspace


def open_model(work: Workspace, source: Source) -> str:
    """Gives the page on which to look at it."""
    model, origin = load(source), python_call("load", source.name) + ".data"
    if not isinstance(model, EventModel):
        work.texts = Texts(source.name, model.data, origin, model=model)
        work.drift = work.texts, model
        return "pages/drift.py"
    nothing = np.empty(0, np.int64)
    no_cases = EventLog(
        model.names, nothing, np.zeros(1, np.int64), pd.DataFrame(), stages=model.stages
    )
    data = Dataset(source.name, model.data or no_cases, origin)
    job = Job(finished_report(model, data.log))
    run = Run(work.free_name(source.name.removesuffix(".e2v")), data, model.config, job)
    work.runs.append(run)
    run.skip_to_end()
    work.choose(run)
    return "pages/map.py"
