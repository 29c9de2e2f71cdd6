"""What comes after a history: by the model, and in the real cases."""

import pandas as pd

from e2v_core.cases import waits
from e2v_core.phrases import counted
from e2v_core.trajectories.one_history import what_followed
from pages.figures import arithmetic as figures
from pages.figures.cases.durations import spelled
from pages.figures.endings import bound_on_ending, has_times
from pages.figures.style import percent
from pages.panels.trajectories.history import History
from pages.ui import text
from pages.ui.charts import picture
from pages.ui.session import carry

_FEWEST_FOLLOWED = 20  # real cases with the history, for their shares to be shown


def show(history: History) -> None:
    ending, how_ending = _ending(history)
    text.note(ending)
    carry(ending, "plain")
    text.heading("If the case goes on: click an event to add it")
    chances = history.trained.model.next_events(history.so_far)
    bars = {"The model": chances}
    how = [how_ending]
    if real := _real_shares(history):
        bars |= real
        how.append("The real cases are all those that began with just this history and went on.")
    if usual := _usual_waits(history, figures.likeliest(bars, history.came_next)):
        how.append(
            f"A usual wait is the median time from “{history.so_far[-1]}” to an event, when that "
            "comes next."
        )
    sentence = f"If it goes on, “{chances.index[0]}” is likeliest, at {percent(chances.iloc[0])}."
    drawn = figures.next_events(bars, history.came_next, usual)
    about = history.about("What comes next", sentence, *how)
    picture("chances", "next", drawn, about, 310, click=history.append)


def _ending(history: History) -> tuple[str, str]:
    """A sentence on whether the case ends here, and one on how that is known."""
    model = history.trained.model
    if bound := bound_on_ending(history.trained, history.so_far[-1]):
        return (
            bound,
            "The log stops while cases are still waiting there, so their ends are unknown.",
        )
    codes = model.codes(history.so_far)
    count, by_history = model.endings.evidence(codes)
    after = "histories like this" if by_history else "this event"
    if not model.counts[codes[-1]]:
        after = "any event"
    return (
        f"The chance that the case ends here is {percent(model.chance_of_ending(history.so_far))}.",
        "Ending means that no event at all comes next, and its chance goes by what happened after "
        f"{after} in training ({counted(count, 'time')}).",
    )


def _real_shares(history: History) -> dict[str, "pd.Series[float]"]:
    """Under their name in the legend, if there are enough cases."""
    trained = history.trained
    if not trained.has_log:
        return {}
    log = trained.log
    key = "followed", *history.so_far
    shares, count = trained.data_results.get(key, lambda: what_followed(log, history.so_far))
    name = f"{count:,} {'weighted' if log.weight else 'real'} cases"
    return {name: shares} if count >= _FEWEST_FOLLOWED else {}


def _usual_waits(history: History, events: list[str]) -> dict[str, str]:
    if not has_times(history.trained):
        return {}
    log = history.trained.log
    last = history.so_far[-1]
    key = "waits after", last, *events
    usual = history.trained.data_results.get(
        key, lambda: waits.usual_waits_after(log, last, events)
    )
    return {event: spelled(wait, log.dated) for event, wait in usual.dropna().items()}
