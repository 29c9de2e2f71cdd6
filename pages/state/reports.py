"""The visitor's report: the figures that they chose, each kept as the browser drew it."""

from collections.abc import Iterable

from msgspec.structs import replace

from e2v_core.errors import InputError
from pages.state.policy import MB
from pages.state.records import Figure, Origin, stable_id
from pages.state.workspace import Repair, Workspace

MOST_FIGURES = 50
LARGEST_IMAGE = 10 * MB
LONGEST_TITLE = 200
LONGEST_NOTE = 4_000
_LOST = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="600" height="60"><text x="16" y="36" '
    b'font-family="sans-serif" fill="#8a919c">This picture was damaged.</text></svg>'
)


def add(
    work: Workspace,
    image: bytes,
    title: str,
    note: str = "",
    origins: Iterable[Origin] = (),
    shows_cases: bool = False,
) -> int:
    """Gives the figure's number. Adding the very same drawing again only changes its words."""
    if len(image) > LARGEST_IMAGE:
        raise InputError(
            f"This figure takes {len(image) / MB:.0f} MB, and one in a report may take "
            f"{LARGEST_IMAGE // MB}. Zoom in to draw fewer points, or download it by itself."
        )
    words = title[:LONGEST_TITLE], note[:LONGEST_NOTE]
    figure = Figure(_id_of(work, image), *words, tuple(origins), shows_cases)
    with work.changing() as now:
        figures = {other.id: other for other in now.report.figures} | {figure.id: figure}
        if len(figures) > MOST_FIGURES:
            raise InputError(f"A report holds {MOST_FIGURES} figures. Remove one on Report first.")
        report = replace(now.report, figures=tuple(figures.values()))
        work.commit({figure.file: image}, report=report)
    work.results(figure.id).put("image", image)
    return list(figures).index(figure.id) + 1


def image_of(work: Workspace, figure: Figure) -> bytes:
    def checked(image: bytes) -> bytes:
        if image != _LOST and _id_of(work, image) != figure.id:
            raise InputError("This file has changed since it was saved.")
        return image

    outcome = "Its title and note are kept. Add the figure again to have its picture."
    repair = Repair(lambda: _LOST, outcome)
    return work.results(figure.id).get("image", lambda: work.read(figure.file, checked, repair))


def reword(work: Workspace, **words: str) -> None:
    """The report's own `title` or `summary`."""
    with work.changing() as now:
        work.commit(report=replace(now.report, **words))


def reword_figure(work: Workspace, figure_id: str, **words: str) -> None:
    with work.changing() as now:
        figures = (replace(f, **words) if f.id == figure_id else f for f in now.report.figures)
        work.commit(report=replace(now.report, figures=tuple(figures)))


def move(work: Workspace, figure_id: str, place: int) -> None:
    with work.changing() as now:
        figures = [figure for figure in now.report.figures if figure.id != figure_id]
        figures[place:place] = [figure for figure in now.report.figures if figure.id == figure_id]
        work.commit(report=replace(now.report, figures=tuple(figures)))


def _id_of(work: Workspace, image: bytes) -> str:
    return stable_id(work.store.owner, image)
