import numpy as np
import pytest

from fontwright.spaces.learned.factorise import RankErrors, cross_validate, weighted_nmf, wold_holdout


def mixtures(rank, noise, seed=0):
    rng = np.random.default_rng(seed)
    weights = rng.dirichlet(np.full(rank, 0.5), 24)
    return weights @ rng.uniform(1, 10, (rank, 80)) + rng.normal(0, noise, (24, 80))


def test_a_holdout_hides_one_block_in_each_row_and_column_of_blocks():
    hidden = 1 - wold_holdout((8, 12), np.random.default_rng(0))
    assert hidden.sum(axis=1).tolist() == [3] * 8
    assert hidden.sum(axis=0).tolist() == [2] * 12
    assert len(np.unique(hidden, axis=0)) == 4


def test_hidden_entries_are_recovered_whatever_stands_in_their_place():
    data = mixtures(3, 0)
    known = wold_holdout(data.shape, np.random.default_rng(1))
    weights, components = weighted_nmf(np.where(known, data, 1000), known, 3)
    assert weights.min() >= 0
    assert components.min() >= 0
    np.testing.assert_allclose(weights @ components, data, atol=0.1)


def test_the_fit_is_as_close_as_the_singular_value_bound():
    data = mixtures(3, 0.2)
    weights, components = weighted_nmf(data, np.ones_like(data), 3)
    bound = np.linalg.norm(np.linalg.svd(data, compute_uv=False)[3:])
    assert np.linalg.norm(weights @ components - data) == pytest.approx(bound, rel=0.01)


def test_cross_validation_finds_the_true_rank():
    assert cross_validate(mixtures(3, 0.2)).rank == 3


def test_the_richest_rank_within_a_standard_error_is_chosen():
    held_out = np.array(
        [[9, 9], [5, 5], [4, 6.2], [7, 7.1]]
    )  # rank 3 exceeds rank 2 by 0.1 +- 1.1, rank 4 by 2.05 +- 0.05
    assert RankErrors(held_out, held_out).rank == 3
