"""What a live page works out in the browser is what Python works out."""

import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch

import e2v_core as e2v
from e2v_core.analogy.answers import ask
from e2v_core.analogy.parser import FormulaError, analogy_text, parse
from e2v_core.analogy.verdict import judge
from e2v_core.events.network import Network
from e2v_core.files.spreadsheets import guarded
from e2v_core.phrases import ordinal, quoted
from e2v_core.trajectories.trails import Projection
from pages.figures.legible import readable
from pages.figures.live import arrays
from pages.figures.live.analogies import space_data
from pages.figures.style import percent, short
from tests.analogy import spaces
from tests.browser import bare

KINDS = [(g, m) for g in ("euclidean", "hyperbolic") for m in ("exact", "clipped", "gated")]
_ASKING = """async ([data, texts]) => {
  const within = name => import(`live/${name}.js`)
  const names = ["analogies/space", "analogies/parser", "analogies/answers", "network", "names"]
  const { Space, parse, ask, judge, statesOf, InputError } =
    Object.assign({}, ...await Promise.all(names.map(within)))
  const space = new Space(data.space)
  const states = data.memory && statesOf(data.memory)
  const encode = states && (history => states(history.map(space.index)).at(-1))
  return texts.map(text => {
    try {
      const answers = ask(parse(text, space), space, encode)
      const { best, result, passedOver, formula } = answers
      const verdict = judge(answers, data.random)
      const neighbours = verdict && Object.fromEntries(verdict.neighbours.map(Object.values))
      const words = [best, passedOver, formula.guess, verdict?.sentence, neighbours]
      return { words, result, score: answers.score(best), convincing: verdict?.convincing }
    } catch (error) {
      if (error instanceof InputError) return { error: error.message }
      throw error
    }
  })
}"""


@pytest.fixture
def run(arrive, tmp_path):
    """Calls a function in a page that can import a module. JSON text is the quick way there."""

    def call(module, function, argument):
        if not tabs:
            tabs.append(arrive(tmp_path.as_uri()).page)
        tabs[0].goto(bare.importing(tmp_path / "page.html", module))
        script = f"async text => JSON.stringify(await ({function})(JSON.parse(text)))"
        return json.loads(tabs[0].evaluate(script, json.dumps(argument)))

    tabs = []
    return call


@pytest.fixture
def random_model(trained, few_lives):
    """With the endings of life paths, and weights large enough to meet the clip and the rim."""

    def made(geometry, memory, seed):
        model = trained(few_lives, epochs=1)
        rng = np.random.default_rng(seed)
        settings = {"geometry": geometry, "memory": memory, "curvature": rng.uniform(0.3, 2)}
        config = e2v.EventConfig(**settings, dimension=5).for_log(few_lives)
        network = Network(config, {})
        shape = len(model.names), 5
        vectors, decoder, gates = torch.tensor(rng.normal(size=(3, *shape)), dtype=torch.float32)
        network.weights.update(vectors=network.geometry.expmap0(0.4 * vectors), decoder=decoder)
        network.weights["bias"] = torch.tensor(rng.normal(size=shape[0]), dtype=torch.float32)
        if memory == "gated":
            network.weights["gates"] = 1 + 0.5 * gates
        return replace(model, network=network)

    return made


@pytest.mark.parametrize(("geometry", "memory"), KINDS)
def test_states_chances_endings_and_trails_agree(run, random_model, few_lives, geometry, memory):
    model = random_model(geometry, memory, seed=len(geometry + memory))
    rng = Random(0)
    histories = [few_lives.sequence(case) for case in range(15)]
    histories += [rng.choices(model.names, k=length) for length in (1, 2, 3, 17, 60)]
    projection = Projection.of(model, few_lives)
    found = run(
        "live/network.js",
        """async ([data, histories]) => {
          const network = (await import("live/network.js")).networkOf(data)
          const parts = ["states", "chances", "chanceOfEnding", "trail"]
          return histories.map(codes => parts.map(part => network[part](codes)))
        }""",
        [arrays.network(projection), [model.codes(history).tolist() for history in histories]],
    )
    for history, (states, chances, ending, trail) in zip(histories, found, strict=True):
        assert np.allclose(states, model.path(history), atol=1e-6)
        assert np.allclose(chances, model.next_events(history)[list(model.names)], atol=1e-6)
        assert ending == model.chance_of_ending(history)
        drawn = projection.points(e2v.EventLog.from_sequences([history]))
        assert np.allclose(trail, drawn, atol=1e-6)
    assert len({ending for _, _, ending, _ in found}) > 1


