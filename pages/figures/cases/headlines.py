"""A share of cases as a headline number, with all that it takes to read it alone."""

import numpy as np

from e2v_core.cases.survival import Wait
from e2v_core.durations import length_of
from e2v_core.phrases import counted, listed
from e2v_core.space import Mask
from pages.figures.style import percent
from pages.state.bodies import Number


def of_share(share: float, meaning: str, count: str, group: str) -> Number:
    return Number(percent(share), meaning, {"Count": count, "Group": group})


def of_wait(wait: Wait, first: str, then: str, within: str, group: str, median: str) -> Number:
    limit = length_of(within, wait.dated)
    share, low, high = wait.at(limit)[["share", "low", "high"]].iloc[0]
    arrived = np.count_nonzero(wait.times <= limit)
    facts = {
        "Count": f"{arrived:,} of the {counted(len(wait), 'case')} with “{first}”",
        "Group": group,
        "Likely range": f"{percent(low, 1)} to {percent(high, 1)} (a 95% interval)",
        "Wait": median,
    }
    value = f"At least {percent(share, 1)}" if is_floor(wait, limit) else percent(share, 1)
    return Number(value, f"of cases reach “{then}” within {within} of “{first}”", facts)


def is_floor(wait: Wait, limit: float) -> bool:
    """Whether more cases may get there in time, after the log has stopped."""
    return bool(limit > wait.watched.max() and not wait.reached.all())


def cautions(wait: Wait, first: str, then: str, within: str, had_before: Mask) -> list[str]:
    """What a reader could take a timed share to mean, wrongly. `had_before` is over the log."""
    limit = length_of(within, wait.dated)
    unknown = ~wait.reached & (wait.watched < limit)
    missed = (wait.times > limit) & ~unknown
    early = had_before[wait.cases]
    parts = {
        "had it late": missed & wait.reached,
        f"had it only before “{first}”": missed & ~wait.reached & early,
        "never had it in this log": missed & ~wait.reached & ~early,
    }
    sentences = []
    if (missed & ~wait.reached).any():
        counts = [f"{part.sum():,} {words}" for words, part in parts.items() if part.any()]
        cases = counted(missed.sum(), "case")
        sentences.append(f"Of the {cases} without “{then}” in time, {listed(counts)}.")
    if unknown.any():
        sentences.append(
            f"The log stops too soon to tell for {counted(unknown.sum(), 'case')}, so the share is "
            "an estimate that allows for them."
        )
    return [" ".join(sentences)] if sentences else []
