"""Generated logs in which something true is planted."""

from collections.abc import Callable

from e2v_core.datasets.clinic import PATIENTS, clinic
from e2v_core.errors import require_choice, require_range
from e2v_core.events.log import EventLog

WORLDS: dict[str, Callable[[int, int | None], EventLog]] = {
    "clinic": lambda seed, count: clinic(seed, count or PATIENTS)[0],
}


def world(name: str, seed: int = 0, *, count: int | None = None) -> EventLog:
    """Generate a log with known answers. Its `notes` say what is planted in it.

    Args:
        name: "clinic" gives simulated patients with times and attributes.
        seed: The same seed gives the same log.
        count: The number of cases. The clinic has 2,000 by default.
    """
    require_choice("name", name, WORLDS)
    require_range("seed", seed, 0, 2**32 - 1)
    if count is not None:
        require_range("count", count, 1, 200_000)
    return WORLDS[name](seed, count)
