"""Runs: making their records, saving their snapshots and loading their models."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from math import isfinite
from typing import Any

from e2v_core.events.baselines import MARKOV
from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.files.exports import python_call
from e2v_core.files.model_file import load, unpacked
from e2v_core.files.sources import Source
from pages.state import datasets, estimates, migrations, texts
from pages.state.jobs import Job, Results
from pages.state.records import (
    Dataset,
    DriftFile,
    Fixed,
    ModelOnly,
    Origin,
    Run,
    RunState,
    Snapshot,
    free_name,
    stable_id,
)
from pages.state.replays import Replay, finished_replay, monitored_training
from pages.state.workspace import Repair, Workspace


@dataclass(frozen=True, eq=False)
class Trained:
    """A model that is ready for questions."""

    work: Workspace
    data: Dataset
    name: str
    id: str
    model: EventModel
    finished: bool

    @property
    def subject(self) -> str:
        """By its kind, since a run's own name may hold anything."""
        kind = usual_name(self.model.config) + ", unfinished" * (not self.finished)
        return Origin(self.data.name, kind).name

    @property
    def has_log(self) -> bool:
        return not isinstance(self.data, ModelOnly)

    @property
    def log(self) -> EventLog:
        """An InputError, for a model without its data."""
        return datasets.log_of(self.work, self.data)

    @property
    def results(self) -> Results:
        return self.data_results.under(self.id)

    @property
    def data_results(self) -> Results:
        return self.work.results(self.data.id)


def config_of(run: Run) -> EventConfig:
    return EventConfig(**run.settings)


def usual_name(config: EventConfig) -> str:
    return f"{config.geometry.capitalize()}, {config.memory}"


def departures(config: EventConfig, data: Dataset, log: EventLog) -> dict[str, Any]:
    """The settings that are not the defaults for this geometry, memory and data."""
    usual = datasets.usual_config(data, geometry=config.geometry, memory=config.memory).for_log(log)
    return {name: value for name, value in vars(config).items() if value != getattr(usual, name)}


def add(work: Workspace, config: EventConfig) -> Run:
    """A run on the data in use. It is not started, and is in use only if there is no other."""
    data = work.data
    log = datasets.log_of(work, data)
    config = config.for_log(log)
    with work.changing() as now:
        changed = departures(config, data, log)
        name = free_name(_name(config, changed, data, now.runs), {run.name for run in now.runs})
        run = Run(secrets.token_hex(10), name, data.id, vars(config), changed)
        work.commit(runs=(*now.runs, run), preferred=(*now.preferred, run.id))
    return run


def _name(
    config: EventConfig, changed: dict[str, Any], data: Dataset, others: Collection[Run]
) -> str:
    """By all that can set it apart: its settings, and its data if a namesake has other data."""
    name = ", ".join([usual_name(config), *spelled(changed)])
    elsewhere = any(run.name == name and run.data != data.id for run in others)
    return f"{name}, on {data.name}" if elsewhere else name


def spelled(settings: Mapping[str, Any]) -> list[str]:
    values = {k: f"{v:g}" if isinstance(v, float) else v for k, v in settings.items()}
    return [f"{name.replace('_', ' ')} {value}" for name, value in values.items()]


def rename(work: Workspace, run: Run, name: str) -> None:
    taken = {other.name for other in work.manifest.runs if other.id != run.id}
    work.update_run(run.id, name=free_name(name.strip() or run.name, taken))


def training_job(work: Workspace, data: Dataset, config: EventConfig) -> Job:
    """One job for all who train these settings on this data."""
    log = datasets.log_of(work, data)
    return work.results(data.id).job(("training", config), lambda: monitored_training(log, config))


def long_wait(work: Workspace, data: Dataset, config: EventConfig) -> float | None:
    """The seconds that these settings would take, if they are too many to begin unasked."""
    log = datasets.log_of(work, data)
    config = config.for_log(log)
    return None if training_job(work, data, config).done else estimates.long_run(log, config)


