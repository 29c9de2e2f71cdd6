"""What can be said of a case's end where the log was cut off."""

from e2v_core.cases import waits
from pages.figures.style import percent
from pages.state.runs import Trained


def has_times(trained: Trained) -> bool:
    """In a wide table, the next event always comes in the next period."""
    return trained.has_log and trained.log.years is not None


def bound_on_ending(trained: Trained, last: str) -> str | None:
    """A sentence, where the model has taken cases that are still waiting for ones that ended."""
    if not has_times(trained):
        return None
    wait = trained.data_results.get(("any next", last), lambda: waits.to_next(trained.log, last))
    if not wait.cut_off:
        return None
    return f"At most {percent(1 - wait.ever)} of cases end after “{last}”."
