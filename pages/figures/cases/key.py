"""The colour of each event, the same in strips, index plots and distributions."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from e2v_core.events import summary
from e2v_core.events.log import EventLog
from e2v_core.space import Rows
from pages.figures.palette import GREY, MANY, PALETTE, colours

_LONGEST_STRIP = 500  # runs


@dataclass(frozen=True, eq=False)
class Key:
    names: list[str]
    colours: list[str]
    of_events: Rows  # each event's place in the two lists
    remark: str = ""

    @classmethod
    def of(cls, log: EventLog) -> "Key":
        """A colour an event. Where they are too many, a colour a stage, or the commonest only."""
        if len(log.names) > len(MANY) and 1 < len(set(log.stages.values())) <= len(PALETTE):
            palette = colours(log.stages.values())
            places = [list(palette).index(log.stages[event]) for event in log.names]
            remark = "Events are coloured by their stage."
            return cls(list(palette), list(palette.values()), np.array(places), remark)
        events = summary.event_table(log).nlargest(len(MANY), "count")
        events = events.assign(colour=MANY[: len(events)]).sort_values("mean position")
        of_events = np.full(len(log.names), len(events))
        of_events[events.index] = np.arange(len(events))
        names = events["name"].tolist()
        shades = events["colour"].tolist()
        if len(events) == len(log.names):
            return cls(names, shades, of_events)
        remark = f"Only the {len(events)} commonest events have colours of their own."
        return cls([*names, "(other events)"], [*shades, GREY], of_events, remark)

    def runs(self, log: EventLog, case: int) -> list[tuple[str, int, str]]:
        """For a strip: each run's event, length and colour."""
        codes = log.codes[log.offsets[case] : log.offsets[case + 1]].tolist()
        runs = [(code, len(list(run))) for code, run in groupby(codes)][:_LONGEST_STRIP]
        return [(log.names[c], count, self.colours[self.of_events[c]]) for c, count in runs]

    def legend(self, log: EventLog, case: int) -> dict[str, str]:
        kinds = dict.fromkeys(self.of_events[log.codes[log.offsets[case] : log.offsets[case + 1]]])
        return {self.names[kind]: self.colours[kind] for kind in kinds}
