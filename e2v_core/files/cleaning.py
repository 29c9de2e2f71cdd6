"""Optional changes to a log before training. Each adds a note on what it did."""

from dataclasses import replace

import numpy as np

from e2v_core.errors import InputError
from e2v_core.events.log import EventLog, offsets_of


def without_repeats(log: EventLog) -> EventLog:
    fresh = (log.positions == 0) | (log.codes != np.roll(log.codes, 1))
    note = f"Collapsed {(~fresh).sum():,} events that repeated the one before."
    offsets = offsets_of(np.bincount(log.case_of[fresh]))
    return replace(log, offsets=offsets, notes=(*log.notes, note), **log.rows(fresh))


def with_end(log: EventLog, name: str) -> EventLog:
    if name in log.names:
        raise InputError(f"The log already has an event “{name}”. Give the end another name.")
    ends = log.offsets[1:]
    years = log.years
    if years is not None:
        years = np.insert(years, ends, years[ends - 1])
    return replace(
        log,
        names=(*log.names, name),
        codes=np.insert(log.codes, ends, len(log.names)),
        offsets=offsets_of(log.lengths + 1),
        years=years,
        notes=(*log.notes, f"Added “{name}” to the end of every case."),
    )
