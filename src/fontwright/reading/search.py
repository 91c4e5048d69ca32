"""The default search: try what best separates the leader from its rivals, and answer with the posterior maximum."""

import numpy as np
from numpy.typing import NDArray

from fontwright.reading.model import Posterior, fit
from fontwright.reading.optimiser import Observations, Optimiser
from fontwright.reading.region import Array, squared_distances

DEFAULT_TRIALS = 50
RANDOM_STARTS = 5  # readable trials before the model takes over
FAR_CANDIDATES = 112
NEAR_CANDIDATES = 48
NEAR_RADIUS = 0.2
ANSWER_CANDIDATES = 1000
ANSWER_RADII = (0.15, 0.1, 0.1, 0.05, 0.05, 0.02, 0.02, 0.01)


class Search(Optimiser):
    """Finds the point of the unit cube at which a reader is fastest. It knows nothing of fonts.

    Repeat `point = search.ask()` and `search.tell(point, words_per_minute)`, then take `search.best()`.
    `allows(point)`, if given, says which points may be offered.
    """

    def _next(self, seen: Observations, rng: np.random.Generator) -> Array:
        candidates = self.region.sample(FAR_CANDIDATES, rng)
        if seen.readable.sum() < RANDOM_STARTS:
            return _apart(candidates[:8], seen)
        posterior = fit(seen)
        pool = np.vstack([candidates, self.region.keep(seen.points)])
        leader = pool[np.argmax(_merit(pool, posterior, seen))]
        candidates = np.vstack([leader, candidates, self.region.around(leader, NEAR_RADIUS, NEAR_CANDIDATES, rng)])
        safe = _safe(candidates, seen)
        if not safe.any():
            return _apart(candidates, seen)
        candidates = candidates[safe]
        choice: Array = candidates[np.argmax(_worth(candidates, posterior))]
        return choice

    def _answer(self, seen: Observations, rng: np.random.Generator) -> Array:
        posterior = fit(seen)
        starts = np.vstack([self.region.sample(ANSWER_CANDIDATES, rng), self.region.keep(seen.points)])
        return self.region.maximise(lambda points: _merit(points, posterior, seen), starts, ANSWER_RADII, rng)


def _apart(candidates: Array, seen: Observations) -> Array:
    """The candidate that is furthest from every point tried."""
    gaps = squared_distances(candidates, seen.points).min(axis=1, initial=np.inf)
    choice: Array = candidates[np.argmax(gaps)]
    return choice


def _safe(points: Array, seen: Observations) -> NDArray[np.bool_]:
    """Whether the nearest font tried was readable. The excluded patch shrinks as readable fonts close in on it."""
    if seen.readable.all():
        return np.ones(len(points), dtype=bool)
    squares = squared_distances(points, seen.points)
    safe: NDArray[np.bool_] = squares[:, seen.readable].min(axis=1) < squares[:, ~seen.readable].min(axis=1)
    return safe


def _merit(points: Array, posterior: Posterior, seen: Observations) -> Array:
    return np.where(_safe(points, seen), posterior.effect(points), -np.inf)


def _worth(candidates: Array, posterior: Posterior) -> Array:
    """How far a trial at each candidate would lower the expected regret of answering with the leader.

    A rival trails the leader by a gap with standard deviation s, z of them wide. Its expected improvement changes
    with the gap's variance at the rate pdf(z) / 2s, which weights the variance that the trial would remove. Working
    with gaps cancels the reader's level, whose uncertainty would otherwise hold the search on one point.
    """
    effect = posterior.effect(candidates)
    covariance, with_trial, trial_variance = posterior.forecast(candidates)
    leader = np.argmax(effect)
    variance = covariance.diagonal()
    gap_variance = np.maximum(variance + variance[leader] - 2 * covariance[leader], 1e-9)
    log_rate = -0.5 * ((effect[leader] - effect) ** 2 / gap_variance + np.log(gap_variance))
    log_rate[leader] = log_rate.min()
    removed = (with_trial - with_trial[leader]) ** 2 / trial_variance
    worth: Array = np.exp(log_rate - log_rate.max()) @ removed
    return worth
