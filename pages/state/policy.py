"""Where work is kept, for how long, and within which budgets."""

import os
from dataclasses import dataclass
from math import inf
from pathlib import Path

from platformdirs import user_data_path

MB = 2**20


@dataclass(frozen=True)
class Policy:
    folder: Path | None  # None keeps everything in memory
    hosted: bool = False
    keep_hours: float = inf
    disk_bytes: float = 10_240 * MB
    memory_bytes: float = 2_048 * MB

    @classmethod
    def from_environment(cls, address: str | None) -> "Policy":
        """For a server that listens on `address`. docs/hosting.md lists the variables."""
        hosted = address not in ("localhost", "127.0.0.1", "::1") or "E2V_HOSTS" in os.environ
        home = os.environ.get("E2V_HOME") or user_data_path("event2vec-explorer", appauthor=False)
        # Apart, so that hosting a class for a day does not expire the teacher's own work.
        folder = Path(home).expanduser().absolute() / ("hosted" if hosted else "local")
        in_memory = os.environ.get("E2V_IN_MEMORY", "") not in ("", "0")
        return cls(
            folder=None if in_memory else folder,
            hosted=hosted,
            keep_hours=float(os.environ.get("E2V_KEEP_HOURS", 8 if hosted else cls.keep_hours)),
            disk_bytes=MB * float(os.environ.get("E2V_DISK_MB", cls.disk_bytes / MB)),
            memory_bytes=MB * float(os.environ.get("E2V_MEMORY_MB", cls.memory_bytes / MB)),
        )

    @property
    def summary(self) -> str:
        if self.folder is None:
            return "Your work is kept in memory only."
        return f"Your work is saved on {'the server' if self.hosted else 'this computer'}."

    @property
    def details(self) -> str:
        if self.folder is None:
            also = f", or {self._span} after your last visit" if self.keep_hours < inf else ""
            return (
                "Your work is kept in memory, and is not saved to disk. It is lost when the app "
                f"stops{also}. Save a model as a file to keep it."
            )
        place = (
            "the server that runs this app" if self.hosted else f"this computer, in {self.folder}"
        )
        end = "stay until you delete them"
        if self.keep_hours < inf:
            end = f"are deleted {self._span} after your last visit"
        return f"Your data, runs and choices are saved as you work, on {place}. They {end}."

    @property
    def _span(self) -> str:
        days, hours = divmod(self.keep_hours, 24)
        return f"{days:g} days" if days > 1 and not hours else f"{self.keep_hours:g} hours"
