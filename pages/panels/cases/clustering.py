"""The types of the cases in use, which the map, the groups and the waits all draw on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import streamlit as st

from e2v_core.cases.groups import matching, packed
from e2v_core.cases.paths import Paths
from e2v_core.cases.profiles import ClusterProfile, cluster_profiles
from e2v_core.cases.rules import Rule
from e2v_core.cases.types import Separation, Types, separation_of, suggesting
from pages.figures.maps import Colouring
from pages.figures.palette import MANY
from pages.state import cases, groups
from pages.state.cases import Cases
from pages.state.jobs import Results
from pages.state.page_state import CaseState
from pages.state.records import CaseNotes
from pages.state.runs import Trained
from pages.ui.waiting import result

MOST_TYPES = 12


@dataclass(frozen=True, eq=False)
class Clustering:
    trained: Trained
    suggestion: Separation
    types: Types
    results: Results

    @cached_property
    def profiles(self) -> list[ClusterProfile]:
        return self.results.get("profiles", lambda: cluster_profiles(self.types))

    @cached_property
    def separation(self) -> Separation:
        return self.results.get("separation", lambda: separation_of(self.trained.model, self.types))

    @property
    def verdict(self) -> str:
        paths = len(self.types.of_points)
        if self.separation.clear and paths < 2 * self.types.count:
            return f"The log has only {paths} different paths, so the types mostly just list them."
        return self.separation.verdict

    @property
    def tone(self) -> str:
        return "good" if self.separation.clear else "warning"

    @property
    def doubt(self) -> str:
        """For anything that is shown by type, away from the verdict."""
        return "" if self.separation.clear else self.verdict

    @cached_property
    def names(self) -> list[str]:
        """Numbered, so that no two are the same."""
        given = self._notes.type_names
        return [
            f"{number + 1}. {given.get(key, profile.name)}"
            for number, (key, profile) in enumerate(zip(self.keys, self.profiles, strict=True))
        ]

    @cached_property
    def keys(self) -> list[str]:
        """Under which each type's name is kept. A name follows its cases to another model."""
        notes = self._notes
        own = [f"{self.trained.id}-{self.types.count}-{n + 1}" for n in range(self.types.count)]
        for number, key in enumerate(own):
            if key in notes.type_names and key not in notes.type_cases:  # stored without them
                self._name(key, number, notes.type_names[key])
        named = tuple(notes.type_cases.items())
        heirs = self.results.get(
            ("heirs", named), lambda: matching(dict(named), self.types.of_cases)
        )
        return [k if k in notes.type_names else heirs.get(n, k) for n, k in enumerate(own)]

    @property
    def unused_names(self) -> list[str]:
        """Those that the visitor gave to cases which are no type here."""
        given = self._notes.type_names
        used = {given.get(key) for key in self.keys}
        return [name for name in dict.fromkeys(given.values()) if name not in used]

    def given_name(self, number: int) -> str:
        return self._notes.type_names.get(self.keys[number], "")

    def rename(self, number: int, name: str) -> None:
        self._name(self.keys[number], number, name)

    def _name(self, key: str, number: int, name: str) -> None:
        rule = self._rule(number, f"{number + 1}. {name.strip() or self.profiles[number].name}")
        groups.name_type(self.trained.work, self.trained.data, key, rule, name)

    @property
    def _notes(self) -> CaseNotes:
        return groups.notes(self.trained.work, self.trained.data)

    def cases(self, number: int) -> Cases:
        return Cases(self.names[number], self.types.of_cases == number)

    def rule(self, number: int) -> Rule:
        return self._rule(number, self.names[number])

    def _rule(self, number: int, name: str) -> Rule:
        return Rule("type", f"type {name}", listed=packed(self.types.of_cases == number))

    @property
    def of_cases(self) -> "pd.Series[str]":
        return pd.Series(np.array(self.names, object)[self.types.of_cases], name="type")

    def colouring(self, values: pd.Series) -> Colouring:
        return Colouring(values, dict(zip(self.names, MANY, strict=False)))


def paths_of(trained: Trained, final: bool = False) -> Paths:
    with st.spinner("Following every case"):
        return cases.paths_of(trained, final)


def most_types(trained: Trained) -> int:
    return min(MOST_TYPES, len(cases.paths_of(trained).space))


def asked_count(trained: Trained) -> int | None:
    """The number of types that the Cases page was last asked for."""
    return trained.work.undo_stack(trained.data.id, CaseState).state(CaseState).types


def of(trained: Trained, count: int | None = None) -> Clustering:
    """Into so many types, or as many as Cases was asked for, or else as many as are suggested."""
    paths = paths_of(trained)
    suggestion = result(trained.results, "suggestion", lambda: suggesting(trained.model, paths))
    count = min(max(count or asked_count(trained) or suggestion.count, 1), most_types(trained))
    results = trained.results.under("types", count)
    labels = results.get("labels", lambda: Types.of(paths, count).of_points)
    return Clustering(trained, suggestion, Types(paths, labels), results)
