"""Files that were made for a click on Download, until that visitor's browser has fetched them."""

import secrets
import threading
from dataclasses import dataclass, field
from time import monotonic

_SECONDS = 60


@dataclass(frozen=True)
class Handout:
    cookie: str
    name: str
    content: bytes = field(repr=False)
    made: float = field(default_factory=monotonic)


class Handouts:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_ticket: dict[str, Handout] = {}

    def add(self, cookie: str, name: str, content: bytes) -> str:
        """Gives its ticket. A second file of that name for that visitor replaces the first."""
        ticket = secrets.token_hex(16)
        with self._lock:
            held = self._by_ticket.items()
            self._by_ticket = {t: h for t, h in held if (h.cookie, h.name) != (cookie, name)}
            self._by_ticket[ticket] = Handout(cookie, name, content)
        return ticket

    def get(self, cookie: str, ticket: str) -> Handout | None:
        """A ticket is worth nothing to any other visitor."""
        handout = self._by_ticket.get(ticket)
        return handout if handout and handout.cookie == cookie else None

    def expire(self) -> None:
        with self._lock:
            held = self._by_ticket.items()
            self._by_ticket = {t: h for t, h in held if monotonic() - h.made < _SECONDS}
