"""A run's picture and curves at the last frame of its replay, or those of two runs in a race."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import isnan

import streamlit as st

from e2v_core.events.baselines import MARKOV
from e2v_core.events.config import softmax_width
from e2v_core.files.spreadsheets import to_csv
from pages.figures import planar
from pages.figures import training as figures
from pages.figures.captions import FigureText
from pages.figures.palette import colours
from pages.state import datasets, origins
from pages.state.races import Lane
from pages.state.records import Dataset
from pages.state.replays import Replay
from pages.ui import text
from pages.ui.charts import chart, picture
from pages.ui.page import Binding
from pages.ui.session import cite, workspace
from pages.ui.widgets import folded

Shown = Sequence[tuple[Lane, Replay]]

_LOSS = (
    "The loss measures how surprised the model is by each next event, so lower is better. It is "
    "measured on held-out cases, which the model never trains on. Its unit is the nat: a loss of "
    "0.69 is as unsure as a coin toss."
)
_BASELINES = (
    "Dotted lines show simpler methods: counting events guesses by frequency alone, and counting "
    "pairs looks only at the last event."
)
_TERMS = (
    "Prediction is the loss on the training cases. Reconstruction is the error in undoing a step, "
    "and consistency is how much random dropout changes a state. Accuracy is how often the "
    "model's first guess is right."
)


def show(shown: Shown, data: Dataset, terms: Binding) -> None:
    """`terms` is whether the training terms are unfolded."""
    if len(shown) > 1:
        for place, (column, name) in enumerate(zip(st.columns(2), names(shown), strict=True)):
            with column:
                lane, replay = shown[place]
                text.heading(f"{name}: {score(replay, data)}")
                _picture(lane, replay, data, f"-{place}", 365)
        if stages := shown[0][1].stages:
            text.legend(colours(stages.values()))
        return
    lane, replay = shown[0]
    left, right = st.columns([3, 2])
    with left:
        if replay.histories:
            text.heading(f"{names(shown)[0]}: {score(replay, data)}")
        _picture(lane, replay, data, "", 405 if replay.histories else 440)
    with right:
        if replay.baselines:
            _held_out({"Model": replay}, lane.run and lane.run.id, 340, 1)
        else:
            text.note("There are too few cases to set some aside, so this model cannot be tested.")
        if len(replay.frames) > 1:  # one frame makes no curve
            folded("Training terms", terms, lambda: _terms(lane, replay))


def race_curves(shown: Shown, data: Dataset) -> None:
    replays = dict(zip(names(shown), (replay for _, replay in shown), strict=True))
    if len(shown) > 1 and shown[0][1].baselines:
        _cite(data, *(lane for lane, _ in shown))
        _held_out(replays, [lane.run for lane, _ in shown], 260, 0)


def _held_out(replays: Mapping[str, Replay], view: object, height: int, grows: float) -> None:
    pairs = next(iter(replays.values())).baselines[MARKOV]
    sentence = f"Lower is better, and counting pairs reaches {pairs:.2f} on these cases."
    how = [_LOSS, _BASELINES]
    if any(replay.sampled for replay in replays.values()):
        how.append("Until a run ends, only a sample of the held-out cases is used.")
    about = FigureText("How well the model predicts as it trains", sentence, *how)
    chart(figures.held_out(replays), "held-out", about, height, grows, view=view)


def _terms(lane: Lane, replay: Replay) -> None:
    sentence = "Training lowers the sum of the three solid lines."
    how = _TERMS
    if (width := softmax_width(lane.config, replay.types)) < replay.types:
        how += (
            f" To save time, training compares each next event with only about {width:,} others. "
            "That makes the prediction term lower than the held-out loss, which counts all of them."
        )
    about = FigureText("The three terms that training lowers", sentence, how)
    chart(figures.terms(replay), "terms", about, 215, 0, view=lane.run and lane.run.id)


def names(shown: Shown) -> list[str]:
    """Models of two dimensions go by their space, if that tells them apart."""
    spaces = [planar.SPACES[lane.config.geometry] for lane, replay in shown if replay.histories]
    if len(set(spaces)) == len(shown):
        return spaces
    return [lane.name for lane, _ in shown]


def score(replay: Replay, data: Dataset) -> str:
    loss = replay.frames[-1].measures.get("loss", float("nan"))
    words = "untested" if isnan(loss) else f"loss {loss:.2f}"
    if replay.histories and datasets.world_name(data) == "tree":
        return f"{replay.right} of {replay.histories.clear} leaves named, {words}"
    return words


def _cite(data: Dataset, *lanes: Lane) -> None:
    work = workspace()
    cite(*(partial(origins.of_training, work, data, lane.name, lane.config) for lane in lanes))


def _picture(lane: Lane, replay: Replay, data: Dataset, place: str, height: int) -> None:
    _cite(data, lane)
    title = f"{names([(lane, replay)])[0]}, after {replay.frames[-1].epoch:.3g} epochs"
    has_legend = replay.histories is None and not place
    legend = {} if has_legend else colours(replay.stages.values())
    about = FigureText(f"{title}: {score(replay, data)}", *_reading(replay), legend=legend)
    if replay.histories is None:
        drawn = figures.live_map(replay, legend=has_legend)
        view = data.id, lane.config.geometry
        chart(drawn, f"live-map{place}", about, height, view=view, glide=True)
    else:
        plane = {
            "scene": planar.scene(replay),
            "frame": planar.frame(replay.frames[-1]),
            "csv": to_csv(planar.numbers(replay)),
        }
        picture("model", f"model{place}", plane, about, height)


def _reading(replay: Replay) -> list[str]:
    if replay.histories is None:
        events = f"{replay.types:,} events"
        if len(replay.mapped) < replay.types:
            events = f"{len(replay.mapped)} commonest of {events}"
        return [
            f"The {events} lie close together when they lead to similar next events.",
            "A hollow dot is an event that nothing ever follows, so the model learns nothing "
            "about it.",
        ]
    enlarged = "Unless True scale is ticked, the disk is rescaled and centred to give dots room."
    return [
        "A history's dot grows once it is guessed right.",
        "Each dot is a common history. It lies where the model puts it, and is coloured by the "
        "event that usually comes next. The background shows what the model guesses at each "
        "place. Histories that share a dot look the same to the model. A dot is grey if no next "
        "event stands out.",
        enlarged if replay.curvature else "",
    ]
