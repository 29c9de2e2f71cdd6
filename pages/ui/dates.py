"""Choosing a date, or two, within the span of a drift model."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from e2v_core.drift.model import DriftModel
from pages.ui.asking import Home
from pages.ui.widgets import bound


def date_slider(
    label: str, home: Home, model: DriftModel, default: float | tuple[float, float], **more: Any
) -> Any:
    start, end = model.periods.span
    decimals = model.periods.decimals + (end - start < 10)
    dates = np.round(default if home.value is None else home.value, decimals).clip(start, end)
    value = tuple(sorted(dates.tolist())) if dates.ndim else float(dates)
    st.slider(
        label,
        start,
        end,
        None,
        10.0**-decimals,
        f"%.{decimals}f",
        **bound(replace(home, key=f"{home.key}-{start}-{end}"), value),
        **more,
    )
    return value
