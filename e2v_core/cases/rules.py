"""The conditions that define a group of cases. Workspaces store these, so they load no pandas."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["event", "wait", "attribute", "length", "date", "type", "lasso"]
ONE_OF = "is"
COMPARISONS = ("is above", "is at least", "is at most", "is below", "is between")
DATE_COMPARISONS = ("is on or after", "is before", "is between")
MISSING = "(no value)"


@dataclass(frozen=True)
class Rule:
    """A type or a lasso depends on a model, so its rule lists the cases that it held when made."""

    kind: Kind
    name: str = ""  # of the attribute, the type or the lasso; a wait's limit, such as 1 h
    test: str = ONE_OF
    among: tuple[str, ...] = ()  # events, values, or the two ends of a wait or of a range of days
    bounds: tuple[float, float] = (0.0, 0.0)  # the second is only for "is between"
    listed: str = ""  # a bit for each case, packed
    negated: bool = False

    @property
    def events(self) -> tuple[str, ...]:
        return self.among if self.kind in ("event", "wait") else ()

    def __str__(self) -> str:
        among = " or ".join(self.among) or "…"
        if self.kind == "event":
            return f"{'lacks' if self.negated else 'has'} {among}"
        if self.kind == "wait":
            return f"{'no ' * self.negated}{self.among[1]} within {self.name} of {self.among[0]}"
        if self.kind in ("type", "lasso"):
            return f"not in {self.name}" if self.negated else self.name
        subject = {"length": "length", "date": "start"}.get(self.kind, self.name)
        if self.test == ONE_OF:
            return f"{subject} {'is not' if self.negated else 'is'} {among}"
        ends = self.among if self.kind == "date" else [f"{end:.10g}" for end in self.bounds]
        shown = ends[:2] if self.test == "is between" else ends[:1]
        return f"{subject} {self.test} {' and '.join(shown)}"