def agreeing(run, space, texts, model=None):
    """Holds the browser to Python on each text, and gives how many were answered."""
    data = space_data(space) | {"memory": model and arrays.memory(model)}
    found = run("live/analogies/index.js", _ASKING, [data, texts])
    for text, theirs in zip(texts, found, strict=True):
        try:
            answers = ask(parse(text, space), space, model and model.encode)
        except e2v.InputError as error:
            assert "error" in theirs, text
            assert theirs["error"] == str(error) or not isinstance(error, FormulaError), text
            continue
        verdict = judge(answers)
        judged = [str(verdict), answers.neighbours] if verdict else [None, None]
        words = [answers.best, answers.passed_over, answers.formula.guess, *judged]
        assert theirs.get("words") == words, text
        assert np.allclose(theirs["result"], answers.result, atol=1e-6), text
        assert theirs["score"] == pytest.approx(answers.score(answers.best), abs=1e-6)
    return sum("words" in theirs for theirs in found)


@pytest.mark.parametrize(("geometry", "memory"), KINDS)
def test_answers_and_verdicts_agree(run, random_model, geometry, memory):
    model = random_model(geometry, memory, seed=1)
    shapes = [
        "{} - {} + {}",
        "{} + {} - {}",
        "[{}, {}] - 2 * {}",
        "-{} + ({} - {}) / 3",
        "{} {} - {}",
    ]
    triples = spaces.random_triples(model.names, 30)
    texts = [shape.format(*three) for shape in shapes for three in triples]
    assert agreeing(run, model.events, texts, model) == len(texts)


def test_exact_analogies_agree_though_their_scores_tie(run):
    texts = [analogy_text(a, b, c) for a, b, c, _ in spaces.EXACT_ANALOGIES]
    assert agreeing(run, spaces.exact(), texts) == len(texts)


@pytest.mark.parametrize("noun", ["word", "event"])
def test_any_text_is_read_alike(run, noun):
    names = ["a", "b", "cé", "7", "ER Triage", "Left+Marr", "it's", "x:y", "as", "the", "b_c", "B"]
    space = e2v.Space(names, np.random.default_rng(0).normal(size=(len(names), 4)), noun=noun)
    signs = [" + ", "-", " − ", " minus ", " plus ", " is to ", " as ", ":", "::", " = ", " "]
    odd = [*"*/()[],\"'“”.?→", "2 * ", "/ 0", "what is ", "what", "A", "b c", '"Left+Marr"', "zz"]
    rng = Random(0)

    def text():
        pieces = [rng.choice(some) for _ in range(rng.randint(1, 4)) for some in (signs, names)][1:]
        for _ in range(rng.randint(0, 2)):
            pieces.insert(rng.randint(0, len(pieces)), rng.choice(odd))
        return "".join(pieces)

    proportions = ["a is to b as cé is to", "a : b :: what : cé", "the a is to the b like 7 = B?"]
    texts = [*proportions, "(" * 900, "a+" * 501, *(text() for _ in range(1_500))]
    assert 200 < agreeing(run, space, texts) < 1_300


def test_forms_of_words_are_passed_over_alike(run, english_words):
    space = english_words.take(np.arange(2_500))
    asked = [("bigger", "big", "small"), ("went", "go", "run"), ("cars", "car", "dog")]
    texts = [analogy_text(*three) for three in [*asked, *spaces.random_triples(space.names, 60)]]
    assert agreeing(run, space, [*texts, "king + queen"]) > 60
    assert any(ask(parse(text, space), space).passed_over for text in texts[len(asked) :])


def test_rounding_keeps_each_number_within_half_a_step(run):
    rows = np.random.default_rng(0).normal(size=(7, 5)) * np.arange(7)[:, None]
    unpacking = "async data => [...(await import('live/arrays.js')).matrix(data).values]"
    found = np.reshape(run("live/arrays.js", unpacking, arrays.rounded(rows)), rows.shape)
    assert (np.abs(found - rows) <= np.abs(rows).max(1, keepdims=True) / 1_020).all()
    assert run("live/arrays.js", unpacking, arrays.exact(rows)) == rows.ravel().tolist()


def test_numbers_and_names_are_worded_alike(run):
    names = ["first_job", "A_SUBMITTED", "case_12", "a_b.csv", "x" * 40 + "é😀", "שלום → b_c", "=1"]
    asked = [
        *((percent, share) for share in (0, 0.004, 0.0051, 0.126, 0.996, 1)),
        *((ordinal, number) for number in (1, 2, 3, 11, 12, 22, 113, 1_001)),
        *((quoted, names[:count]) for count in (1, 2, 3)),
        *((function, name) for function in (readable, short, guarded) for name in names),
    ]
    found = run(
        "analogy/marks.js",
        """async asked => {
          const all = { ...await import("phrases.js"), ...await import("spreadsheets.js") }
          return asked.map(([name, value]) => all[name](value))
        }""",
        [(function.__name__, value) for function, value in asked],
    )
    assert found == [function(value) for function, value in asked]
