"""The commands that work without a browser."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Context, Option

from e2v_core.cli import flags as flags
from e2v_core.cli.output import report, with_bar, writable_path
from e2v_core.errors import InputError

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Output = Annotated[str, Option("--output", "-o", metavar="<path>", help="The file to write.")]
Model = Annotated[Path, Argument(help="An .e2v file.")]
WithData = Annotated[bool, Option("--with-data", help="Keep the sequences or texts in the file.")]
Seed = Annotated[int, Option(help="The same seed gives the same model.")]
At = Annotated[
    float | None, Option(help="For a drift model, the date. By default, its last period.")
]


def inspect(
    context: Context,
    file: Annotated[Path, Argument(help="An event log, a zip of dated texts or an .e2v model.")],
    case: flags.Case = None,
    event: flags.Event = None,
    time: flags.Time = None,
    shape: flags.Shape = None,
    sheet: flags.Sheet = None,
    periods: flags.Periods = None,
    padding: flags.Padding = None,
    separator: flags.Separator = None,
    count: flags.Count = None,
    decimal: flags.Decimal = None,
    day_first: flags.DayFirst = None,
    year_first: flags.YearFirst = None,
    years_from: flags.YearsFrom = None,
    plain_steps: flags.PlainSteps = None,
    newest_first: flags.NewestFirst = None,
    gap: flags.Gap = None,
    encoding: flags.Encoding = None,
    collapse_repeats: flags.Collapse = False,
    min_count: flags.MinCount = 1,
    end_event: flags.EndEvent = None,
    completed_only: flags.CompletedOnly = False,
    text: flags.Text = None,
    keep_outliers: flags.KeepOutliers = None,
    texts: Annotated[bool, Option("--texts", help="Read a table as dated texts.")] = False,
    as_json: Json = False,
) -> None:
    """Say what a file holds, and how it was read."""
    import e2v_core as e2v
    from e2v_core.events import summary
    from e2v_core.files import logs, sources
    from e2v_core.files.logs.options import ReadOptions
    from e2v_core.files.texts.archives import holds_texts

    facts: dict[str, Any]
    if file.suffix.lower() == ".e2v":
        model = e2v.load(file)
        if isinstance(model, e2v.EventModel):
            facts = {"kind": "events", "names": len(model.names)}
            if model.unfinished_at is not None:
                facts["unfinished_at_epoch"] = model.unfinished_at
        else:
            facts = {"kind": "drift", "names": len(model.words)}
        facts["has_data"] = model.data is not None
        facts["config"] = vars(model.config)
    elif holds_texts(source := sources.open_source(file)) or texts or text:
        corpus = e2v.read_corpus(source, **flags.for_texts(context))
        facts = {
            "texts": len(corpus),
            "words": len(corpus.codes),
            "different_words": len(corpus.words),
            "first": corpus.times.min(),
            "last": corpus.times.max(),
            "notes": corpus.notes,
        }
    else:
        log, reading = logs.read_log(source, ReadOptions(**flags.for_log(context)))
        facts = {name.replace(" ", "_"): n for name, n in summary.overview(log).items()}
        facts["read_as"] = {
            name: value
            for name, value in vars(reading).items()
            if value and isinstance(value, str | tuple)
        }
        facts["times"] = summary.time_span(log)
        facts["notes"] = log.notes
        facts["first_cases"] = [f"{k}: {v}" for k, v in summary.first_cases(log).items()]
        facts["commonest"] = summary.variants(log, 5)
    report(facts, as_json)


def train(
    context: Context,
    file: Annotated[Path, Argument(help="An event log.")],
    output: Output,
    geometry: Annotated[str, Option(help="euclidean or hyperbolic.")] = "euclidean",
    memory: Annotated[str, Option(help="exact, clipped or gated.")] = "clipped",
    dimension: Annotated[int | None, Option(help="Chosen from the data if not given.")] = None,
    epochs: Annotated[int | None, Option(help="Chosen from the data if not given.")] = None,
    seed: Seed = 0,
    device: Annotated[str, Option(help="A torch device, such as cuda.")] = "cpu",
    case: flags.Case = None,
    event: flags.Event = None,
    time: flags.Time = None,
    shape: flags.Shape = None,
    sheet: flags.Sheet = None,
    periods: flags.Periods = None,
    padding: flags.Padding = None,
    separator: flags.Separator = None,
    count: flags.Count = None,
    decimal: flags.Decimal = None,
    day_first: flags.DayFirst = None,
    year_first: flags.YearFirst = None,
    years_from: flags.YearsFrom = None,
    plain_steps: flags.PlainSteps = None,
    newest_first: flags.NewestFirst = None,
    gap: flags.Gap = None,
    encoding: flags.Encoding = None,
    collapse_repeats: flags.Collapse = False,
    min_count: flags.MinCount = 1,
    end_event: flags.EndEvent = None,
    completed_only: flags.CompletedOnly = False,
    with_data: WithData = False,
    as_json: Json = False,
) -> None:
    """Train an Event2Vec model on an event log, and save it."""
    import e2v_core as e2v
    from e2v_core.events.baselines import verdict
    from e2v_core.events.training import training_work

    target = writable_path(output, file)
    config = e2v.EventConfig(
        geometry=geometry,
        memory=memory,
        dimension=dimension,
        epochs=epochs,
        seed=seed,
        device=device,
    )
    log = e2v.read_events(file, **flags.for_log(context))
    for note in log.notes:  # before the wait, since one may show that the file was misread
        print(f"Note: {note}", file=sys.stderr)
    model = with_bar(training_work(log, config), "Training")
    model.save(target, log if with_data else None)
    seen, held_out = e2v.split_cases(log, config)
    scores = model.evaluate(held_out)
    baselines = e2v.baseline_losses(seen, held_out)
    facts = {
        "saved": str(target),
        **scores,
        "baselines": baselines,
        "verdict": " ".join(verdict(scores["loss"], baselines, model.config)[1:]).strip(),
        "warning": model.warning,
        "notes": log.notes,
    }
    report(facts, as_json)


def analogy(
    model: Model,
    formula: Annotated[str, Argument(help='Such as "marriage - engagement + parenthood".')],
    top: Annotated[int, Option(min=1, help="How many answers.")] = 10,
    at: At = None,
    as_json: Json = False,
) -> None:
    """Answer a formula with a saved model."""
    import e2v_core as e2v
    from e2v_core.analogy.answers import Query, flag
    from e2v_core.analogy.formula import parse

    loaded = e2v.load(model)
    space = _space(loaded, at)
    answers = Query(parse(formula, space)).answers(space, getattr(loaded, "encode", None), top)
    if isinstance(loaded, e2v.EventModel):
        answers["note"] = [flag(loaded, name) for name in answers["name"]]
    report({"metric": space.metric_name("cosine"), "answers": answers}, as_json)


def drift(
    context: Context,
    file: Annotated[
        Path, Argument(help="A table of dated texts, or a zip of files named by year.")
    ],
    output: Output,
    text: flags.Text = None,
    sheet: flags.Sheet = None,
    time: flags.Time = None,
    day_first: flags.DayFirst = None,
    year_first: flags.YearFirst = None,
    years_from: flags.YearsFrom = None,
    plain_steps: flags.PlainSteps = None,
    encoding: flags.Encoding = None,
    keep_outliers: flags.KeepOutliers = None,
    form: Annotated[str, Option(help="shared, learned, linear or static.")] = "shared",
    periods: Annotated[int | None, Option(help="Chosen from the data if not given.")] = None,
    min_count: Annotated[int, Option(help="Leave out rarer words.")] = 20,
    max_words: Annotated[int, Option(help="Keep this many of the commonest words.")] = 10_000,
    seed: Seed = 0,
    with_data: WithData = False,
    as_json: Json = False,
) -> None:
    """Fit word drift to dated texts, save it, and list the words that changed most."""
    import e2v_core as e2v
    from e2v_core.drift.dating import dated
    from e2v_core.drift.ranking import by_chance, ranked, with_dates
    from e2v_core.drift.training import drift_training
    from e2v_core.drift.usage import Usage

    target = writable_path(output, file)
    config = e2v.DriftConfig(
        form=form, periods=periods, min_count=min_count, max_words=max_words, seed=seed
    )
    corpus = e2v.read_corpus(file, **flags.for_texts(context))
    model = with_bar(drift_training(corpus, config), "Fitting")
    model.save(target, corpus if with_data else None)
    changes = ranked(model.changes())
    top = changes.head(20)
    usage = Usage.of(model, corpus)
    datings = {word: dated(usage, word, *model.periods.span) for word in top["word"]}
    top = with_dates(top, datings)
    facts = {
        "saved": str(target),
        "words": len(model.words),
        "periods": len(model.periods),
        "notes": corpus.notes,
        "words_with_a_shift": int(changes["shift"].count()),
        "expected_by_chance": round(by_chance(changes), 1),
    }
    if as_json:  # a script gets dates as numbers, which `--at` takes, and the level of `score`
        facts["chance_level"] = changes.attrs["level"]
    else:
        for name in "likeliest", "earliest", "latest":
            top[name] = model.periods.calendar.iso(top[name].to_numpy())
    report(facts | {"changes": top}, as_json)


def export(
    model: Model,
    kind: Annotated[
        Literal["csv", "word2vec", "projector", "states", "layout", "cases"],
        Option(
            "--format",
            help="states, layout (a PCA) and cases have a row a case, and need --with-data.",
        ),
    ] = "csv",
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="<path>",
            help="The file to write; for projector, a folder. By default, beside the model.",
        ),
    ] = None,
    at: At = None,
    as_json: Json = False,
) -> None:
    """Write a model's vectors, states or layout for other tools."""
    import e2v_core as e2v
    from e2v_core.archive import write_atomically, writing_to
    from e2v_core.files import exports

    loaded = e2v.load(model)
    space = _space(loaded, at)
    if kind in ("states", "layout", "cases") and not isinstance(loaded.data, e2v.EventLog):
        raise InputError("This model holds no cases. Train it on an event log with --with-data.")
    ending = {"csv": "-vectors.csv", "word2vec": "-vectors.txt", "projector": "-projector"}
    beside_model = model.with_name(model.stem + ending.get(kind, f"-{kind}.csv"))
    target = writable_path(
        beside_model if output is None else output, model, folder=kind == "projector"
    )
    if kind == "projector":
        with writing_to(target):
            target.mkdir(exist_ok=True)
        files = {target / name: content for name, content in exports.projector_files(space).items()}
        for path in files:
            writable_path(path, model)
    elif kind == "csv":
        files = {target: exports.vectors_csv(space)}
    elif kind == "word2vec":
        files = {target: exports.word2vec_text(space)}
    else:
        assert isinstance(loaded, e2v.EventModel) and loaded.data is not None
        files = {target: _case_rows(kind, loaded, loaded.data)}
    for path, content in files.items():
        write_atomically(path, content.encode())
    report({"wrote": list(map(str, files)), "note": ""}, as_json)


def _case_rows(kind: str, model: Any, log: Any) -> str:
    import numpy as np

    import e2v_core as e2v
    from e2v_core.cases.paths import Paths
    from e2v_core.cases.table import case_table, places_table
    from e2v_core.files.exports import states_csv
    from e2v_core.files.spreadsheets import to_csv
    from e2v_core.progress import finish
    from e2v_core.projection.placing import placing

    if kind == "states":
        return states_csv(model, log)
    if kind == "cases":
        return to_csv(case_table(log, np.arange(len(log)), {"type": e2v.case_types(model, log)}))
    placed = finish(placing(Paths.of(model, log, final=True).space, "pca"))
    return to_csv(places_table(log, placed.coordinates))


def _space(model: Any, at: float | None) -> Any:
    if hasattr(model, "events"):
        return model.events
    return model.at(model.periods.times[-1] if at is None else at)
