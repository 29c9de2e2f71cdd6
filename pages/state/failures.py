"""What becomes of an error that is our fault, and not that of the input."""

import logging

UNEXPECTED = "Something went wrong on our side"

_log = logging.getLogger(__name__)


def reported(error: Exception) -> str:
    """Log the traceback, and give the message to show in its place."""
    _log.error("An unexpected error", exc_info=error)
    cause = "the memory ran out" if isinstance(error, MemoryError) else type(error).__name__
    return f"{UNEXPECTED} ({cause}). Your work is kept, and the app's log has the details."
