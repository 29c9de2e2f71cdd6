"""Starting the app."""

import os
import runpy
import socket
import sys
from typing import Annotated

from typer import Option

from e2v_core.resources import APP_FOLDER


def app(
    port: Annotated[
        int | None, Option(min=1, max=65535, help="By default, the first free one from 8501.")
    ] = None,
    address: Annotated[
        str, Option(help="Where to listen. 0.0.0.0 lets in anyone who can reach you.")
    ] = "localhost",
    in_memory: Annotated[
        bool, Option("--in-memory", help="Save no work to disk, as for sensitive data.")
    ] = False,
) -> None:
    """Start the app in the browser."""
    if in_memory:
        os.environ["E2V_IN_MEMORY"] = "1"
    flags = [f"--server.address={address}"]
    if port:
        flags.append(f"--server.port={port}")
    name = socket.gethostname() if address in ("0.0.0.0", "::") else address
    if ":" in name:  # a URL has an IPv6 address in brackets
        name = f"[{name}]"
    flags.append(f"--browser.serverAddress={name}")
    # Otherwise the app answers to the names of loopback, and to those in E2V_HOSTS.
    if address not in ("localhost", "127.0.0.1", "::1") and "E2V_HOSTS" not in os.environ:
        flags.append("--server.allowedHosts=*")
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")
