"""Which names the server answers to, and that it asks no other host for anything."""

import os
from urllib.parse import urlsplit

from pages.ui import internals


def settle() -> None:
    """Call this as the server starts. It holds for `e2v` and for `streamlit run` alike."""
    internals.answer_to(host_names(os.environ.get("E2V_HOSTS", "")))
    internals.ask_no_other_host()


def host_names(listed: str) -> list[str]:
    """Streamlit matches bare names, so a scheme, a port and the brackets of IPv6 are dropped."""
    names = []
    for entry in listed.replace(",", " ").split():
        if entry.count(":") > 1 and "[" not in entry and "/" not in entry:
            entry = f"[{entry}]"
        names.append(urlsplit(entry if "//" in entry else f"//{entry}").hostname)
    return [name for name in names if name]
