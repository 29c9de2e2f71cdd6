"""Long work is a generator of `Progress`. Its last item holds the result."""

from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any

_SECONDS_TO_JUDGE_BY = 3.0


@dataclass(frozen=True, eq=False)
class Progress:
    share: float  # of the work done, from 0 to 1
    doing: str = ""
    value: Any = None


Work = Generator[Progress, None, None]


def finish(work: Iterable[Progress]) -> Any:
    return deque(work, maxlen=1)[0].value


def within(
    work: Generator[Progress, None, Any], low: float, high: float, doing: str = ""
) -> Generator[Progress, None, Any]:
    """Report `work` as the stretch from `low` to `high`. `yield from` gives its result."""
    value = None
    while True:
        try:
            progress = next(work)
        except StopIteration as end:
            return value if end.value is None else end.value
        value = progress.value
        yield Progress(low + (high - low) * progress.share, doing or progress.doing)


def seconds_left(spent: float, share: float, goal: float = 1.0) -> float | None:
    """spent · (goal − share) / share. None while it is too early to tell, and at the goal."""
    if spent < _SECONDS_TO_JUDGE_BY or not 0 < share < goal:
        return None
    return spent * (goal - share) / share


def in_words(seconds: float) -> str:
    """An estimate, as roughly as it is known: “about 40 seconds”, or “about 3 minutes”."""
    if seconds < 1.5:
        return "about a second"
    if seconds < 10:
        return f"about {round(seconds)} seconds"
    if seconds < 90:
        return f"about {5 * round(seconds / 5)} seconds"
    if seconds < 90 * 60:
        return f"about {round(seconds / 60)} minutes"
    return f"about {round(seconds / 3_600):,} hours"
