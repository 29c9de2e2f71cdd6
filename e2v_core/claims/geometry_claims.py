"""What the Event2Vec paper says about the shape of the life-path embeddings."""

import networkx as nx
import numpy as np
import pandas as pd

from e2v_core.analogy.checks import PAPER_TABLE, paper_results, tally
from e2v_core.claims.experiment import Claim, Measured, Trial, lives, rank_correlation
from e2v_core.datasets.life_graph import life_graph
from e2v_core.events import summary
from e2v_core.events.baselines import word2vec
from e2v_core.maps.views import tree_view
from e2v_core.progress import finish
from e2v_core.projection.layouts import project
from e2v_core.projection.linear import pca
from e2v_core.projection.neighbours import neighbour_rows
from e2v_core.space import Space
from e2v_core.word2vec import has_word2vec

_PLAIN = "control: the plain nearest neighbour of A or of C"


def _analogies(trial: Trial) -> Measured:
    space = trial.model().events
    ranks, by_chance = (paper_results(s).iloc[:, -1] for s in (space, trial.random_space(space)))
    known = tally(space, [row[:4] for row in PAPER_TABLE.values()])
    values = {"come first": (ranks == 1).sum(), "are in the top ten": (ranks <= 10).sum()}
    values["control: first with random vectors"] = (by_chance == 1).sum()
    return Measured(values | {_PLAIN: round(known.neighbours * known.count)}, paper_results(space))


def _alignment(trial: Trial) -> Measured:
    space = trial.model().events
    steps = summary.transitions(lives())
    steps = steps[steps["source"] != steps["target"]]
    sources, targets = (
        space.directions[steps[end].map(space.index)] for end in ("source", "target")
    )
    cosines = (sources * targets).sum(1)
    likely = (steps["share"] >= 0.15).to_numpy()
    mismatched = (sources[likely] * trial.rng.permutation(targets[likely])).sum(1)
    values = {
        "likely pairs": cosines[likely].mean(),
        "unlikely pairs": cosines[steps["share"] < 0.01].mean(),
    }
    picture = pd.DataFrame({"x": steps["share"], "y": cosines, "series": "a pair of events"})
    return Measured(values | {"control: likely pairs, mismatched": mismatched.mean()}, picture)


def _chronology(trial: Trial) -> Measured:
    model = trial.model()
    positions = summary.event_table(lives())["mean position"]
    spaces = {"event vectors": model.events, "mean states": model.mean_states(lives())}
    spaces["control: random vectors"] = trial.random_space(model.events)
    firsts = {name: pca(space, 2)[:, 0] for name, space in spaces.items()}
    values = {name: abs(rank_correlation(axis, positions)) for name, axis in firsts.items()}
    return Measured(
        values, _by_event(model.names, {p: (positions, firsts[p]) for p in list(spaces)[:2]})
    )


def _branching(trial: Trial) -> Measured:
    curved = trial.model(geometry="hyperbolic")
    flat = trial.model()
    graph = life_graph()
    depths = nx.shortest_path_length(graph.network, graph.start)
    del depths[graph.start], depths[graph.end]

    def from_birth(space: Space) -> np.ndarray:
        return space.distances()[space.index(graph.start), [space.index(name) for name in depths]]

    tree = tree_view(curved, lives())
    steps = list(depths.values())
    hops = nx.floyd_warshall_numpy(
        nx.from_pandas_edgelist(tree.edges[["source", "target"]]), tree.points.index.tolist()
    )
    pairs = np.triu_indices(len(hops), 1)
    values = {
        "event vectors": rank_correlation(from_birth(curved.events), steps),
        "history tree": rank_correlation(tree.space.distances()[pairs], hops[pairs]),
        "control: Euclidean event vectors": rank_correlation(from_birth(flat.events), steps),
        "control: Euclidean history tree": rank_correlation(
            tree_view(flat, lives()).space.distances()[pairs], hops[pairs]
        ),
    }
    return Measured(
        values, _by_event(tuple(depths), {"event vectors": (steps, from_birth(curved.events))})
    )


def _judge_branching(means: "pd.Series[float]") -> tuple[bool, bool]:
    vectors, tree = (
        means[name] >= max(0.5, means[f"control: Euclidean {name}"])
        for name in ("event vectors", "history tree")
    )
    return vectors, vectors or tree


