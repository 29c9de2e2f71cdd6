"""Compare: which geometry suits the data in use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from e2v_core.events.comparison import DIMENSIONS, SEED_COUNTS, planned, usual_seeds
from e2v_core.events.config import MEMORIES, RANGES, EventConfig
from e2v_core.events.trials import Comparison, Plan, curvature_of
from e2v_core.files.exports import comparison_lines
from e2v_core.files.spreadsheets import to_csv
from e2v_core.geometry import GEOMETRIES
from e2v_core.phrases import listed
from e2v_core.progress import in_words
from pages.figures import comparison as figures
from pages.figures.captions import FigureText
from pages.panels.train import settings
from pages.state import comparisons, datasets, estimates, origins, runs
from pages.state.page_state import TrainState
from pages.state.records import Dataset, ModelOnly, Origin, Run
from pages.state.workspace import Workspace
from pages.ui import models, text
from pages.ui.charts import chart, offer_table, table
from pages.ui.copying import copyable
from pages.ui.downloads import download
from pages.ui.errors import error_boundary
from pages.ui.page import Page
from pages.ui.session import action, carry, cite, forget_verdicts
from pages.ui.waiting import with_time_left
from pages.ui.widgets import note_line, row, select, several, valid

_DIMENSIONS = (2, 3, 4, 8, 16, 32, 64, 128)
_CURVATURES = (0.25, 1.0, 2.0, 4.0)
_QUESTION = "Does flat space or the hyperbolic ball predict this data better?"
_UNFINISHED = "The picture fills in as the runs end, and gets its error bars with the last."
_FINISHED = (
    "If the bars of flat space and the ball overlap in a dimension, it is too close to call there."
)
_READING = (
    "Each point is the mean loss over the seeds, on cases that its models never trained on.",
    "Every setting gets the same splits of the cases and the same number of updates. Each tries "
    "the same three learning rates within its training cases, and is then trained at the best.",
    "The bars only set the ball against flat space, case by case and seed by seed. Luck alone "
    "names a winner in at most 1 comparison in 20. More seeds make the bars shorter.",
    "The two geometries may differ in their default clip, which is the greatest length of a state, "
    "or in their weight decay. A win is then checked against flat space with the ball's settings, "
    "which is drawn as a hollow square.",
    "Counting pairs guesses the next event from the last one alone.",
)
_ROWS = (
    "The loss is how surprised a model is by cases that it never trained on, so lower is better. "
    "Pairs is the loss of guessing from the last event alone, and rate is the learning rate."
)
_MOST_ROWS = 100
_HINT = "A click on a point puts its first seed's model in use."


@dataclass(frozen=True)
class _Situation:
    going: Plan | None
    in_use: EventConfig | None
    training: bool  # whether the run in use still is

    @classmethod
    def of(cls, work: Workspace, data: Dataset) -> "_Situation":
        latest = comparisons.latest(work, data)
        going = latest.plan if latest and latest.working else None
        run = next(iter(work.runs_on(data)), None)
        if run is None:
            return cls(going, None, False)
        return cls(going, runs.config_of(run), work.is_training(run))


def show(work: Workspace, page: Page[TrainState], data: Dataset) -> None:
    drawn_for = _Situation.of(work, data)
    controls = row()
    shared = _shared(page, data, drawn_for.going)
    with controls:
        plan = _plan(work, page, data, shared, drawn_for.going)
    if not plan:
        text.note("Choose at least one memory, one dimension and one curvature.")
        return

    def use(place: int) -> None:
        for point in comparisons.so_far(work, data, plan).points:
            if point.place == place:
                run = models.use(work, data, point.config)
                page.change(**settings.of_run(run), cleared=False, frame=None)

    asked = page.state

    @st.fragment(run_every=1 if drawn_for.going or drawn_for.training else None)
    def watch() -> None:
        with error_boundary():
            if _Situation.of(work, data) != drawn_for or page.state != asked:
                st.rerun()  # the controls, the runs and the sidebar show it too
            so_far = comparisons.so_far(work, data, plan)
            forget_verdicts()
            _state(work, page, data, so_far)
            sentence = _UNFINISHED if so_far.missing else _FINISHED
            title = f"Flat space against the ball on {data.name}"
            about = FigureText(title, sentence, *_READING, hint=_HINT)
            cite(lambda: _origin(data, shared, plan))
            drawn = figures.losses(so_far, drawn_for.in_use)
            chart(drawn, "comparison", about, 435, view=hash(plan), on_click=use)

    watch()
    if not drawn_for.going and len(rows := comparisons.so_far(work, data, plan).table):
        with st.expander("The table, and the Python lines that reproduce it"):
            formats = {"loss": "%.3f", "pairs": "%.3f"}
            table(rows, formats)
            about = FigureText(f"Each run of the comparison on {data.name}", _ROWS, _READING[1])
            offer_table(rows, "comparison", about, formats, _MOST_ROWS)
            download("Download the table", "comparison.csv", lambda: to_csv(rows))
            copyable(_python(data, shared, plan), "python", "Copy the lines", "comparison")


def _shared(page: Page[TrainState], data: Dataset, going: Plan | None) -> EventConfig:
    """The data's defaults, with any settings that came from a race."""
    raced = {name: value for name, value in page.state.raced.items() if name in RANGES}
    if raced:
        with note_line(f"These runs keep the race's {listed(runs.spelled(raced))}."):
            reset = action(page.change, raced={})
            st.button("Use the defaults", on_click=reset, disabled=bool(going))
    return datasets.usual_config(data, **raced)


