"""The commands that train a model and save it."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from e2v_core.cli.flags import Json, LogFlags, TextFlags, with_flags
from e2v_core.cli.output import report, with_bar, writable_path

Output = Annotated[str, Option("--output", "-o", metavar="<path>", help="The file to write.")]
WithData = Annotated[bool, Option("--with-data", help="Keep the sequences or texts in the file.")]
Seed = Annotated[int, Option(help="The same seed gives the same model.")]


@with_flags(LogFlags)
def train(
    file: Annotated[Path, Argument(help="An event log.")],
    output: Output,
    geometry: Annotated[str, Option(help="euclidean or hyperbolic.")] = "euclidean",
    memory: Annotated[str, Option(help="exact, clipped or gated.")] = "clipped",
    dimension: Annotated[int | None, Option(help="Chosen from the data if not given.")] = None,
    epochs: Annotated[int | None, Option(help="Chosen from the data if not given.")] = None,
    candidates: Annotated[
        int | None,
        Option(help="Event types in a sampled softmax, or 0 for all. By default, from the data."),
    ] = None,
    seed: Seed = 0,
    device: Annotated[str, Option(help="A torch device, such as cuda.")] = "cpu",
    with_data: WithData = False,
    as_json: Json = False,
    **reading: Any,
) -> None:
    """Train an Event2Vec model on an event log, and save it."""
    import e2v_core as e2v
    from e2v_core.events import evidence, verdicts
    from e2v_core.events.training import training_work

    target = writable_path(output, file)
    config = e2v.EventConfig(
        geometry=geometry,
        memory=memory,
        dimension=dimension,
        epochs=epochs,
        candidates=candidates,
        seed=seed,
        device=device,
    )
    log = e2v.read_events(file, **reading)
    for note in log.notes:  # before the wait, since one may show that the file was misread
        print(f"Note: {note}", file=sys.stderr)
    model = with_bar(training_work(log, config), "Training")
    model.save(target, log if with_data else None)
    seen, held_out = e2v.split_cases(log, config)
    scores = model.evaluate(held_out)
    baselines = e2v.baseline_losses(seen, held_out)
    losses = evidence.model_losses(model, log), evidence.tally_losses(log, config)
    verdict = verdicts.against_tally(*losses)
    facts = {
        "saved": str(target),
        **scores,
        "baselines": baselines,
        "verdict": f"{verdict.words} {verdicts.advice(verdict, model.config)}".strip(),
        "warning": model.warning,
        "notes": log.notes,
    }
    report(facts, as_json)


@with_flags(TextFlags)
def drift(
    file: Annotated[
        Path, Argument(help="A table of dated texts, or a zip of files named by year.")
    ],
    output: Output,
    form: Annotated[str, Option(help="series, shared, learned, linear or static.")] = "series",
    periods: Annotated[int | None, Option(help="Chosen from the data if not given.")] = None,
    min_count: Annotated[int, Option(help="Leave out rarer words.")] = 20,
    max_words: Annotated[int, Option(help="Keep this many of the commonest words.")] = 10_000,
    seed: Seed = 0,
    with_data: WithData = False,
    as_json: Json = False,
    **reading: Any,
) -> None:
    """Fit word drift to dated texts, save it, and list the words that changed most."""
    import e2v_core as e2v
    from e2v_core.drift.ranking import DATES, by_chance, described
    from e2v_core.drift.training import drift_training
    from e2v_core.drift.usage import Usage

    target = writable_path(output, file)
    config = e2v.DriftConfig(
        form=form, periods=periods, min_count=min_count, max_words=max_words, seed=seed
    )
    corpus = e2v.read_corpus(file, **reading)
    model = with_bar(drift_training(corpus, config), "Fitting")
    model.save(target, corpus if with_data else None)
    changes = model.changes()
    moved = with_bar(described(changes, Usage.of(model, corpus), *model.periods.span), "Dating")
    reasons = moved.pop("set aside")
    top = moved[reasons == ""].head(20)
    facts = {
        "saved": str(target),
        "words": len(model.words),
        "periods": len(model.periods),
        "notes": corpus.notes,
        "words_with_a_shift": int(changes["shift"].count()),
        "expected_by_chance": round(by_chance(changes), 1),
        "clear": int(changes["clear"].sum()),
        "set_aside": reasons[reasons != ""].value_counts().to_dict(),
    }
    if as_json:  # a script gets dates as numbers, which `--at` takes, and the level of `score`
        facts["chance_level"] = changes.attrs["level"]
    else:
        top = top.drop(columns=["distance", "score", "evidence"])
        top = top.assign(**{name: model.periods.calendar.iso(top[name]) for name in DATES})
    report(facts | {"changes": top}, as_json)
