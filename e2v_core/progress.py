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


def part(
    work: Iterable[Progress], index: float, count: float, doing: str = ""
) -> Generator[Progress, None, Any]:
    """Report `work` as one of `count` equal parts. `yield from` gives its result."""
    value = None
    for progress in work:
        value = progress.value
        yield Progress((index + progress.share) / count, doing or progress.doing)
    return value
