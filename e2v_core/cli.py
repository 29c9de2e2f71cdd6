"""The `e2v` command. Heavy modules are imported inside commands, so that help is instant."""

import os
import sys
from typing import Annotated

import typer

from e2v_core.errors import InputError
from e2v_core.resources import APP_FOLDER

cli = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@cli.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """See the geometry of sequences. With no command, start the app."""
    if context.invoked_subcommand is None:
        app()


@cli.command()
def app(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="[default: the first free one from 8501]")
    ] = None,
    address: Annotated[
        str, typer.Option(help="Where to listen. 0.0.0.0 lets in anyone who can reach you.")
    ] = "localhost",
) -> None:
    """Start the app in the browser."""
    import runpy
    import socket

    flags = [f"--server.address={address}"] + ([f"--server.port={port}"] if port else [])
    if address not in ("localhost", "127.0.0.1", "::1"):
        # Without a name to print, Streamlit would ask a public service for our address.
        name = socket.gethostname() if address in ("0.0.0.0", "::") else address
        flags += [f"--browser.serverAddress={name}"]
        os.environ.setdefault("STREAMLIT_SERVER_ALLOWED_HOSTS", "*")
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def main() -> None:
    # The operations are small: a second thread gains nothing, and that core can serve the page.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    try:
        cli()
    except InputError as error:
        print(f"e2v: {error}", file=sys.stderr)
        sys.exit(2)
