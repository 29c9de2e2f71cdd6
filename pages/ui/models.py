"""The model that a page shows: the one in use, or the one that its address names."""

from collections.abc import Callable
from functools import partial
from typing import NoReturn

import streamlit as st

from e2v_core.analogy.checks import retrained
from e2v_core.errors import InputError
from e2v_core.events.config import EventConfig
from e2v_core.progress import in_words
from pages.state import datasets, estimates, links, origins, playback, runs
from pages.state.links import Link
from pages.state.page_state import S
from pages.state.records import DEFAULT_DATA, Dataset, ModelOnly, Run
from pages.state.runs import Trained
from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.page import Page, leave_address
from pages.ui.session import action, carry, cite, say_shown, workspace
from pages.ui.waiting import Offer, watch
from pages.ui.widgets import note_line


def page_with_model(kind: type[S], geometry: str | None = None) -> tuple[Trained, Page[S]]:
    """A page's model and its state. An address never changes what the visitor has in use."""
    work = workspace()
    notes = st.container()  # always there, so that what follows never shifts
    with notes:
        link = _link(work, geometry)
        if link and _has_nothing_in_use(work):
            _adopt_or_ask(work, link)
        own = work.serving(geometry)
        if link and not (own and link.names(own) and (own.finished or work.is_training(own))):
            trained = _linked(work, link)
        else:
            trained = model_in_use(geometry)
        return trained, Page(kind, trained.data.id, links.to_address(trained))


def offer_linked_data(work: Workspace) -> None:
    """For a page that works on the data in use, if its address names other data."""

    def use_its_data() -> None:
        assert link
        work.use(link.data)
        st.query_params.from_dict(address)

    address = st.query_params.to_dict()
    with st.container(horizontal=True, vertical_alignment="center"):
        link = _link(work, None)
        if link and _has_nothing_in_use(work):
            work.use(link.data)
        if link and link.data != work.data:
            text.note(f"This link is about “{link.data.name}”, and you have other data in use.")
            st.button("Use the link's data", on_click=action(use_its_data))
            leave_address()


def model_in_use(geometry: str | None = None) -> Trained:
    """Or the latest in this geometry. Without one, the default is trained or offered."""
    work = workspace()
    default = playback.default_config(work, geometry)
    if not work.serving(geometry) and (seconds := runs.long_wait(work, work.data, default)):
        kind = f"{geometry} model" if geometry else "model"
        start = action(playback.serving_or_default, work, geometry)
        _ask(f"There is no {kind} of this data yet.", seconds, start)
    run = _when_trained(work, playback.serving_or_default(work, geometry))
    if not run.finished:
        _offer_to_finish(work, run)
    return _shown(runs.trained(work, run))


def model_with(work: Workspace, data: Dataset, config: EventConfig) -> Trained:
    """The visitor's own run with these settings, or else a model that is not added to the runs."""
    config = config.for_log(datasets.log_of(work, data))
    for run in work.runs_on(data):
        if run.finished and runs.config_of(run) == config:
            return runs.trained(work, run)
    offer = Offer(runs.training_job(work, data, config), runs.long_wait(work, data, config))
    if offer.seconds and not offer.may_run:
        need = f"This needs a model that is not trained yet ({runs.usual_name(config)})."
        _ask(need, offer.seconds, offer.accept)
    offer.result()
    return runs.unrecorded(work, data, offer.job)


def switch_to(work: Workspace, data: Dataset, config: EventConfig) -> NoReturn:
    """Use a model with these settings on every page, and draw this one again when it is trained."""
    run = use(work, data, config)
    leave_address()
    _when_trained(work, run)
    st.rerun()


def showing(*shown: Trained) -> None:
    """Tell the sidebar and the report which models the page draws."""
    names = (one.name if one.finished else f"{one.name} (unfinished)" for one in shown)
    say_shown({"Data": shown[0].data.name, "Model": " and ".join(names)})
    cite(*(partial(origins.of_model, one) for one in shown))


