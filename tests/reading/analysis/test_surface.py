import numpy as np
import pytest

from fontwright.reading.analysis import surface
from fontwright.reading.searching.model import fit
from fontwright.reading.searching.optimiser import Observations
from fontwright.reading.searching.region import Region


@pytest.fixture
def posterior():
    points = np.random.default_rng(0).random((60, 2))
    return fit(Observations(points, np.exp(5 + 0.4 * points[:, 0]), np.zeros(60, dtype=np.int64)))


def test_a_cut_recovers_the_slope_and_is_certain_only_at_its_own_point(posterior):
    cut = surface.cut(posterior, Region(2), (0.5, 0.5), axis=0)
    assert cut.mean == pytest.approx(0.4 * (surface.STEPS - 0.5), abs=0.03)
    assert list(np.flatnonzero(cut.deviation < 1e-6)) == [20]


def test_a_plane_runs_across_its_first_axis_and_hides_what_is_not_allowed(posterior):
    grid = surface.plane(posterior, Region(2, lambda point: point[1] < 0.9), (0.5, 0.5), across=0, up=1)
    assert grid[20, -1] - grid[20, 0] == pytest.approx(0.4, abs=0.05)
    assert np.isnan(grid[-1]).all()


def test_uncertainty_falls_with_each_trial_to_that_of_the_final_posterior(posterior):
    answer = np.random.default_rng(5).random(2)
    fall = surface.uncertainty(posterior, Region(2), tuple(answer))
    overall = fall.overall
    centring = np.eye(500) - 1 / 500
    final = centring @ posterior.covariance(np.random.default_rng(5).random((500, 2))) @ centring
    assert len(overall) == 61
    assert (np.diff(overall) <= 0).all()
    assert overall[-1] == pytest.approx(np.sqrt(final.diagonal().mean()), rel=0.1)
    assert fall.at_answer[-1] == pytest.approx(np.sqrt(final[0, 0]), rel=0.1)