def snapshot_of(
    work: Workspace, data_id: str, model: EventModel, replay: Replay, state: RunState
) -> tuple[Snapshot, dict[str, bytes]]:
    """The record of a model at its replay's last frame, and the files to commit with it."""
    content = model.to_bytes()
    last = replay.frames[-1]
    scores = {name: last.measures.get(name) for name in ("loss", "accuracy")}
    scores |= {"seconds": last.seconds, "baseline": replay.baselines.get(MARKOV)}
    saved = Snapshot(
        model=stable_id(content),
        state=state,
        frame=len(replay.frames) - 1,
        epoch=last.epoch,
        diverged=bool(model.warning),
        scores={name: v for name, v in scores.items() if v is not None and isfinite(v)},
    )
    if state != "interrupted":  # such snapshots follow one another, and few are ever looked at
        results = work.results(data_id).under(saved.model)
        results.put("model", model)
        results.put("replay", replay)
    return saved, {saved.model_file: content, saved.replay_file: replay.to_bytes()}


def trained(work: Workspace, run: Run) -> Trained:
    data = work.dataset(run.data)
    saved = run.saved
    assert data and saved

    def stored() -> EventModel:
        model = work.read(saved.model_file, lambda content: load(Source(run.name, content)))
        assert isinstance(model, EventModel)
        return migrations.event_model(model, saved)

    model = work.results(data.id).under(saved.model).get("model", stored)
    return Trained(work, data, run.name, saved.model, model, run.finished)


def unrecorded(work: Workspace, data: Dataset, job: Job) -> Trained:
    """The model of a finished training job that is no run of this visitor's, such as a link's."""
    model = job.latest.value.recent[-1]
    model_id = work.results(data.id).get(("id", model.config), lambda: stable_id(model.to_bytes()))
    return Trained(work, data, usual_name(model.config), model_id, model, finished=True)


def replay_of(work: Workspace, run: Run) -> Replay:
    """A replay is only a picture, so one that is damaged gives way to its last frame."""
    saved = run.saved
    assert saved

    def last_frame() -> bytes:
        model = trained(work, run)
        return finished_replay(model.model, model.log if model.has_log else None).to_bytes()

    def parsed(content: bytes) -> Replay:
        return unpacked(Source(run.name, content), Replay.from_parts)

    def stored() -> Replay:
        repair = Repair(last_frame, "Its model is unharmed, and its last picture is drawn again.")
        return work.read(saved.replay_file, parsed, repair)

    return work.results(run.data).under(saved.model).get("replay", stored)


def open_file(work: Workspace, source: Source) -> bool:
    """Use a saved model. Gives whether it is an event model, and not one of word drift."""
    model = load(source)
    file_id = datasets.own_id(work, source.name, source.data)
    origin = python_call("load", source.name) + ".data"
    if not isinstance(model, EventModel):
        taken = {other.name for other in work.manifest.texts if other.id != file_id}
        opened = DriftFile(file_id, free_name(source.name, taken), origin)
        texts.use(work, opened, {opened.file: source.data})
        return False

    log = model.data
    name = datasets.name_for(work, file_id, source.name)
    data = ModelOnly(file_id, name) if log is None else Fixed(file_id, name, origin)
    replay = finished_replay(model, log)
    state: RunState = "finished" if model.unfinished_at is None else "paused"
    saved, files = snapshot_of(work, data.id, replace(model, data=None), replay, state)
    if log is not None:
        files |= datasets.log_file(work, data, log)
    with work.changing() as now:
        run_id = stable_id(file_id, "run")
        others = [run for run in now.runs if run.id != run_id]
        name = free_name(source.name.removesuffix(".e2v"), {run.name for run in others})
        changed = {} if log is None else departures(model.config, data, log)
        run = Run(run_id, name, data.id, vars(model.config), changed, saved)
        preferred = tuple(dict.fromkeys([run_id, *now.preferred]))
        work.use(data, files, runs=(*others, run), preferred=preferred)
    return True
