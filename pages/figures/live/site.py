"""Live pages of the built-in data, with an index, for any static host. `e2v site` runs this."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from e2v_core.archive import write_atomically
from e2v_core.cli.output import with_bar
from e2v_core.datasets import english
from e2v_core.drift.config import DriftConfig
from e2v_core.drift.training import train_drift
from e2v_core.events.training import train_events
from e2v_core.geometry import GEOMETRIES
from e2v_core.maps.views import state_view
from e2v_core.progress import Progress, Work, finish, within
from e2v_core.projection.layouts import projecting
from pages.figures import map_words
from pages.figures.captions import FigureText
from pages.figures.live import analogies, drift, lessons, maps, trajectories
from pages.figures.live.page import LivePage, rendered
from pages.figures.map_scene import map_scene
from pages.figures.maps import Colouring
from pages.figures.palette import colours
from pages.state import datasets, paths, runs, spaces, texts
from pages.state.host import Host
from pages.state.policy import Policy
from pages.state.records import DEFAULT_DATA, SHOP, Dataset
from pages.state.runs import Trained
from pages.state.studies import DriftStudy
from pages.state.workspace import Workspace

INDEX = "index.html"


@dataclass(frozen=True)
class Entry:
    file: str
    question: str
    detail: str
    page: Callable[[Workspace], LivePage]


def writing(folder: Path) -> Work:
    """Gives each file's size. Other files in the folder are left alone."""
    work = Host(Policy(folder=None)).workspace("site")
    sizes = {}
    for place, entry in enumerate(ENTRIES):
        stretch = place / len(ENTRIES), (place + 1) / len(ENTRIES)
        yield Progress(stretch[0], entry.file)
        html = yield from within(entry.page(work).writing(INDEX), *stretch, entry.file)
        write_atomically(folder / entry.file, content := html.encode())
        sizes[entry.file] = len(content)
        # After each page, so that the site is whole even if the next cannot be made.
        index = rendered(INDEX, entries=zip(ENTRIES, sizes.values(), strict=False))
        write_atomically(folder / INDEX, index.encode())
    yield Progress(1, value=sizes)


def _trained(work: Workspace, geometry: str = "euclidean", data: Dataset = DEFAULT_DATA) -> Trained:
    """The default model, as the app would train it."""
    log = datasets.log_of(work, data)
    config = datasets.usual_config(data, geometry=geometry)
    model = work.results(data.id).get(config, lambda: train_events(log, config))
    return Trained(work, data, runs.usual_name(model.config), geometry, model, finished=True)


def _trajectories(work: Workspace) -> LivePage:
    flat, *others = (_trained(work, geometry) for geometry in GEOMETRIES)
    projections = [paths.projection_of(trained) for trained in (flat, *others)]
    stage = trajectories.by_type(flat.model, flat.log, projections)
    return trajectories.live_page(flat, True, stage)


def _map(work: Workspace, in_disk: bool) -> LivePage:
    trained = _trained(work, "hyperbolic" if in_disk else "euclidean")
    view = state_view(trained.model, trained.log)
    layout = finish(view.in_disk() if in_disk else projecting(view.space, "tsne"))
    colouring = Colouring(view.points["stage"], colours(trained.model.stages.values()))
    title, reading = map_words.OF_VIEWS["mean-states"]
    measure = view.space.metric_name("distance")
    about = FigureText(f"{title} (t-SNE)", map_words.faithfulness(layout, measure), reading)
    if in_disk:
        hint = map_words.TRAVELLING
        about = FigureText(title, *map_words.of_disk(layout, measure), reading, hint=hint)
    drawn = map_scene(view, layout, colouring, 0, in_disk), about
    return maps.live_page(spaces.of_events(trained), view, lambda: drawn, in_disk)


def _shop(work: Workspace) -> LivePage:
    return analogies.live_page(spaces.of_events(_trained(work, data=SHOP)))


def _drift(work: Workspace) -> LivePage:
    addresses = texts.texts_of(work, texts.ADDRESSES)
    assert addresses and addresses.corpus
    config = DriftConfig()
    model = train_drift(addresses.corpus, config)
    study = DriftStudy(model, addresses.corpus, texts.fit_results(work, addresses, config))
    return drift.live_page(addresses, study, study.examples[0], with_passages=True)


def _words(work: Workspace) -> LivePage:
    vectors = spaces.of_english(work, english.english_words())
    return analogies.live_page(vectors, "king - man + woman")


ENTRIES = [
    Entry(
        "lessons.html",
        "How does it work?",
        "Take seven short lessons, each with questions that check themselves.",
        lessons.live_page,
    ),
    Entry(
        "trajectories.html",
        "What does a life look like as a path?",
        "Play 2,000 simulated lives, shuffle one, and ask what comes next.",
        _trajectories,
    ),
    Entry(
        "map.html",
        "Which events are alike?",
        "Search a map of life's events, and see each one's neighbours.",
        partial(_map, in_disk=False),
    ),
    Entry(
        "disk.html",
        "What is it like in curved space?",
        "Travel among the same events in the Poincaré disk.",
        partial(_map, in_disk=True),
    ),
    Entry(
        "shop.html",
        "Can events make analogies?",
        "Do sums with the events of a simulated shop, where the true answers are known.",
        _shop,
    ),
    Entry(
        "drift.html",
        "Which words changed their meaning?",
        "Follow words through two centuries of American presidents' speeches.",
        _drift,
    ),
    Entry(  # last, since it alone needs a download
        "words.html",
        "What is king − man + woman?",
        "Do sums with English words, learn when to believe them, and play puzzles.",
        _words,
    ),
]

if __name__ == "__main__":
    with_bar(writing(Path(sys.argv[1])), "Writing the pages")
