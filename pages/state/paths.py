"""The cases that are drawn as a model's paths, and the projection that they share."""

from e2v_core.events.log import EventLog
from e2v_core.trajectories.futures import drawn_futures
from e2v_core.trajectories.trails import Projection
from pages.state.runs import Trained

_SAMPLED = 1_000
_LONGEST_SAMPLED = 200


def sampled(trained: Trained) -> EventLog:
    """Cases that the model makes up, from its own predictions."""

    def sample() -> EventLog:
        cases = drawn_futures(trained.model, [], _SAMPLED, 0, _LONGEST_SAMPLED)[0]
        return EventLog.from_sequences(cases)

    return trained.results.get("sampled", sample)


def log_of(trained: Trained) -> EventLog:
    """A model that was saved without its data has only sampled cases."""
    return trained.log if trained.has_log else sampled(trained)


def projection_of(trained: Trained, raw: bool = False) -> Projection:
    return trained.results.get(
        ("projection", raw), lambda: Projection.of(trained.model, log_of(trained), raw)
    )
