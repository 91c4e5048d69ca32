"""The optimiser of Kadner, Keller and Rothkopf's experiment (section 3.4.3), with their settings.

The process is fitted to standardised words per minute, with an unreadable font as 0. The paper's bounds on each
component are the unit cube, and its bounds on their sum arrive as `allows`.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri
from scipy.optimize import minimize

from fontwright.reading.searching.optimiser import Observations, Optimiser
from fontwright.reading.searching.region import Array, squared_distances

TRIALS = 95
QUESTIONS = 11
RANDOM_STARTS = 10
ALPHA = 0.001  # added to the kernel's diagonal
KAPPA = 5.0  # standard deviations in the upper confidence bound

LENGTH_BOUNDS = (1e-4, 1e2)  # in sides of the cube
LENGTH_STARTS = (0.003, 0.02, 0.1, 0.5)  # L-BFGS-B starts from the likeliest
CANDIDATES = 1000
RADII = (0.1, 0.05, 0.02, 0.01)


class PaperSearch(Optimiser):
    """Upper confidence bound on a Matérn 5/2 process. The answer is the centroid of the fastest OPTICS cluster."""

    def _next(self, seen: Observations, rng: np.random.Generator) -> Array:
        if len(seen) < RANDOM_STARTS:
            start: Array = self.region.sample(1, rng)[0]
            return start
        bound = upper_bound(seen, fit_length(seen))
        return self.region.maximise(bound, self.region.sample(CANDIDATES, rng), RADII, rng)

    def _answer(self, seen: Observations, rng: np.random.Generator) -> Array:
        from fontwright.reading.searching.clusters import find_clusters  # scikit-learn takes a second to import

        centroids = [cluster.centroid for cluster in find_clusters(seen)]
        # Too few trials form no cluster; the fastest trial stands in.
        ranked = np.vstack([*centroids, seen.points[np.argsort(-seen.speeds)], self.region.sample(1, rng)])
        answer: Array = self.region.keep(ranked)[0]
        return answer


def fit_length(seen: Observations) -> float:
    """The length scale of highest marginal likelihood."""
    distances = np.sqrt(squared_distances(seen.points, seen.points))
    targets = _standardised(seen.speeds)

    def loss(log_length: Array) -> tuple[float, float]:
        length = math.exp(log_length[0])
        whitener = _whitener(distances, length)
        inverse = whitener.T @ whitener
        weights = inverse @ targets
        r = _scaled(distances, length)
        slope = r * r / 3 * (1 + r) * np.exp(-r)  # of the kernel, by log length
        value = targets @ weights / 2 - np.log(whitener.diagonal()).sum()
        return float(value), float((inverse * slope).sum() - weights @ slope @ weights) / 2

    start = min(np.log(LENGTH_STARTS)[:, None], key=lambda log_length: loss(log_length)[0])
    found = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[np.log(LENGTH_BOUNDS)], options={"ftol": 1e-5})
    return math.exp(found.x[0])


def upper_bound(seen: Observations, length: float) -> Callable[[Array], Array]:
    """The acquisition function, in standard deviations of the speeds from their mean."""
    whitener = _whitener(np.sqrt(squared_distances(seen.points, seen.points)), length)
    white = whitener @ _standardised(seen.speeds)

    def bound(points: Array) -> Array:
        explained = whitener @ _matern(np.sqrt(squared_distances(seen.points, points)), length)
        values: Array = white @ explained + KAPPA * np.sqrt(np.maximum(1 - (explained * explained).sum(axis=0), 0))
        return values

    return bound


def _standardised(speeds: Array) -> Array:
    return (speeds - float(speeds.mean())) / (float(speeds.std()) or 1)


def _scaled(distances: Array, length: float) -> Array:
    # The kernel is below 1e-18 from here on. Going further only breeds subnormal numbers, which are slow.
    return np.minimum(distances * (math.sqrt(5) / length), 50)


def _matern(distances: Array, length: float) -> Array:
    r = _scaled(distances, length)
    return (1 + r + r * r / 3) * np.exp(-r)


def _whitener(distances: Array, length: float) -> Array:
    covariance = _matern(distances, length) + ALPHA * np.eye(len(distances))
    whitener: Array = dtrtri(dpotrf(covariance, lower=True)[0], lower=True)[0]
    return whitener
