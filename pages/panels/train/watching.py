"""One run, or a race of two, as it trains: the settings, the buttons and the pictures."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from e2v_core.progress import in_words
from pages.panels.train import pictures, settings, verdicts
from pages.panels.train.track import Track, rival_choice
from pages.state import datasets, playback
from pages.state.page_state import TrainState
from pages.state.playback import Playback
from pages.state.races import Lane
from pages.state.records import Run
from pages.state.replays import Replay
from pages.state.workspace import Workspace
from pages.ui import models, text
from pages.ui.errors import error_boundary
from pages.ui.internals import Container
from pages.ui.page import Page
from pages.ui.session import action, carry, forget_verdicts
from pages.ui.waiting import with_time_left
from pages.ui.widgets import bound, clamped, row, toggle


def show(work: Workspace, page: Page[TrainState], run: Run | None) -> None:
    log = datasets.log_of(work, work.data)
    with row():
        config = settings.show(work.data, log, page)
        rival = rival_choice(work, page)
    track = Track(work, page, run, config, rival)
    with st.container(horizontal=True, vertical_alignment="center"):
        with error_boundary():
            _transport(track, run)
        toggle("Slow motion", page["slow"])
        screen = _Screen(track, st.empty())

    @st.fragment(run_every=0.25 if track.playing else None)
    def watch() -> None:
        with error_boundary():
            forget_verdicts()
            if run is None:
                shown = screen.untrained()
            elif track.playing:
                shown = screen.in_training()
            else:
                shown = screen.stopped() if track.unfinished else screen.finished(run.id)
            pictures.race_curves(shown, track.data)

    watch()


def _transport(track: Track, run: Run | None) -> None:
    def estimate(lanes: list[Lane], lead: str) -> None:
        """Of one width, and there during a run too, so no button slides under a second click."""
        st.caption(f"{lead} {in_words(track.seconds(lanes))}.", width=185)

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
                playback.play(track.work, started)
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
            playback.one_epoch(track.work, started)
        st.rerun()
    st.button(
        "Reset",
        icon=":material/replay:",
        on_click=action(track.reset),
        disabled=not run,
        help="Clear the picture. The run stays in the table.",
    )


@dataclass(frozen=True)
class _Screen:
    """What is shown at each stage of a run. The scrubber is the place beside the buttons."""

    track: Track
    scrubber: Container

    def in_training(self) -> pictures.Shown:
        playing = self.track.live()
        if not playing:
            st.rerun()
        replays = self.track.replays(playing)
        moving = min(playing.values(), key=lambda moving: moving.job.latest.share)
        words = "Training" if moving.replay or not moving.run.saved else "Catching up to"
        self._progress(words, self._replay_of(moving.run.id, replays), moving)
        return self._draw(replays)

    def stopped(self) -> pictures.Shown:
        replays = self.track.replays({})
        first = self.track.unfinished[0]
        interrupted = first.saved is not None and first.saved.state == "interrupted"
        words = "Interrupted at" if interrupted else "Paused at"
        self._progress(words, self._replay_of(first.id, replays))
        shown = self._draw(replays)
        carry(models.unfinished(first))
        failed = playback.of(self.track.work, first)
        if failed and failed.error:
            text.error(f"{failed.error} Continue tries it again.")
        elif interrupted:
            text.note(f"{models.unfinished(first)} Continue trains it to the end.", "warning")
        return shown

    def finished(self, run_id: str) -> pictures.Shown:
        track = self.track
        replays = track.replays({})
        replay = self._replay_of(run_id, replays)
        frame = last = len(replay.frames) - 1
        if last:
            frame = clamped(track.page.state.frame, last, 0, last)
            self.scrubber.select_slider(
                "Replay",
                range(last + 1),
                format_func=lambda index: f"epoch {replay.frames[index].epoch:.2f}",
                label_visibility="collapsed",
                help="Drag back to replay the run.",
                **bound(replace(track.page["frame"], key=f"replay-{run_id}"), frame),
            )
        share = 1 if frame == last else replay.until(frame).share
        shown = self._draw([whole.until_share(share) for whole in replays])
        ended = [
            (lane, whole) for lane, whole in zip(track.lanes, replays, strict=True) if lane.run
        ]
        if frame == last:
            verdicts.show(track.work, track.page, ended)
        return shown

    def untrained(self) -> pictures.Shown:
        track = self.track
        start = "Race" if track.twinned else "Train"
        then = "or choose a run below" if track.work.runs_on(track.data) else "and watch it learn"
        self.scrubber.caption(f"This model is untrained. Press {start}, {then}.")
        return self._draw(track.replays({}))

    def _draw(self, replays: list[Replay]) -> pictures.Shown:
        shown = list(zip(self.track.lanes, replays, strict=True))
        pictures.show(shown, self.track.data, self.track.page["terms"])
        return shown

    def _replay_of(self, run_id: str, replays: list[Replay]) -> Replay:
        return replays[[lane.run and lane.run.id for lane in self.track.lanes].index(run_id)]

    def _progress(self, words: str, replay: Replay, moving: Playback | None = None) -> None:
        words = f"{words} epoch {replay.frames[-1].epoch:.1f} of {replay.epochs}"
        if moving:
            words = with_time_left(words, moving.job, moving.share)
        self.scrubber.progress(replay.share, words)
