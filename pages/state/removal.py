"""What is left of a manifest when something is deleted, or when one of its files is lost."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from pages.state.records import (
    DEFAULT_DATA,
    Edited,
    Entry,
    Fixed,
    Manifest,
    ModelOnly,
    Run,
    graph_file,
)


def without(manifest: Manifest, ids: Collection[str]) -> Manifest:
    """Without these runs, texts, vectors and report items, or these datasets and their runs."""
    runs = tuple(run for run in manifest.runs if run.id not in ids and run.data not in ids)
    trained = {run.data for run in runs}
    datasets = tuple(
        data
        for data in manifest.datasets
        if data.id not in ids and (data.id in trained or not isinstance(data, ModelOnly))
    )
    files = {file for entry in manifest.entries if entry.id in ids for file in entry.files}
    items = tuple(item for item in manifest.report.items if item.id not in ids)
    return replace(
        manifest,
        report=replace(manifest.report, items=items),
        datasets=datasets or (DEFAULT_DATA,),
        runs=runs,
        compared=tuple(c for c in manifest.compared if c.id not in ids and c.data not in ids),
        preferred=tuple(key for key in manifest.preferred if key in {run.id for run in runs}),
        texts=tuple(texts for texts in manifest.texts if texts.id not in ids),
        vectors=tuple(file for file in manifest.vectors if file.id not in ids),
        drafts={k: draft for k, draft in manifest.drafts.items() if draft.upload.file not in files},
        cases={k: notes for k, notes in manifest.cases.items() if k not in ids},
    )


def without_file(manifest: Manifest, file: str) -> Manifest:
    """All that is of any use without this file stays."""

    def is_lost(graph: str | None) -> bool:
        return graph is not None and graph_file(graph) == file

    def retrainable(run: Run) -> bool:
        data = next(data for data in manifest.datasets if data.id == run.data)
        return file in run.files and not isinstance(data, ModelOnly)

    left = replace(
        manifest,
        datasets=tuple(_entry_without(data, file) for data in manifest.datasets),
        runs=tuple(replace(run, saved=None) if retrainable(run) else run for run in manifest.runs),
        texts=tuple(t if t.file == file else _entry_without(t, file) for t in manifest.texts),
        graph=None if is_lost(manifest.graph) else manifest.graph,
        earlier_graphs=tuple(graph for graph in manifest.earlier_graphs if not is_lost(graph)),
        drafts={k: draft for k, draft in manifest.drafts.items() if draft.upload.file != file},
    )
    return without(left, [holder.id for holder in left.holders if file in holder.files])


def named(manifest: Manifest, file: str) -> str:
    """What a visitor knows this file as."""
    holders = [holder for holder in manifest.holders if file in holder.files]
    names = " and ".join(f"“{holder.name}”" for holder in holders)
    if any(isinstance(holder, Entry) and holder.file != file for holder in holders):
        return f"the file that {names} came from"
    if file.endswith(".replay"):
        return f"the replay of {names}"
    return names or ("your graph" if file.endswith(".csv") else "your last upload")


def cost(before: Manifest, after: Manifest, file: str) -> str:
    """A sentence on what the loss of this file means."""
    hurt = [holder for holder in before.holders if file in holder.files]
    left = {holder.id: holder for holder in after.holders}
    kept = [left[holder.id] for holder in hurt if holder.id in left]
    if any(isinstance(holder, Run) for holder in kept):
        return "The run keeps its settings, so Continue on Train makes the same model again."
    if any(isinstance(holder, ModelOnly) for holder in kept):
        return "Its models still work. Bring the same file again to have its cases and groups back."
    if kept:
        return "The data itself still works, but can no longer be made in another way."
    return "It cannot be made again here. Bring it again from your own copy, if you have one."


def _entry_without(entry: Any, file: str) -> Any:
    """Models are of use without their data, and data without the file that it came from."""
    if file not in entry.files:
        return entry
    if isinstance(entry, Edited) and file != entry.file:
        return replace(entry, base=_entry_without(entry.base, file))
    return ModelOnly(entry.id, entry.name) if file == entry.file else Fixed(entry.id, entry.name)
