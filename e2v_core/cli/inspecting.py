"""The command that says what a file holds."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from e2v_core.cli.flags import Json, LogFlags, TextFlags, with_flags
from e2v_core.cli.output import report


@with_flags(LogFlags, TextFlags)
def inspect(
    file: Annotated[Path, Argument(help="An event log, a zip of dated texts or an .e2v model.")],
    texts: Annotated[bool, Option("--texts", help="Read a table as dated texts.")] = False,
    as_json: Json = False,
    **reading: Any,
) -> None:
    """Say what a file holds, and how it was read."""
    from e2v_core.files.sources import open_source
    from e2v_core.files.texts.archives import holds_texts

    if file.suffix.lower() == ".e2v":
        facts = _model_facts(file)
    elif holds_texts(source := open_source(file)) or texts or reading["text"]:
        facts = _corpus_facts(source, reading)
    else:
        facts = _log_facts(source, reading)
    report(facts, as_json)


def _model_facts(file: Path) -> dict[str, Any]:
    from e2v_core import EventModel, load

    model = load(file)
    facts: dict[str, Any]
    if isinstance(model, EventModel):
        facts = {"kind": "events", "names": len(model.names)}
        if model.unfinished_at is not None:
            facts["unfinished_at_epoch"] = model.unfinished_at
    else:
        facts = {"kind": "drift", "names": len(model.words)}
    return facts | {"has_data": model.data is not None, "config": vars(model.config)}


def _corpus_facts(source: Any, flags: dict[str, Any]) -> dict[str, Any]:
    from e2v_core.files.texts import TextReadOptions, read_corpus

    corpus = read_corpus(source, **vars(TextReadOptions.among(flags)))
    return {
        "texts": len(corpus),
        "words": len(corpus.codes),
        "different_words": len(corpus.words),
        "first": corpus.times.min(),
        "last": corpus.times.max(),
        "notes": corpus.notes,
    }


def _log_facts(source: Any, flags: dict[str, Any]) -> dict[str, Any]:
    from e2v_core.events import summary
    from e2v_core.files.logs import ReadOptions, read_log

    log, reading = read_log(source, ReadOptions.among(flags))
    return {
        **{name.replace(" ", "_"): count for name, count in summary.overview(log).items()},
        "read_as": {k: v for k, v in vars(reading).items() if v and isinstance(v, str | tuple)},
        "times": summary.time_span(log),
        "notes": log.notes,
        "first_cases": [f"{case}: {path}" for case, path in summary.first_cases(log).items()],
        "commonest": summary.variants(log, 5),
    }
