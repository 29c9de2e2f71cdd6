from dataclasses import replace
from typing import Any

import streamlit as st

from e2v_core.events.baselines import verdict
from e2v_core.events.config import EventConfig
from e2v_core.progress import in_words
from pages.panels.train import pictures, run_table, settings
from pages.state import datasets, estimates, playback, runs
from pages.state.playback import Playback
from pages.state.questions import TrainQuestion
from pages.state.records import BuiltIn, ModelOnly, Run
from pages.state.replays import Replay, untrained_replay
from pages.ui import models, text
from pages.ui.asking import Asking
from pages.ui.errors import contained
from pages.ui.session import action, workspace
from pages.ui.waiting import with_time_left
from pages.ui.widgets import bound, title_row, toggle

work = workspace()
header = title_row("Train")
data = work.data
ask = Asking(TrainQuestion, data.id, {} if isinstance(data, BuiltIn) else None)
run = None if ask.question.cleared else next(iter(work.runs_on(data)), None)
if run:
    with header:
        text.caption(f"Showing: {run.name}")
if isinstance(data, ModelOnly):
    run_table.show(work, ask, run)
log = datasets.log_of(work, data)
config = settings.show(log, ask)


def live(run: Run | None) -> Playback | None:
    """The run's playback, while its picture still moves."""
    found = playback.of(work, run) if run else None
    if found:
        found.tick(ask.question.slow)
    return found if found and not found.over and not found.error else None


def resumable() -> Run | None:
    """The unfinished run, unless the controls now ask for another."""
    return run if run and not run.finished and settings.are_those_of(run, config) else None


def resumed_or_new() -> Run:
    ask.change(cleared=False, frame=None)
    if resumed := resumable():
        return resumed
    added = runs.add(work, config)
    work.choose(added.id)
    return added


def reset() -> None:
    if run and (playing or not run.finished):
        work.delete(run.id)
    ask.change(cleared=True, frame=None)


def estimate(chosen: EventConfig, lead: str) -> None:
    """Of one width, and there during a run too, so that no button slides under a second click."""
    st.caption(f"{lead} {in_words(estimates.run_seconds(log, chosen))}.", width=185)


def transport() -> None:
    asked = st.session_state.pop("start_training", False)  # on a page that showed no estimate
    style: dict[str, Any] = {"type": "primary", "width": 120}
    if playing:
        st.button("Pause", icon=":material/pause:", on_click=playing.pause, **style)
        estimate(runs.config_of(playing.run), "It takes")
    else:
        coming = runs.config_of(run) if run and resumable() else config
        is_long = runs.long_wait(work, data, coming) is not None
        label = "Continue" if resumable() else "Train"
        # The key drops a click made beside a short estimate, just as a setting made the run long.
        pressed = st.button(label, f"train-{is_long}", icon=":material/play_arrow:", **style)
        if pressed or (asked and not is_long):
            playback.play(work, resumed_or_new())
            st.rerun()
        if asked:
            st.toast(f"This is a long run, so it has not begun. Press {label} to go ahead.")
        estimate(coming, "It can take" if resumable() else "It takes")
        if run and not run.finished and not resumable():
            meaning = "Go on with the run that is shown, with the settings that it began with."
            st.button("Continue", on_click=action(playback.play, work, run), help=meaning)
            estimate(runs.config_of(run), "It can take")
    if st.button("One epoch", icon=":material/skip_next:", disabled=bool(playing)):
        playback.one_epoch(work, resumed_or_new())
        st.rerun()
    st.button(
        "Reset",
        icon=":material/replay:",
        on_click=action(reset),
        disabled=not run,
        help="Clear the picture. A finished run stays in the table; any other is dropped.",
    )


def saved_or_untrained(run: Run | None) -> Replay:
    if run and run.saved:
        return runs.replay_of(work, run)
    shown = (runs.config_of(run) if run else config).for_log(log)
    first = work.results(data.id).get(
        ("untrained", shown.seed), lambda: untrained_replay(log, shown)
    )
    return replace(first, epochs=shown.epochs or 1)


def draw(replay: Replay) -> None:
    pictures.show(replay, data.id, run.id if run else None)


def progress(words: str, replay: Replay, moving: Playback | None = None) -> None:
    epoch = replay.frames[-1].epoch
    words = f"{words} epoch {epoch:.1f} of {replay.epochs}"
    if moving:
        words = with_time_left(words, moving.job, moving.share)
    scrubber.progress(epoch / replay.epochs, words)


def in_training(run: Run) -> Replay:
    moving = live(run)
    if not moving:
        st.rerun()
    replay = moving.replay or saved_or_untrained(work.run(run.id))
    progress("Training" if moving.replay or not run.saved else "Catching up to", replay, moving)
    draw(replay)
    return replay


def stopped(run: Run) -> Replay:
    replay = saved_or_untrained(run)
    interrupted = run.saved is not None and run.saved.state == "interrupted"
    progress("Interrupted at" if interrupted else "Paused at", replay)
    draw(replay)
    failed = playback.of(work, run)
    if failed and failed.error:
        text.error(f"{failed.error} Continue tries it again.")
    elif interrupted:
        text.note(f"{models.unfinished(run)} Continue trains it to the end.", "warning")
    return replay


def finished(run: Run) -> Replay:
    replay = runs.replay_of(work, run)
    frame = last = len(replay.frames) - 1
    if last:
        frame = last if ask.question.frame is None else min(max(ask.question.frame, 0), last)
        scrubber.select_slider(
            "Replay",
            range(last + 1),
            format_func=lambda index: f"epoch {replay.frames[index].epoch:.2f}",
            label_visibility="collapsed",
            help="Drag back to replay the run.",
            **bound(replace(ask["frame"], key=f"replay-{run.id}"), frame),
        )
    draw(replay.until(frame))
    model = runs.trained(work, run).model
    if model.warning:
        text.note(model.warning, "warning")
    else:
        wins, sentence = verdict(
            replay.frames[last].measures["loss"], replay.baselines, model.config
        )
        text.note(sentence, "good" if wins else "warning")
    return replay


def untrained() -> Replay:
    if work.runs_on(data):
        scrubber.caption("Untrained. Press Train, or choose a run below.")
    else:
        scrubber.caption("Untrained. Press Train, and watch it learn.")
    replay = saved_or_untrained(None)
    draw(replay)
    return replay


playing = live(run)
run = run and work.run(run.id)  # it may have been saved since
with st.container(horizontal=True, vertical_alignment="center"):
    with contained():
        transport()
    toggle("Slow motion", ask["slow"])
    scrubber = st.empty()


@st.fragment(run_every=0.25 if playing else None)
def watch() -> None:
    with contained():
        if run is None:
            replay = untrained()
        elif playing:
            replay = in_training(run)
        else:
            replay = finished(run) if run.finished else stopped(run)
        pictures.reading(replay, runs.config_of(run) if run else config.for_log(log))


watch()
run_table.show(work, ask, run)
