"""Boxes that list likely words, and take any other as typed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from e2v_core.drift.corpus import folded
from e2v_core.drift.model import DriftModel
from pages.ui.asking import Home
from pages.ui.widgets import MOST_LISTED, bound, select

_TYPING: dict[str, Any] = {
    "accept_new_options": True,
    "help": "For a word that is not in the list, type it and choose Add.",
}


def one(label: str, model: DriftModel, home: Home, likely: Sequence[str], width: int) -> str:
    """The first likely word is the default. The commonest words fill up the list."""
    listed = list(dict.fromkeys([*likely, *model.words[:MOST_LISTED]]))[:MOST_LISTED]
    if home.value in model.words and home.value not in listed:
        listed.append(home.value)
    checked = replace(home, write=lambda typed: home.write(_known(model, typed)))
    return select(label, listed, checked, width=width, **_TYPING)


def several(
    label: str,
    model: DriftModel,
    home: Home,
    likely: Iterable[str],
    default: Sequence[str],
    most: int,
) -> list[str]:
    asked = default if home.value is None else home.value
    chosen = [word for word in dict.fromkeys(asked) if word in model.words][:most]
    # Enter takes the first match here, so matches are few, and “tax” is before “taxes”.
    listed = sorted(model.words if len(model.words) <= MOST_LISTED else {*likely, *chosen})
    checked = replace(home, write=lambda typed: home.write([_known(model, t) for t in typed]))
    st.multiselect(
        label,
        listed,
        max_selections=most,
        filter_mode="prefix",
        select_all=False,
        **_TYPING,
        **bound(checked, chosen),
    )
    return chosen


def _known(model: DriftModel, typed: str) -> str:
    """Texts are read in lower case, and events as they are spelled."""
    word = typed if typed in model.words else folded(typed.strip())
    return model.words[model.row(word)]
