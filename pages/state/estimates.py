"""How long a visitor would wait for training, and which waits are long enough to ask about."""

from e2v_core.analogy.checks import SEEDS
from e2v_core.events import comparison, duration
from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.events.trials import Plan
from pages.state.replays import usual_watching_seconds

ASK_SECONDS = 30.0
# Times the usual. A run that is short even then needs no trial, so no map waits for one.
_SLOWEST = 6


def run_seconds(log: EventLog, config: EventConfig) -> float:
    """Of a run with its replay and its scores."""
    return _usual_run(log, config) * duration.slowness()


def comparison_seconds(log: EventLog, plan: Plan) -> float:
    return comparison.usual_seconds(log, plan) * duration.slowness()


def long_run(log: EventLog, config: EventConfig) -> float | None:
    """The seconds of a run, if they are too many to begin it unasked."""
    return _if_long(_usual_run(log, config))


def long_retraining(log: EventLog, config: EventConfig) -> float | None:
    """Likewise, of training again on other seeds."""
    return _if_long(SEEDS * duration.usual_training_seconds(log, config))


def _usual_run(log: EventLog, config: EventConfig) -> float:
    config = config.for_log(log)
    return duration.usual_training_seconds(log, config) + usual_watching_seconds(log, config)


def _if_long(usual: float) -> float | None:
    if usual * _SLOWEST <= ASK_SECONDS:
        return None
    seconds = usual * duration.slowness()
    return seconds if seconds > ASK_SECONDS else None
