import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.analogy import answers
from e2v_core.analogy.formula import parse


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


def test_a_planted_parallelogram_is_found(trained):
    sides = [(who, act) for who in ("cat", "dog", "hen") for act in ("eats", "naps", "runs")]
    log = e2v.EventLog.from_sequences(
        [[f"{w} {a}", reply] for w, a in sides for reply in (w, a)] * 40
    )
    found, chance = answers.find_analogies(answers.well_trained(trained(log, memory="exact")))
    assert found["parallel"][0] > chance
    a, b, c, d = (found[corner][0].split() for corner in "abcd")
    assert set(d) == {*a, *c} - set(b)


def test_every_term_of_a_long_formula_has_its_control(trained, few_lives):
    model = trained(few_lives)
    names = model.names[:7]
    query = answers.Query(parse(" + ".join(names), model.events))
    asked = answers.controls(query, model.events, model.encode, model.events)["asked"].tolist()
    assert asked[1:-1] == [f"Neighbours of {name}" for name in names]
