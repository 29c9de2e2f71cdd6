"""Torch takes seconds to import, so it loads while the browser starts or the visitor reads."""

import gc
from functools import cache
from threading import Lock, Thread, Timer

LIGHT_PAGES = ("", "start", "lessons")  # these draw without it, and sooner if it waits
_starting = Lock()


def on_visit(page: str) -> None:
    timer = Timer(2.5 if page in LIGHT_PAGES else 0, _thread)
    timer.daemon = True
    timer.start()


def finish() -> None:
    """Call this before importing the core: two threads in one package can deadlock."""
    _thread().join()


def _thread() -> Thread:
    with _starting:
        return _started()


@cache
def _started() -> Thread:
    thread = Thread(target=_load, daemon=True)
    thread.start()
    return thread


def _load() -> None:
    # Imports make many objects and no garbage, so the collector need never look through them.
    gc.disable()
    try:
        import pages.ui.models  # noqa: F401

        gc.freeze()
    finally:
        gc.enable()