def retraining(trained: Trained) -> Offer:
    """Of this model on other seeds."""
    log = trained.log
    config = trained.model.config
    job = trained.results.job("seeds", lambda: retrained(log, config))
    return Offer(job, estimates.long_retraining(log, config))


def unfinished(run: Run) -> str:
    """A sentence on a run that is neither finished nor training."""
    if not run.saved:
        return f"“{run.name}” has no saved model."
    reached = f"epoch {run.saved.epoch:.1f} of {run.settings['epochs']}"
    if run.saved.state == "paused":
        return f"“{run.name}” is paused and unfinished. This is its model at {reached}."
    return f"“{run.name}” was interrupted. This is its last saved snapshot, at {reached}."


def _has_nothing_in_use(work: Workspace) -> bool:
    return not work.manifest.runs and work.manifest.datasets == (DEFAULT_DATA,)


def _ask(reason: str, seconds: float, start: Callable[[], None]) -> NoReturn:
    with note_line(f"{reason} Training it would take {in_words(seconds)}."):
        st.button("Train it", icon=":material/play_arrow:", type="primary", on_click=start)
    st.stop()


def _link(work: Workspace, geometry: str | None) -> Link | None:
    try:
        link = links.from_address(work, st.query_params)
    except InputError as error:
        text.error(f"{error} This page shows your own work in its place.")
        leave_address()
        return None
    return link if link and geometry in (None, link.config.geometry) else None


def _adopt_or_ask(work: Workspace, link: Link) -> None:
    if seconds := runs.long_wait(work, link.data, link.config):
        need = f"This link names a model that is not trained yet ({runs.usual_name(link.config)})."
        _ask(need, seconds, action(use, work, link.data, link.config))
    use(work, link.data, link.config)


def use(work: Workspace, data: Dataset, config: EventConfig) -> Run:
    """Put a run with these settings in use, and start one if there is none."""
    config = config.for_log(datasets.log_of(work, data))
    with work.starting:
        work.use(data)
        alike = (run for run in work.runs_on(data) if runs.config_of(run) == config)
        run = next((r for r in alike if r.finished or work.is_training(r)), None)
        if run is None:
            run = runs.add(work, config)
            playback.play(work, run, watched=False)
        work.choose(run.id)
        return run


def _linked(work: Workspace, link: Link) -> Trained:
    with note_line("This link shows a different model from the one that you have in use."):
        st.button("Use it on every page", on_click=action(use, work, link.data, link.config))
        st.button("Back to my own", on_click=leave_address)
    return _shown(model_with(work, link.data, link.config))


def _when_trained(work: Workspace, run: Run) -> Run:
    place = st.empty()
    training = playback.of(work, run)
    if training and training.working:
        say_shown({"Data": work.data.name, "Model": f"{run.name} (in training)"})
        watch(
            training.job,
            place,
            lambda: not training.working,
            training.pause,
            training.share,
            steady=True,
        )
        training.keep()
    found = work.run(run.id)
    if not found:
        st.rerun()  # it was deleted in another tab
    return found


def _offer_to_finish(work: Workspace, run: Run) -> None:
    training = playback.of(work, run)
    words = training.error if training and training.error else unfinished(run)
    carry(unfinished(run))
    if isinstance(work.data, ModelOnly):
        text.note(f"{words} It cannot be finished without its sequences.", "warning")
        return
    if seconds := runs.long_wait(work, work.data, runs.config_of(run)):
        words += f" Finishing it can take {in_words(seconds)}."
    with note_line(words, "warning"):
        st.button("Finish training", on_click=action(playback.play, work, run, watched=False))
    if not run.saved:
        st.stop()


def _shown(trained: Trained) -> Trained:
    showing(trained)
    if trained.model.warning:
        text.note(trained.model.warning, "warning")
        carry(trained.model.warning)
    return trained
