"""Boxes that list likely words, and take any other as typed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from e2v_core.drift.corpus import folded
from e2v_core.errors import InputError
from e2v_core.phrases import counted
from e2v_core.spelling import Spellings
from pages.panels.drift.subject import Study
from pages.ui import text
from pages.ui.page import Binding
from pages.ui.widgets import MOST_LISTED, bound, listing, select

_MOST_CHOSEN = 8
_LISTED = 300  # the browser rebuilds each list at every click
_TYPING: dict[str, Any] = {
    "accept_new_options": True,
    "help": "For a word that is not in the list, type it and choose Add.",
}


def one(label: str, study: Study, binding: Binding, likely: Sequence[str], **more: Any) -> str:
    """The first likely word is the default. The commonest words fill up the list."""
    model = study.model
    listed = list(dict.fromkeys([*likely, *model.words[:_LISTED]]))[:_LISTED]
    if binding.value in model.words and binding.value not in listed:
        listed.append(binding.value)
    checked = replace(binding, write=lambda typed: binding.write(_known(study, typed)))
    return select(label, listed, checked, **_TYPING, **more)


def asked(study: Study, binding: Binding) -> Binding:
    """A link may spell its word in another way, or name one that has no curve here."""
    if binding.value is None or binding.value in study.model.words:
        return binding
    try:
        return replace(binding, value=_known(study, binding.value))
    except InputError as problem:
        text.note(str(problem), "warning")
        return binding


def chosen_in(study: Study, binding: Binding, default: Sequence[str]) -> list[str]:
    asked = default if binding.value is None else binding.value
    return [word for word in dict.fromkeys(asked) if word in study.model.words][:_MOST_CHOSEN]


def several(
    label: str, study: Study, binding: Binding, likely: Iterable[str], chosen: list[str]
) -> None:
    model = study.model
    # Enter takes the first match here, so matches are few, and “tax” is before “taxes”.
    listed = sorted(model.words if len(model.words) <= MOST_LISTED else {*likely, *chosen})
    checked = replace(binding, write=lambda typed: binding.write([_known(study, t) for t in typed]))
    st.multiselect(
        label,
        listed,
        max_selections=_MOST_CHOSEN,
        filter_mode="prefix",
        select_all=False,
        **_TYPING,
        **listing(listed),
        **bound(checked, chosen),
    )


def _known(study: Study, typed: str) -> str:
    """Texts are read in lower case, and events as they are spelled."""
    model = study.model
    corpus = study.corpus
    every = corpus.words if corpus else model.words
    meant = [typed] if typed in every else Spellings(every).meant(typed)
    word = meant[0] if len(meant) == 1 else folded(typed.strip())
    if corpus and word in every and word not in model.words:
        uses = counted(int(corpus.counts[every.index(word)]), "time")
        raise InputError(f"“{word}” is used only {uses}, too few for a curve. {study.coverage}")
    return model.words[model.row(word)]
