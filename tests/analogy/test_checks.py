import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.analogy import checks


@pytest.fixture
def paper_ranks(trained, lives):
    """Of the paper's six answers, for seeds 0 to 4."""
    tables = [checks.paper_results(trained(lives, seed=seed).events) for seed in range(5)]
    return np.array([table.iloc[:, -1] for table in tables])


def test_the_papers_answers_are_all_in_the_top_ten(paper_ranks):
    assert (paper_ranks <= 10).all()


def test_three_of_the_papers_answers_come_first_and_none_below_fifth(paper_ranks):
    """The paper has six first places. This holds what we reach, as docs/claims.md gives it."""
    assert ((paper_ranks == 1).sum(1) >= 3).all()
    assert (paper_ranks <= 5).all()


def test_control_random_vectors_do_not_reproduce_them(lives):
    noise = e2v.Space(lives.names, np.random.default_rng(0).normal(size=(64, 64)))
    assert (checks.paper_results(noise).iloc[:, -1] == 1).sum() <= 1
