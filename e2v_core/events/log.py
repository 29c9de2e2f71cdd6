"""An event log: one sequence of events for each case."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core import limits
from e2v_core.archive import Arrays, Header
from e2v_core.errors import InputError, unknown_name
from e2v_core.years import as_moments

_LEAST_WEIGHT = 1e-9  # of the mean, so that no set of cases weighs nothing at all


@dataclass(frozen=True, eq=False, repr=False)
class EventLog:
    """A sequence of events for each case. `len(log)` is the number of cases.

    Make one with `read_events`, `life_paths` or `EventLog.from_sequences`.

    Attributes:
        names: The event types.
        codes: Every event, as an index into `names`.
        offsets: Case i holds `codes[offsets[i]:offsets[i + 1]]`.
        cases: A row a case. The index is its id, and the columns are its attributes.
        years: When each event happened, if that is known.
        stages: A group for each event type, if there are groups.
        chances: The probability of each event, by the generator that drew it, if one did.
        notes: What the reader assumed or left out.
        dated: Whether `years` are dates, as years with a fraction, and not plain steps.
        late: The attributes that the file gives only after a case's first event.
        weight: The column of `cases` that holds survey weights, if one does.
        periods: The headers of a wide table's periods.
        period_of: Every event's period, as an index into `periods`.
        until: The last time in the log that this one was cut from.
    """

    names: tuple[str, ...]
    codes: NDArray[np.int64]
    offsets: NDArray[np.int64]
    cases: pd.DataFrame
    years: NDArray[np.float64] | None = None
    stages: Mapping[str, str] = field(default_factory=dict)
    chances: NDArray[np.float64] | None = None
    notes: tuple[str, ...] = ()
    dated: bool = False
    late: tuple[str, ...] = ()
    weight: str | None = None
    periods: tuple[str, ...] = ()
    period_of: NDArray[np.int64] | None = None
    until: float | None = None

    def __post_init__(self) -> None:
        limits.require_at_most(len(self.codes), limits.EVENTS, "events", "Use fewer cases.")
        limits.require_at_most(
            len(self.names),
            limits.EVENT_TYPES,
            "event types",
            "Check the event column, or fold rare events into one.",
        )

    @classmethod
    def from_sequences(cls, sequences: Iterable[Sequence[str]]) -> "EventLog":
        """Make a log from lists of event names.

        Args:
            sequences: The events of each case, in order.

        Returns:
            A log whose cases are numbered from 1. Empty ones are left out.
        """
        given = list(sequences)
        if any(isinstance(sequence, str) for sequence in given):
            raise InputError("Give each sequence as a list of event names, not as one string.")
        kept = {str(number): s for number, s in enumerate(given, 1) if len(s)}
        if not kept:
            raise InputError("There are no events. Give at least one sequence that holds some.")
        events = pd.Series([str(event) for event in chain.from_iterable(kept.values())])
        codes, names = pd.factorize(events, sort=True)
        offsets = offsets_of(np.array([len(sequence) for sequence in kept.values()]))
        return cls(tuple(names), codes, offsets, pd.DataFrame(index=list(kept)))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __repr__(self) -> str:
        return f"EventLog({len(self):,} cases, {len(self.codes):,} events, {len(self.names)} types)"

    def without(self, *events: str) -> "EventLog":
        """Hide some event types.

        Args:
            events: Their names.

        Returns:
            A new log. A case that holds nothing else is left out of it, with a note.
        """
        self.require(events)
        shown = ~pd.Index(self.names).isin(events)
        if not shown[self.codes].any():
            raise InputError("That would hide every event. Leave some.")
        log = self.only(shown[self.codes])._renamed({n: n for n in self.names if n not in events})
        if emptied := len(self) - len(log):
            note = f"Left out {emptied:,} of the cases, which held only hidden events."
            log = replace(log, notes=(*log.notes, note))
        return log

    def merged(self, groups: Mapping[str, Sequence[str]]) -> "EventLog":
        """Make one event type of several.

        Args:
            groups: For each new name, the events that take it. An event that has the name already
                keeps it.

        Returns:
            A new log with as many events.
        """
        if not isinstance(groups, Mapping) or any(isinstance(g, str) for g in groups.values()):
            raise InputError('Give a list of events for each new name, as in {"C": ["A", "B"]}.')
        renamed: dict[str, str] = {}
        for name, events in groups.items():
            if not (isinstance(name, str) and name.strip()):
                raise InputError("Give the merged event a name.")
            self.require(events)
            for event in events:
                if renamed.setdefault(event, name) != name:
                    raise InputError(f"“{event}” is listed under two new names. Choose one.")
        limits.require_short_names(pd.Index(list(groups), str), "An event's name")
        return self._renamed({name: renamed.get(name, name) for name in self.names})

    def require(self, events: Collection[str]) -> None:
        """Raise `InputError` unless the log has all of these event types."""
        for event in events:
            if not isinstance(event, str):
                raise InputError(f"An event's name is a string, not {event!r}.")
            if event not in self.names:
                raise unknown_name(event, self.names, "event")

    def _renamed(self, names: Mapping[str, str]) -> "EventLog":
        """`names` has the new name of each event type that stays."""
        new = pd.Index(sorted(set(names.values())))
        codes = new.get_indexer([names.get(name) for name in self.names])[self.codes]
        stages = {names[event]: stage for event, stage in self.stages.items() if event in names}
        return replace(self, names=tuple(new), codes=codes, stages=stages, chances=None)

    @property
    def attributes(self) -> pd.DataFrame:
        """The columns of `cases` that describe them, which survey weights do not."""
        return self.cases.drop(columns=self.weight) if self.weight else self.cases

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """Each case's survey weight, scaled to a mean of 1. Without such weights, all are 1."""
        given = np.nan_to_num(self.cases[self.weight].to_numpy(float)) if self.weight else None
        if given is None or not given.any():
            return np.ones(len(self))
        return (given / given.mean()).clip(min=_LEAST_WEIGHT)

    @cached_property
    def times(self) -> NDArray[np.float64] | None:
        """What waits are measured by: `years`, or else the numbers of a wide table's periods."""
        return self.years if self.period_of is None else self.period_of.astype(float)

    @cached_property
    def end(self) -> float | None:
        """The last of the `times` up to which the cases were watched."""
        if self.times is None:
            return None
        return float(self.times.max(initial=-np.inf if self.until is None else self.until))

    @cached_property
    def sequences(self) -> list[list[str]]:
        """The event names of every case."""
        events = np.array(self.names, dtype=object)[self.codes].tolist()
        return [events[start:stop] for start, stop in pairwise(self.offsets.tolist())]

    def sequence(self, case: int) -> list[str]:
        """The event names of the case in this row."""
        return [self.names[c] for c in self.codes[self.offsets[case] : self.offsets[case + 1]]]

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        """The number of events in each case."""
        return np.diff(self.offsets)

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """How often each of `names` occurs."""
        return np.bincount(self.codes, minlength=len(self.names))

    @cached_property
    def first_counts(self) -> NDArray[np.int64]:
        """How many cases begin with each of `names`."""
        return np.bincount(self.codes[self.offsets[:-1]], minlength=len(self.names))

    @cached_property
    def leads(self) -> NDArray[np.int64]:
        """How often each of `names` is followed by another event."""
        return np.bincount(self.codes[self.predicted - 1], minlength=len(self.names))

    @property
    def dates(self) -> NDArray[np.datetime64] | None:
        """When each event happened, in UTC and to the millisecond, if the times are dates."""
        return as_moments(self.years) if self.dated and self.years is not None else None

    @property
    def case_of(self) -> NDArray[np.int64]:
        """For each event, the row of its case."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @property
    def positions(self) -> NDArray[np.int64]:
        """Each event's place in its case, from 0."""
        return np.arange(len(self.codes)) - np.repeat(self.offsets[:-1], self.lengths)

    @property
    def predicted(self) -> NDArray[np.int64]:
        """Indices of the events that follow another: the ones a model is asked to predict."""
        return np.flatnonzero(self.positions)

    @cached_property
    def variant_of(self) -> NDArray[np.int64]:
        """For each case, a number shared by identical sequences. The commonest has 0."""
        seen: dict[bytes, int] = {}
        keys = (self.codes[a:b].tobytes() for a, b in pairwise(self.offsets.tolist()))
        found = np.array([seen.setdefault(key, len(seen)) for key in keys])
        return np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found]

    @cached_property
    def variant_examples(self) -> NDArray[np.int64]:
        """For each variant, commonest first, the row of its first case."""
        return np.unique(self.variant_of, return_index=True)[1]

    def sample(self, events: int, longest: int = limits.EVENTS) -> "EventLog":
        """Random cases, always the same, each cut after `longest`, with at most so many events."""
        order = np.random.default_rng(0).permutation(len(self))
        sizes = self.lengths[order].clip(max=longest).cumsum()
        return self.take(order[sizes <= events], longest)

    def take(self, cases: NDArray[np.int64], longest: int = limits.EVENTS) -> "EventLog":
        """These cases, cut after `longest` events, with the same event names."""
        lengths = self.lengths[cases].clip(max=longest)
        offsets = offsets_of(lengths)
        rows = np.repeat(self.offsets[cases] - offsets[:-1], lengths) + np.arange(offsets[-1])
        return self._part(cases, offsets, rows)

    def only(self, events: NDArray[np.bool_]) -> "EventLog":
        """The events that are marked, and the cases that have any of them."""
        lengths = np.bincount(self.case_of[events], minlength=len(self))
        cases = np.flatnonzero(lengths)
        return self._part(cases, offsets_of(lengths[cases]), np.flatnonzero(events))

    def parts(self) -> tuple[Header, Arrays]:
        """The log as an .e2v file holds it."""
        cells = self.cases.astype(object).where(self.cases.notna(), None)
        data = {
            "cases": self.cases.index.tolist(),
            "attributes": cells.to_dict("list"),
            "notes": self.notes,
            "dated": self.dated,
            "late": self.late,
            "weight": self.weight,
            "periods": self.periods,
            "until": self.until,
        }
        arrays = {
            "data.codes": self.codes.astype(np.int32),
            "data.offsets": self.offsets,
            "data.years": self.years,
            "data.chances": self.chances,
            "data.period_of": None if self.period_of is None else self.period_of.astype(np.int32),
        }
        header = {"kind": "log", "names": self.names, "stages": dict(self.stages), "data": data}
        return header, arrays

    def _part(
        self, cases: NDArray[np.int64], offsets: NDArray[np.int64], events: NDArray[np.int64]
    ) -> "EventLog":
        columns = {name: getattr(self, name) for name in ("codes", "years", "chances", "period_of")}
        kept = {name: values[events] for name, values in columns.items() if values is not None}
        return replace(self, offsets=offsets, cases=self.cases.iloc[cases], until=self.end, **kept)


def offsets_of(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)


def require_trainable(log: EventLog) -> None:
    if not len(log):
        raise InputError("The log has no cases, so there is nothing to learn from.")
    if len(log.names) < 2:
        raise InputError(
            f"The log has only one event type, “{log.names[0]}”, so there is nothing to "
            "predict. Check the event column."
        )
    if log.lengths.max() < 2:
        raise InputError(
            "Every case has only one event, so there is no next event to learn. "
            "Check the case column."
        )
