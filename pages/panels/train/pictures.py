"""A run's picture and curves at the last frame of its replay, or those of two runs in a race."""

from collections.abc import Sequence
from math import isnan

import streamlit as st

from e2v_core.events.config import softmax_width
from e2v_core.files.spreadsheets import to_csv
from pages.figures import planar
from pages.figures import training as figures
from pages.figures.palette import colours
from pages.state import datasets, runs
from pages.state.races import Lane
from pages.state.records import Dataset
from pages.state.replays import Replay
from pages.ui import text
from pages.ui.charts import chart, picture

Shown = Sequence[tuple[Lane, Replay]]


def show(shown: Shown, data: Dataset) -> None:
    if len(shown) > 1:
        for place, (column, name) in enumerate(zip(st.columns(2), names(shown), strict=True)):
            with column:
                replay = shown[place][1]
                text.heading(f"{name}: {score(replay, data)}")
                _picture(replay, data, f"-{place}", 385)
        if stages := shown[0][1].stages:
            text.legend(colours(stages.values()))
        return
    lane, replay = shown[0]
    view = lane.run and lane.run.id
    left, right = st.columns([3, 2])
    with left:
        if replay.histories:
            text.heading(f"{names(shown)[0]}: {score(replay, data)}")
        _picture(replay, data, "", 405 if replay.histories else 440)
    with right:
        if replay.baselines:
            chart(figures.held_out({"Model": replay}), "held-out", 216, view=view)
        else:
            text.note("No held-out case has a next event to predict, so there is no held-out loss.")
        chart(figures.terms(replay), "terms", 216, view=view)


def race_curves(shown: Shown) -> None:
    replays = dict(zip(names(shown), (replay for _, replay in shown), strict=True))
    if len(shown) > 1 and shown[0][1].baselines:
        chart(figures.held_out(replays), "held-out", 240, view=[lane.run for lane, _ in shown])


def names(shown: Shown) -> list[str]:
    """Models of two dimensions go by their space, if that tells them apart."""
    spaces = [planar.SPACES[lane.config.geometry] for lane, replay in shown if replay.histories]
    if len(set(spaces)) == len(shown):
        return spaces
    return [lane.run.name if lane.run else runs.usual_name(lane.config) for lane, _ in shown]


def score(replay: Replay, data: Dataset) -> str:
    loss = replay.frames[-1].measures.get("loss", float("nan"))
    words = "untested" if isnan(loss) else f"loss {loss:.2f}"
    if replay.histories and datasets.world_name(data) == "tree":
        return f"{replay.right} of {replay.histories.clear} leaves named, {words}"
    return words


def _picture(replay: Replay, data: Dataset, place: str, height: int) -> None:
    if replay.histories is None:
        view = data.id, replay.curvature > 0
        chart(
            figures.live_map(replay, legend=not place),
            f"live-map{place}",
            height,
            view=view,
            glide=True,
        )
        return
    drawn = {
        "scene": planar.scene(replay),
        "frame": planar.frame(replay.frames[-1]),
        "csv": to_csv(planar.numbers(replay)),
    }
    picture("model", f"model{place}", drawn, height)


def reading(shown: Shown) -> None:
    """Each sentence once, however many of the pictures it is true of."""
    sentences = [sentence for lane, replay in shown for sentence in _sentences(lane, replay)]
    sentences.append(
        "Loss is surprise at the next event, in nats: lower is better. Counting pairs predicts "
        "from the last event alone."
    )
    text.caption(" ".join(dict.fromkeys(sentences)))


def _sentences(lane: Lane, replay: Replay) -> list[str]:
    if replay.histories:
        sentences = [
            "This is the model itself, with no projection. Each background colour shows where one "
            "event is its first guess. A dot is one of the commonest histories, coloured by the "
            "event that usually comes next, or grey if none stands out. So a dot belongs on its "
            "own colour. Histories that fall on one point share a dot, and cannot be told apart."
        ]
    else:
        sentences = [
            "Events that lead to similar next events end up close together. A hollow dot only "
            "ever ends a training case, so the model learns nothing about it."
        ]
    if replay.histories and replay.curvature:
        sentences.append(
            "The disk is stretched along its radius to give the dots room. Tick True scale to see "
            "the Poincaré disk as it is."
        )
    if len(replay.mapped) < replay.types:
        sentences.append(
            f"The picture shows the {len(replay.mapped)} commonest of {replay.types:,} events."
        )
    if replay.sampled:
        sentences.append(
            "Until a run ends, its held-out loss is measured on a sample of the cases."
        )
    if (width := softmax_width(lane.config, replay.types)) < replay.types:
        sentences.append(
            f"Training weighs each next event against about {width:,} others, so its prediction "
            "term is lower than the held-out loss, which counts all of them."
        )
    return sentences
