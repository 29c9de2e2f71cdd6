"""The `e2v` command. Heavy modules are imported inside commands, so that help is instant."""

import os
import sys
from io import TextIOWrapper

import typer

from e2v_core.cli import claims, inspecting, models, serve, site, training
from e2v_core.errors import InputError

cli = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (
    serve.app,
    inspecting.inspect,
    training.train,
    models.analogy,
    training.drift,
    models.export,
    claims.claims,
    site.site,
):
    cli.command()(command)


@cli.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """See the geometry of sequences. With no command, start the app."""
    if context.invoked_subcommand is None:
        serve.app()


def main() -> None:
    # The operations are small: a second thread gains nothing, and that core can serve the page.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):  # a terminal may not have the script of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli()
    except InputError as error:
        print(f"e2v: {error}", file=sys.stderr)
        sys.exit(2)
