"""Choosing a date, or a stretch of periods, within the span of a drift model."""

from dataclasses import replace
from typing import Any

import streamlit as st

from e2v_core.drift.model import DriftModel
from e2v_core.drift.periods import Periods
from pages.ui.page import Binding
from pages.ui.widgets import bound


def date_slider(
    label: str, binding: Binding, model: DriftModel, default: float, **more: Any
) -> float:
    calendar = model.periods.calendar
    # The default may be finer than the stops, and is then one more of them.
    stops = {calendar.spell(default): default} | calendar.stops
    asked = default if binding.value is None else binding.value
    asked = min(max(asked, calendar.start), calendar.end)
    date = calendar.spell(asked if calendar.spell(asked) in stops else calendar.nearest(asked))
    own = replace(
        binding,
        key=f"{binding.key}-{hash(tuple(stops))}",
        write=lambda to: binding.write(stops[to]),
    )
    st.select_slider(label, sorted(stops, key=stops.__getitem__), **bound(own, date), **more)
    return stops[date]


def periods_between(periods: Periods, dates: tuple[float, float] | None) -> tuple[int, int]:
    """The first and last periods that two dates reach into."""
    first, last = periods.holding(sorted(dates or periods.span)).tolist()
    return first, last


def periods_slider(label: str, binding: Binding, periods: Periods, **more: Any) -> None:
    """Its binding holds dates, so that they keep their meaning when the periods change."""
    labels = periods.labels

    def write(ends: tuple[str, str]) -> None:
        first, last = sorted(map(labels.index, ends))
        dates = float(periods.firsts[first]), float(periods.lasts[last])
        binding.write(None if dates == periods.span else dates)

    value = tuple(labels[period] for period in periods_between(periods, binding.value))
    own = replace(binding, key=f"{binding.key}-{hash(tuple(labels))}", write=write)
    st.select_slider(label, labels, (labels[0], labels[-1]), **bound(own, value), **more)
