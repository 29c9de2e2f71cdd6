"""What finished runs show, in terms that fit their data, and what to try next."""

from typing import Any

import streamlit as st

from e2v_core.events import evidence
from e2v_core.events.config import EventConfig
from e2v_core.events.evidence import Losses
from e2v_core.events.log import EventLog
from e2v_core.events.trials import update_count
from e2v_core.events.verdicts import Verdict, advice, against_tally, lacks_dimensions, of_race
from pages.panels import worlds
from pages.panels.train import compare, pictures, settings
from pages.panels.train.pictures import Shown
from pages.state import comparisons, datasets, races, runs
from pages.state.page_state import TrainState
from pages.state.races import OTHER_GEOMETRY, Lane
from pages.state.records import SHOP, TREE, GraphPaths, LifePaths
from pages.state.runs import Trained
from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.page import Page
from pages.ui.session import carry
from pages.ui.widgets import note_line

_CHAIN_OF_PAIRS = (
    "A tally is hard to beat here, because each step of a simulated life depends on little but the "
    "step before."
)


def show(work: Workspace, page: Page[TrainState], shown: Shown) -> None:
    models = [runs.trained(work, lane.run) for lane, _ in shown if lane.run]
    warnings = [trained.model.warning for trained in models if trained.model.warning]
    if warnings:
        text.note(" ".join(warnings), "warning")
        carry(" ".join(warnings))
        return
    losses = [_losses(trained) for trained in models]
    config = shown[0][0].config
    tally = comparisons.tally_losses(work, models[0].data, config)
    verdict = against_tally(losses[0], tally)
    if datasets.world_name(work.data) == "tree" and all(replay.histories for _, replay in shown):
        words, tone = _leaves(shown)
    elif len(shown) > 1:
        words, tone = _race(shown, models[0].log, losses), "plain"
    elif analogies := worlds.analogy_tally(models[0]):
        words, tone = worlds.tally_in_words(analogies)
    else:
        words, tone = _alone(work, verdict, config)
    raced = f"“{'” raced against “'.join(lane.name for lane, _ in shown)}”. " * (len(shown) > 1)
    carry(raced + words, tone)
    with note_line(words, tone):
        _next_step(work, page, shown, verdict)


def _losses(trained: Trained) -> Losses:
    return trained.results.get("losses", lambda: evidence.model_losses(trained.model, trained.log))


def _alone(work: Workspace, verdict: Verdict, config: EventConfig) -> tuple[str, str]:
    more = advice(verdict, config)
    if isinstance(work.data, LifePaths | GraphPaths) and verdict.has_evidence:
        more = _CHAIN_OF_PAIRS
    tone = "good" if verdict.first_wins else "warning" if verdict.gap.clear else "plain"
    return f"{verdict.words} {more}".strip(), tone


def _race(shown: Shown, log: EventLog, losses: list[Losses]) -> str:
    words = of_race(pictures.names(shown), *losses).words
    first, second = (update_count(log, lane.config) for lane, _ in shown)
    if first != second:  # only an earlier run can have had another budget
        words += f" The first run had {first:,} updates, and the second {second:,}."
    return words


def _leaves(shown: Shown) -> tuple[str, str]:
    histories = shown[0][1].histories
    assert histories
    named = [replay.right for _, replay in shown]
    sentences = [
        f"{name} names {count} of the {histories.clear} leaves."
        for name, count in zip(pictures.names(shown), named, strict=True)
    ]
    plain_sums = {
        lane.config.geometry: count
        for (lane, _), count in zip(shown, named, strict=True)
        if lane.config.memory == "exact"
    }
    if "euclidean" in plain_sums:
        # It knows only how many of its choices were L.
        most = max(map(len, histories.events)) + 1
        sentences.append(f"A sum in the plane loses order, so it can name {most} at most.")
    if plain_sums.get("hyperbolic") == histories.clear:
        sentences.append("Curved space keeps the order, so each leaf has a place of its own.")
    elif "hyperbolic" in plain_sums:
        sentences.append(
            "The disk keeps order, but its leaves lie too close to tell them all apart."
        )
    if not plain_sums:
        sentences.append("With a clip or a gate, order can matter in the plane too.")
    return " ".join(sentences), "good" if histories.clear in named else "warning"


def _next_step(work: Workspace, page: Page[TrainState], shown: Shown, verdict: Verdict) -> None:
    lane, _ = shown[0]
    world = datasets.world_name(work.data)
    loses = verdict.has_evidence and not verdict.first_wins
    if world == "tree" and len(shown) == 1:
        if _button("Race the plane against the disk"):
            _train_again(page, lane, rival=OTHER_GEOMETRY)
    elif world == "tree":
        if _button("See analogies in the shop"):
            work.use(SHOP)
            st.switch_page("pages/analogies.py")
    elif world == "shop":
        if _button("See its analogies"):
            work.use(work.data)
            st.switch_page("pages/analogies.py")
    elif _are_twins(work, shown) and verdict.has_evidence:
        if _button("Compare over several seeds") and lane.run:
            page.change(**compare.of_race(lane.run))
            st.rerun()
    elif loses and lacks_dimensions(lane.config):
        if _button("Try more dimensions"):
            _train_again(page, lane, settings={})
    elif loses and lane.config.memory != "gated":
        if _button("Try gated memory"):
            _train_again(page, lane, memory="gated")
    elif isinstance(work.data, LifePaths) and _button("Race on a tree"):
        work.use(TREE)
        page.carry_over(TREE.id, **settings.USUAL, rival=None)
        _start()


def _are_twins(work: Workspace, shown: Shown) -> bool:
    (first, _), *others = shown
    return any(other == races.twin(work, work.data, first) for other, _ in others)


def _button(label: str) -> bool:
    return st.button(label, icon=":material/arrow_forward:", icon_position="right")


def _train_again(page: Page[TrainState], lane: Lane, **changes: Any) -> None:
    assert lane.run
    page.change(**settings.of_run(lane.run) | changes)
    _start()


def _start() -> None:
    st.session_state.start_training = True
    st.rerun()
