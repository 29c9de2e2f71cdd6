"""Long work is a generator of `Progress`. Its last item holds the result."""

from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any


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
