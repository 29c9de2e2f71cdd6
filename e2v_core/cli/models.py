"""The commands that use a saved model."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from e2v_core.cli.flags import Json
from e2v_core.cli.output import report, writable_path
from e2v_core.errors import InputError

Model = Annotated[Path, Argument(help="An .e2v file.")]
At = Annotated[
    float | None, Option(help="For a drift model, the date. By default, its last period.")
]


def analogy(
    model: Model,
    formula: Annotated[str, Argument(help='Such as "marriage - engagement + parenthood".')],
    top: Annotated[int, Option(min=1, help="How many answers.")] = 10,
    at: At = None,
    as_json: Json = False,
) -> None:
    """Answer a formula with a saved model."""
    import e2v_core as e2v
    from e2v_core.analogy.answers import ask
    from e2v_core.analogy.checks import flag
    from e2v_core.analogy.parser import parse
    from e2v_core.analogy.verdict import judge

    loaded = e2v.load(model)
    space = _space(loaded, at)
    answers = ask(parse(formula, space), space, getattr(loaded, "encode", None))
    listed = answers.top(top)
    if isinstance(loaded, e2v.EventModel):
        listed["note"] = [flag(loaded, name) for name in listed["name"]]
    found: dict[str, Any] = {"metric": space.metric_name("cosine")}
    if verdict := judge(answers):
        found |= {
            "verdict": str(verdict),
            "convincing": verdict.convincing,
            "chance": verdict.chance,
        }
    if answers.formula.guess is not None:
        found["rank of the guess"] = answers.rank(answers.formula.guess)
    report(found | {"answers": listed}, as_json)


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
