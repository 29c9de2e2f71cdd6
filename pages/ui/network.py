"""Which names the server answers to, and that it asks no other host for anything."""

import os
from urllib.parse import urlsplit

from streamlit import config, net_util


def settle() -> None:
    """Call this as the server starts. It holds for `e2v` and for `streamlit run` alike."""
    names = host_names(os.environ.get("E2V_HOSTS", ""))
    # The first list is for the Host header. The second is for the Origin, which differs from
    # that behind a proxy that drops the port or gives its own Host.
    for option in "server.allowedHosts", "server.corsAllowedOrigins":
        config.set_option(option, [*config.get_option(option), *names])
    # Before it refuses a foreign Origin, Streamlit looks up this machine's addresses, and asks a
    # public service for one of them. No option turns that off.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def host_names(listed: str) -> list[str]:
    """Streamlit matches bare names, so a scheme, a port and the brackets of IPv6 are dropped."""
    names = []
    for entry in listed.replace(",", " ").split():
        if entry.count(":") > 1 and "[" not in entry and "/" not in entry:
            entry = f"[{entry}]"
        names.append(urlsplit(entry if "//" in entry else f"//{entry}").hostname)
    return [name for name in names if name]