def _themes(trial: Trial) -> Measured:
    events = trial.model().events
    spaces = {}
    if has_word2vec():
        spaces["Word2Vec"] = finish(word2vec(lives(), trial.seed)).space
    spaces["Event2Vec"] = events
    spaces["control: random vectors"] = trial.random_space(events)
    values = {}
    pictures = []
    for name, space in spaces.items():
        stages = np.array([lives().stages[n] for n in space.names])
        near = neighbour_rows(space, np.arange(len(space)), 5)[0]
        values[name] = (stages[near] == stages[:, None]).mean()
        if not trial.seed and "control" not in name:
            directions = Space(space.names, space.directions)
            pictures.append(
                _by_event(space.names, {name: tuple(project(directions, "tsne").coordinates.T)})
            )
    return Measured(values, pd.concat(pictures) if pictures else None)


def _by_event(names: tuple[str, ...], panels: dict[str, tuple]) -> pd.DataFrame:
    stages = [lives().stages[name] for name in names]
    return pd.concat(
        pd.DataFrame({"x": x, "y": y, "name": names, "series": stages, "panel": panel})
        for panel, (x, y) in panels.items()
    )


CLAIMS = {
    "analogies": Claim(
        "Table 1: the six analogies",
        "Six sums of the form A − B + C each give a sensible event as their first answer.",
        "How many of the paper's six answers we get, by cosine similarity, with A, B and C "
        "left out.",
        "Holds in part if all six are in the top ten, and wholly if at least four also come "
        "first, and more than plain neighbours give with no arithmetic.",
        _analogies,
        lambda m: (
            m["come first"] >= 4 and m["come first"] > m[_PLAIN],
            m["are in the top ten"] == 6,
        ),
        axes=("How many of the six answers", ""),
        decimals=1,
    ),
    "alignment": Claim(
        "Figure 1: likely successors align",
        "Likely successive events point the same way, and unlikely ones are near orthogonal.",
        "The mean cosine between an event and the next, where that follows at least 15% of "
        "the time (likely) or under 1% (unlikely).",
        "Holds in part if likely pairs beat the control by 0.05, and wholly if they also reach "
        "0.3 while unlikely ones are within 0.1 of zero.",
        _alignment,
        lambda m: (
            abs(m["unlikely pairs"]) <= 0.1 and m["likely pairs"] >= 0.3,
            m["likely pairs"] >= m["control: likely pairs, mismatched"] + 0.05,
        ),
        "dots",
        ("How often the second follows the first", "Cosine"),
    ),
    "chronology": Claim(
        "Figure 2: chronology in the Euclidean model",
        "The Euclidean model arranges events along a clear chronological trajectory.",
        "The size of the rank correlation between the first principal component and an "
        "event's mean position.",
        "Holds in part if it is at least 0.5 for event vectors or for the mean states on reaching "
        "each event, and wholly if it is for event vectors.",
        _chronology,
        lambda m: (m["event vectors"] >= 0.5, max(m["event vectors"], m["mean states"]) >= 0.5),
        "dots",
        ("Mean position in a life", "First principal component"),
    ),
    "branching": Claim(
        "Figure 2: branching in the hyperbolic model",
        "In the ball, life paths branch radially from birth, in a stronger hierarchy than in "
        "flat space.",
        "Rank correlations: of an event's distance from birth with its steps from birth in "
        "the graph; and of distance between common histories with steps between them in "
        "their tree.",
        "Holds in part if event vectors or the history tree reach 0.5 and beat their Euclidean "
        "control, and wholly if event vectors do.",
        _branching,
        _judge_branching,
        "dots",
        ("Steps from birth in the graph", "Poincaré distance from birth"),
    ),
    "themes": Claim(
        "Figure 2: themes in Word2Vec",
        "Word2Vec groups events by theme, where Event2Vec orders them.",
        "The share of each event's five nearest neighbours, by cosine, that are of its own "
        "life stage.",
        "Holds in part if Word2Vec has twice the share of random vectors, and wholly if it also "
        "has more than Event2Vec.",
        _themes,
        lambda m: (
            m["Word2Vec"] >= max(2 * m["control: random vectors"], m["Event2Vec"]),
            m["Word2Vec"] >= 2 * m["control: random vectors"],
        ),
        "dots",
        needs_word2vec=True,
    ),
}