def _plan(
    work: Workspace, page: Page[TrainState], data: Dataset, shared: EventConfig, going: Plan | None
) -> Plan:
    """While a comparison goes on, the controls show it and cannot be changed."""
    fixed = _varied(going) if going else {}

    def some(
        name: str, field: str, usual: Sequence[Any], offered: Sequence[Any], width: int
    ) -> Any:
        binding = page[field]
        value = fixed.get(name, usual if binding.value is None else binding.value)
        # A race or a link may bring a number that is not on offer.
        options = sorted({*offered, *usual, *value}) if name in RANGES else offered
        look = {"format_func": _caption, "disabled": bool(going), "width": width}
        binding = replace(binding, value=list(dict.fromkeys(value)))
        chosen = several(field.capitalize(), options, binding, **look)
        return [option for option in options if option in chosen]

    memory = valid(page.state.memory, MEMORIES, shared.memory)
    varied = {
        "geometry": list(GEOMETRIES),
        "memory": some("memory", "memories", [memory], MEMORIES, 320),
        "dimension": some("dimension", "dimensions", DIMENSIONS, _DIMENSIONS, 300),
        "curvature": some("curvature", "curvatures", [shared.curvature], _CURVATURES, 220),
    }
    if not all(varied.values()):
        return ()
    log = datasets.log_of(work, data)
    binding = replace(page["seeds"], value=fixed.get("seeds", page.state.seeds))
    meaning = "Each seed holds out other cases, and starts training from another place."
    look: dict[str, Any] = {"disabled": bool(going), "help": meaning, "width": 90}
    seeds = select("Seeds", SEED_COUNTS, binding, usual_seeds(log, shared, varied), **look)
    return going or planned(log, shared, varied, seeds)


def _state(work: Workspace, page: Page[TrainState], data: Dataset, so_far: Comparison) -> None:
    """One line: the question and its button, the progress, or the verdict."""
    plan = so_far.plan
    total = len(plan + so_far.controls)
    done = total - len(so_far.missing)
    going = comparisons.latest(work, data)
    style: dict[str, Any] = {"type": "primary", "width": 130}
    if so_far.missing:
        carry(f"Only {done} of {total} runs were done, so there is no verdict.")
    if going and going.working:
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Stop", icon=":material/stop:", **style):
                comparisons.stop(work, data)
                st.rerun()
            doing = "Checking whether the curvature is why. " if so_far.controls else ""
            words = with_time_left(f"{doing}{done} of {total} runs are done", going.job, 1)
            st.progress(min(going.job.latest.share, 1.0), words)
    elif so_far.missing:
        if going and going.job.error:
            text.error(going.job.error)
        wait = in_words(estimates.comparison_seconds(so_far.log, so_far.missing))
        words = f"{_QUESTION} The {len(plan)} runs take {wait}."
        if done:
            words = f"{done} of {total} runs are done. The verdict needs the rest, {wait} more."
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            if st.button("Continue" if done else "Compare", icon=":material/play_arrow:", **style):
                comparisons.start(work, data, plan)
                st.rerun()
            with st.container():
                text.note(words)
    else:
        clear = any(contest.confirmed for contest in so_far.contests)
        tone = "good" if clear else "plain"
        carry(so_far.verdict, tone)
        with note_line(so_far.verdict, tone):
            _widen(page, so_far)


def of_race(run: Run) -> dict[str, Any]:
    """The fields of a state that compares this run's settings in both geometries."""
    config = runs.config_of(run)
    varied = "dimension", "curvature"
    return {
        "view": "compare",
        "memories": (config.memory,),
        "dimensions": (config.dimension,),
        "curvatures": (config.curvature,),
        "raced": {k: v for k, v in run.departures.items() if k in RANGES and k not in varied},
    }


def _widen(page: Page[TrainState], so_far: Comparison) -> None:
    """Offer what is likeliest to show more."""
    varied = _varied(so_far.plan)
    more_seeds = [seeds for seeds in SEED_COUNTS if seeds > varied["seeds"]]
    if "gated" not in varied["memory"]:
        gated = action(page.change, memories=(*varied["memory"], "gated"), seeds=varied["seeds"])
        st.button("Add gated memory", on_click=gated)
    elif more_seeds and not all(contest.better for contest in so_far.contests):
        st.button("Add seeds", on_click=action(page.change, seeds=more_seeds[0]))


def _varied(plan: Plan) -> dict[str, Any]:
    """The arguments of `compare_models` that give this plan."""
    names = "geometry", "memory", "dimension"
    varied = {name: list(dict.fromkeys(getattr(one, name) for one in plan)) for name in names}
    curvatures = sorted(set(filter(None, map(curvature_of, plan))))
    return varied | {"curvature": curvatures, "seeds": len({one.seed for one in plan})}


def _origin(data: Dataset, shared: EventConfig, plan: Plan) -> Origin:
    return Origin(data.name, python=_python(data, shared, plan), credit=origins.credit_of(data))


def _python(data: Dataset, shared: EventConfig, plan: Plan) -> str:
    assert not isinstance(data, ModelOnly)
    return comparison_lines(datasets.origin(data), shared, **_varied(plan))


def _caption(option: str | float) -> str:
    return option.capitalize() if isinstance(option, str) else f"{option:g}"
