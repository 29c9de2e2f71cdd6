"""A run's map and curves, at the last frame of a replay."""

import streamlit as st

from e2v_core.events.config import EventConfig, softmax_width
from pages.figures import training as figures
from pages.state.replays import Replay
from pages.ui import text
from pages.ui.charts import chart


def show(replay: Replay, data_id: str, run_id: str | None) -> None:
    left, right = st.columns([3, 2])
    with left:
        chart(figures.live_map(replay), "live-map", 440, view=data_id, glide=True)
    with right:
        if replay.baselines:
            chart(figures.held_out(replay), "held-out", 216, view=run_id)
        else:
            text.note("No held-out case has a next event to predict, so there is no held-out loss.")
        chart(figures.terms(replay), "terms", 216, view=run_id)


def reading(replay: Replay, config: EventConfig) -> None:
    sentences = [
        "Events that lead to similar next events end up close together. A hollow dot only ever "
        "ends a training case, so the model learns nothing about it. Loss is surprise at the "
        "next event, in nats: lower is better. Counting pairs predicts from the last event alone."
    ]
    if len(replay.mapped) < replay.types:
        sentences.append(
            f"The map shows the {len(replay.mapped)} commonest of {replay.types:,} events."
        )
    if replay.sampled:
        sentences.append(
            "Until a run ends, its held-out loss is measured on a sample of the cases."
        )
    if (width := softmax_width(config, replay.types)) < replay.types:
        sentences.append(
            f"Training weighs each next event against about {width:,} others, so its prediction "
            "term is lower than the held-out loss, which counts all of them."
        )
    text.caption(" ".join(sentences))
