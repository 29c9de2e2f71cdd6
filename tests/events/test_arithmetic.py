from itertools import product

import numpy as np
import pytest
import torch

import e2v_core as e2v
from e2v_core.analogy import answers
from e2v_core.analogy.formula import parse
from e2v_core.events import summary
from e2v_core.trajectories import one_history
from pages.figures.sketches import history_sketch

KINDS = [{"memory": memory} for memory in ("exact", "clipped", "gated")]
KINDS += [{"geometry": "hyperbolic", "memory": memory} for memory in ("exact", "clipped", "gated")]
HISTORY = ["birth", "infancy", "health_issue", "recovery", "health_issue"]


@pytest.fixture
def paper_ranks(trained, lives):
    """Of the paper's six answers, for seeds 0 to 4."""
    tables = [answers.paper_results(trained(lives, seed=seed).events) for seed in range(5)]
    return np.array([table.iloc[:, -1] for table in tables])


def test_the_papers_answers_are_all_in_the_top_ten(paper_ranks):
    assert (paper_ranks <= 10).all()


def test_three_of_the_papers_answers_come_first_and_none_below_fifth(paper_ranks):
    """The paper has six first places. This holds what we reach, as docs/claims.md gives it."""
    assert ((paper_ranks == 1).sum(1) >= 3).all()
    assert (paper_ranks <= 5).all()


def test_control_random_vectors_do_not_reproduce_them(lives):
    noise = e2v.Space(lives.names, np.random.default_rng(0).normal(size=(64, 64)))
    assert (answers.paper_results(noise).iloc[:, -1] == 1).sum() <= 1


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("history", [[], HISTORY, HISTORY * 30], ids=len)
def test_contributions_sum_to_the_logit(trained, few_lives, kind, history):
    model = trained(few_lives, **kind)
    parts = model.explain(history, "recovery")
    logits = model.precise.logits(torch.tensor(model.encode([history])))[0].numpy()
    assert parts["event"].tolist()[:-1] == history
    assert parts["contribution"].sum() == pytest.approx(
        logits[model.names.index("recovery")], abs=1e-4
    )


@pytest.mark.parametrize("memory", ["exact", "clipped", "gated"])
def test_a_flat_contribution_is_the_vector_scaled_by_later_clips_and_gates(
    trained, few_lives, memory
):
    model = trained(few_lives, memory=memory, clip=1.0)
    weights = {name: w.numpy() for name, w in model.precise.weights.items()}
    parts = np.empty((0, weights["vectors"].shape[1]))
    for code in model.codes(HISTORY):
        gate = weights["gates"][code] if memory == "gated" else 1
        parts = np.vstack([parts * gate, weights["vectors"][code]])
        if memory != "exact":
            parts /= max(1, np.linalg.norm(parts.sum(0)))
    expected = parts @ weights["decoder"][model.names.index("debt")]
    assert np.allclose(model.explain(HISTORY, "debt")["contribution"][:-1], expected)


def test_the_picture_of_a_sum_is_the_sum_of_the_pictures(trained, few_lives):
    model = trained(few_lives, memory="exact")
    drawn = history_sketch(model, HISTORY, len(HISTORY))
    arrows = drawn.steps["path"][:, -1] - drawn.steps["path"][:, 0]
    assert np.allclose(arrows, drawn.plane.place([model.events[event] for event in HISTORY]))


def test_a_planted_parallelogram_is_found(trained):
    sides = [(who, act) for who in ("cat", "dog", "hen") for act in ("eats", "naps", "runs")]
    log = e2v.EventLog.from_sequences(
        [[f"{w} {a}", reply] for w, a in sides for reply in (w, a)] * 40
    )
    found, chance = answers.find_analogies(answers.well_trained(trained(log, memory="exact")))
    assert found["parallel"][0] > chance
    a, b, c, d = (found[corner][0].split() for corner in "abcd")
    assert set(d) == {*a, *c} - set(b)


def test_the_odd_step_is_the_surprising_one_and_a_case_is_most_like_itself(trained):
    log = e2v.EventLog.from_sequences([list("abcd")] * 200 + [list("abad")])
    model = trained(log)
    assert one_history.surprising_cases(model, log)["case"][0] == "201"
    similar = one_history.similar_cases(model, log, list("aba"))
    assert similar.iloc[0].tolist() == ["201", pytest.approx(0, abs=1e-6), 1, "… b → a", "d"]
    assert similar["identical cases"].tolist() == [1, 200]


def test_cases_that_ended_sooner_are_not_listed_as_like_a_history(trained):
    log = e2v.EventLog.from_sequences(map(list, ["ax", "bx", "bbbxy", "aaaxy"] * 20))
    model = trained(log)
    assert (
        one_history.similar_cases(model, log, list("abax"))["what followed"].tolist() == ["y"] * 2
    )
    assert one_history.similar_cases(model, log, list("aaaaax")).empty


def test_a_run_is_spelled_once_and_what_is_left_out_is_counted():
    assert summary.spell(list("abbbcccc")) == "a → b → b → b → c ×4"
    history = [*"ab" * 20, *"c" * 9, "d"]
    assert summary.spell(history).endswith("a → b … 10 more")
    assert summary.spell(history, latest=True).startswith("2 earlier … a → b")


def test_a_first_event_is_never_called_surprising(trained):
    log = e2v.EventLog.from_sequences([["a"], ["a", "b"], ["b"]])
    assert one_history.surprising_cases(trained(log), log)["case"].tolist() == ["2"]


def test_the_rarest_of_many_variants_is_found_like_itself(trained, few_lives):
    rng = np.random.default_rng(0)
    log = e2v.EventLog.from_sequences(rng.choice(few_lives.names, (25_000, 4)).tolist())
    similar = one_history.similar_cases(trained(few_lives), log, log.sequences[-1])
    assert similar.iloc[0].tolist()[:2] == ["25000", pytest.approx(0, abs=1e-6)]
    assert similar["what followed"][0] == "(the case ends)"


@pytest.mark.parametrize("types", [2, 4])
def test_an_untrained_model_is_right_only_by_chance(types):
    """Every event follows every other equally often, so all guesses tie."""
    log = e2v.EventLog.from_sequences(list(product("abcd"[:types], repeat=2)) * 10)
    untrained = next(e2v.training_snapshots(log, e2v.EventConfig(held_out=0))).model
    assert untrained.evaluate(log) == pytest.approx({"loss": np.log(types), "accuracy": 1 / types})


def test_accuracy_counts_the_event_that_next_events_lists_first(trained, few_lives):
    model = trained(few_lives)
    cases = few_lives.sequences[:15]
    hits = [model.next_events(c[:i]).index[0] == c[i] for c in cases for i in range(1, len(c))]
    scores = model.evaluate(e2v.EventLog.from_sequences(cases))
    assert scores["accuracy"] == pytest.approx(np.mean(hits))


def test_every_term_of_a_long_formula_has_its_control(trained, few_lives):
    model = trained(few_lives)
    names = model.names[:7]
    query = answers.Query(parse(" + ".join(names), model.events))
    asked = answers.controls(query, model.events, model.encode, model.events)["asked"].tolist()
    assert asked[1:-1] == [f"Neighbours of {name}" for name in names]
