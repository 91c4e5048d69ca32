import numpy as np
import pytest

from fontwright.reading.searching.model import fit
from fontwright.reading.searching.optimiser import Observations


def observations(count=90, noise=0.1, practice=0.0, lapses=()):
    rng = np.random.default_rng(0)
    points = rng.random((count, 2))
    logs = 5.5 + 0.2 * points[:, 0] + practice * (1 - np.exp(-np.arange(count) / 30)) + rng.normal(0, noise, count)
    logs[list(lapses)] -= np.log(2)
    return Observations(points, np.exp(logs), np.zeros(count, dtype=np.int64))


def test_marks_lapses_and_leaves_them_out_of_the_noise():
    posterior = fit(observations(lapses=[7, 40, 41]))
    assert list(np.flatnonzero(posterior.states)) == [7, 40, 41]
    assert posterior.noise == pytest.approx(0.1, abs=0.015)


def test_a_slow_region_is_not_a_run_of_lapses():
    seen = observations()
    slowed = seen.speeds * (1 - 0.5 * np.exp(-((seen.points - 1) ** 2).sum(axis=1) / 0.2))
    posterior = fit(Observations(seen.points, slowed, seen.sittings))
    assert not posterior.states.any()
    assert np.diff(posterior.effect(np.array([[0.95, 0.95], [0.95, 0.05]]))) > 0.5


def test_practice_goes_into_the_trend():
    trend = fit(observations(noise=0.03, practice=0.2)).trend
    assert trend[-1] - trend[0] == pytest.approx(0.19, abs=0.04)


def test_posterior_and_forecast_match_direct_gaussian_conditioning():
    seen = observations(count=20)
    posterior, query = fit(seen), np.array([[0.1, 0.9], [0.6, 0.4]])
    # The joint covariance of the effects at the query points and of a further trial at each.
    prior, cross = posterior.kernel(query, query), posterior.kernel(query, seen.points)
    joint = np.block([[prior, prior], [prior, prior + posterior.baseline[-1, -1] + np.eye(2)]])
    with_data = np.vstack([cross, cross + posterior.baseline[-1]])
    inverse = np.linalg.inv(posterior.kernel(seen.points, seen.points) + posterior.baseline + np.eye(20))
    expected = posterior.noise**2 * (joint - with_data @ inverse @ with_data.T)

    with_trial, trial_variance = posterior.forecast(query)
    assert posterior.effect(query) == pytest.approx(posterior.prior_mean(query) + cross @ inverse @ posterior.targets)
    assert posterior.covariance(query) == pytest.approx(expected[:2, :2])
    assert with_trial == pytest.approx(expected[:2, 2:])
    assert trial_variance == pytest.approx(expected.diagonal()[2:])
