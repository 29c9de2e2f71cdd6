"""Torch takes seconds to import, so it loads while the browser starts and the visitor reads."""

from importlib import import_module
from threading import Thread

_thread = Thread(target=import_module, args=["pages.ui.waiting"], daemon=True)


def begin() -> None:
    _thread.start()


def finish() -> None:
    """Call this before importing the core: two threads in one package can deadlock."""
    if _thread.is_alive():
        _thread.join()
