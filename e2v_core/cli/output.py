"""Results on standard output, and progress on standard error."""

import json
import sys
from collections.abc import Iterable
from typing import Any

import typer

from e2v_core.progress import Progress


def with_bar(work: Iterable[Progress], label: str) -> Any:
    with typer.progressbar(length=100, label=label, file=sys.stderr) as bar:
        for progress in work:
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
        return f"{value:.6g}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return str(value)
