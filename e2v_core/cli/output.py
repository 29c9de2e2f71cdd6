"""Results in files and on standard output, and progress on standard error."""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from math import isnan
from pathlib import Path
from time import monotonic
from typing import Any

import typer

from e2v_core.archive import file_path, try_writing_in, writing_to
from e2v_core.errors import InputError
from e2v_core.progress import Progress, in_words, seconds_left


def writable_path(typed: str | Path, source: Path | None = None, folder: bool = False) -> Path:
    """Check an output before the work, not after it. With `folder`, it is a folder to write in."""
    output = Path(typed) if folder else file_path(typed)
    with writing_to(output):
        parent = output.absolute().parent
        if not parent.is_dir():
            raise InputError(f"The folder “{output.parent}” does not exist. Make it first.")
        with suppress(FileNotFoundError):
            output.stat()  # since Python 3.14, exists() hides errors such as a name too long
        if source and source.exists() and output.exists() and output.samefile(source):
            raise InputError(
                f"Writing to “{output}” would overwrite the input. Choose another name."
            )
        if output.exists():
            _require_replaceable(output, folder)
        try_writing_in(output if output.is_dir() else parent)
    return output


def _require_replaceable(output: Path, folder: bool) -> None:
    if folder and not output.is_dir():
        raise InputError(f"“{output}” is a file, and this format needs a folder. Name one.")
    if not folder and not output.is_file():
        kind = "a folder" if output.is_dir() else "not a plain file"
        raise InputError(f"“{output}” is {kind}. Give the name of the file to write.")
    if not os.access(output, os.W_OK):
        raise InputError(f"“{output}” is read-only. Choose another path.")


def with_bar(work: Iterable[Progress], label: str) -> Any:
    """A terminal also shows the time left. A file or a pipe gets the label alone."""
    began = monotonic()
    left = None

    def time_left(_: object) -> str | None:
        return None if left is None else f"{in_words(left)} left"

    with typer.progressbar(
        length=100, label=label, file=sys.stderr, show_eta=False, item_show_func=time_left, width=24
    ) as bar:
        for progress in work:
            if not progress.share:  # getting ready says nothing of the pace
                began = monotonic()
            left = seconds_left(monotonic() - began, progress.share)
            bar.update(int(100 * progress.share) - bar.pos)
    return progress.value


def report(facts: dict[str, Any], as_json: bool) -> None:
    """A value may be a number, text, a list of texts, a dict or a DataFrame."""
    if as_json:
        # Through pandas, which writes a missing number as null.
        import pandas as pd

        plain = {
            k: v.to_dict("records") if isinstance(v, pd.DataFrame) else v for k, v in facts.items()
        }
        print(json.dumps(json.loads(pd.Series(plain, dtype=object).to_json()), indent=2))
        return
    for name, value in facts.items():
        name = name.replace("_", " ").capitalize()
        if hasattr(value, "to_string"):
            print(f"{name}:\n{value.round(3).to_string(index=False)}")
        elif isinstance(value, dict) and value:
            print(f"{name}: " + ", ".join(f"{k} {_spelled(v)}" for k, v in value.items()))
        elif isinstance(value, list | tuple) and value:
            print(f"{name}:", *value, sep="\n  ")
        elif value or value == 0:
            print(f"{name}: {_spelled(value)}")


def _spelled(value: object) -> str:
    if isinstance(value, float):
        return "not measured" if isnan(value) else f"{value:.6g}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return str(value)
