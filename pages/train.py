from dataclasses import replace
from typing import Any

import streamlit as st

from e2v_core.progress import in_words
from pages.panels import worlds
from pages.panels.train import pictures, run_table, settings, verdicts
from pages.panels.train.track import Track, rival_choice
from pages.state import datasets, links, playback
from pages.state.page_state import TrainState
from pages.state.playback import Playback
from pages.state.races import Lane
from pages.state.records import ModelOnly
from pages.state.replays import Replay
from pages.ui import models, text
from pages.ui.errors import error_boundary
from pages.ui.page import Page
from pages.ui.session import action, workspace
from pages.ui.waiting import with_time_left
from pages.ui.widgets import bound, onward, row, title_row, toggle

work = workspace()
header = title_row("Train")
models.offer_linked_data(work)
data = work.data
page = Page(TrainState, data.id, links.naming_data(data))
run = None if page.state.cleared else next(iter(work.runs_on(data)), None)
with header:
    worlds.parameter(work, data)
    if run:
        text.caption(f"Showing: {run.name}")
if isinstance(data, ModelOnly):
    run_table.show(work, page, run)
log = datasets.log_of(work, data)
with row():
    config = settings.show(data, log, page)
    rival = rival_choice(work, page)
track = Track(work, page, run, config, rival)


def estimate(lanes: list[Lane], lead: str) -> None:
    """Of one width, and there during a run too, so that no button slides under a second click."""
    st.caption(f"{lead} {in_words(track.seconds(lanes))}.", width=185)


def transport() -> None:
    asked = st.session_state.pop("start_training", False)  # on a page that showed no estimate
    style: dict[str, Any] = {"type": "primary", "width": 120}
    if track.playing:
        st.button("Pause", icon=":material/pause:", on_click=track.pause, **style)
        estimate(track.own, "It takes")
    else:
        coming = track.coming()
        is_long = track.is_long(coming)
        label = "Continue" if track.resumable else "Race" if track.twinned else "Train"
        # The key drops a click made beside a short estimate, just as a setting made the run long.
        pressed = st.button(label, f"train-{is_long}", icon=":material/play_arrow:", **style)
        if pressed or (asked and not is_long):
            for started in track.resumed_or_new():
                playback.play(work, started)
            st.rerun()
        if asked:
            st.toast(f"This is a long run, so it has not begun. Press {label} to go ahead.")
        estimate(coming, "It can take" if track.resumable else "It takes")
        if track.unfinished and not track.resumable:
            meaning = "Go on with the run that is shown, with the settings that it began with."
            st.button("Continue", on_click=action(track.resume), help=meaning)
            estimate(track.own, "It can take")
    if st.button("One epoch", icon=":material/skip_next:", disabled=bool(track.playing)):
        for started in track.resumed_or_new():
            playback.one_epoch(work, started)
        st.rerun()
    st.button(
        "Reset",
        icon=":material/replay:",
        on_click=action(track.reset),
        disabled=not run,
        help="Clear the picture. The run stays in the table.",
    )


def draw(replays: list[Replay]) -> pictures.Shown:
    shown = list(zip(track.lanes, replays, strict=True))
    pictures.show(shown, data, page["terms"])
    return shown


def replay_of(run_id: str, replays: list[Replay]) -> Replay:
    return replays[[lane.run and lane.run.id for lane in track.lanes].index(run_id)]


def progress(words: str, replay: Replay, moving: Playback | None = None) -> None:
    words = f"{words} epoch {replay.frames[-1].epoch:.1f} of {replay.epochs}"
    if moving:
        words = with_time_left(words, moving.job, moving.share)
    scrubber.progress(replay.share, words)


def in_training() -> pictures.Shown:
    playing = track.live()
    if not playing:
        st.rerun()
    replays = track.replays(playing)
    moving = min(playing.values(), key=lambda moving: moving.job.latest.share)
    words = "Training" if moving.replay or not moving.run.saved else "Catching up to"
    progress(words, replay_of(moving.run.id, replays), moving)
    return draw(replays)


def stopped() -> pictures.Shown:
    replays = track.replays({})
    first = track.unfinished[0]
    interrupted = first.saved is not None and first.saved.state == "interrupted"
    progress("Interrupted at" if interrupted else "Paused at", replay_of(first.id, replays))
    shown = draw(replays)
    failed = playback.of(work, first)
    if failed and failed.error:
        text.error(f"{failed.error} Continue tries it again.")
    elif interrupted:
        text.note(f"{models.unfinished(first)} Continue trains it to the end.", "warning")
    return shown


def finished(run_id: str) -> pictures.Shown:
    replays = track.replays({})
    replay = replay_of(run_id, replays)
    frame = last = len(replay.frames) - 1
    if last:
        frame = last if page.state.frame is None else min(max(page.state.frame, 0), last)
        scrubber.select_slider(
            "Replay",
            range(last + 1),
            format_func=lambda index: f"epoch {replay.frames[index].epoch:.2f}",
            label_visibility="collapsed",
            help="Drag back to replay the run.",
            **bound(replace(page["frame"], key=f"replay-{run_id}"), frame),
        )
    share = 1 if frame == last else replay.until(frame).share
    shown = draw([whole.until_share(share) for whole in replays])
    ended = [(lane, whole) for lane, whole in zip(track.lanes, replays, strict=True) if lane.run]
    if frame == last:
        verdicts.show(work, page, ended)
    return shown


def untrained() -> pictures.Shown:
    start = "Race" if track.twinned else "Train"
    then = "or choose a run below" if work.runs_on(data) else "and watch it learn"
    scrubber.caption(f"This model is untrained. Press {start}, {then}.")
    return draw(track.replays({}))


with st.container(horizontal=True, vertical_alignment="center"):
    with error_boundary():
        transport()
    toggle("Slow motion", page["slow"])
    scrubber = st.empty()


@st.fragment(run_every=0.25 if track.playing else None)
def watch() -> None:
    with error_boundary():
        if run is None:
            shown = untrained()
        elif track.playing:
            shown = in_training()
        else:
            shown = stopped() if track.unfinished else finished(run.id)
        pictures.race_curves(shown, data)


watch()
run_table.show(work, page, run and work.run(run.id))
onward("See which events the model finds alike", "map")
