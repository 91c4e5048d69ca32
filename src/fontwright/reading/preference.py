"""The point that a reader finds most comfortable, from choices between two. A preference says nothing of speed.

    comfort(point) = -sum over axes of weight * (point - ideal)²
    P(first is chosen) = logistic(comfort(first) - comfort(second)), but for an odd slip

The ideal point and the weights are unknown. Their posterior is a cloud of tastes, drawn from the prior and reweighted
by the choices. Shapes: t tastes, p pairs, d dimensions.
"""

from collections.abc import Iterable

import numpy as np
from scipy.special import entr, expit

from fontwright.reading.optimiser import one_thread
from fontwright.reading.records import Point
from fontwright.reading.region import Array, Constraint, Region

CHOICES = 20
VISIBLE_STEP = 0.3  # the two points of a pair differ by this much on at least one axis

TASTES = 16_384
JUDGES = 256  # tastes that score the candidate pairs
CANDIDATES = 256
IDEAL_SHAPE = 1.5  # of the symmetric beta distribution of each coordinate of the ideal point
SHARPNESS = 40.0  # the typical sum of the weights
WEIGHT_SPREAD = 1.0  # SD of an axis's log weight
SLIP_RATE = 0.03  # of choosing the point that is plainly less comfortable
STEP = 0.25  # SD of each coordinate of a candidate pair's half-difference
NEAREST_RADII = (0.2, 0.1, 0.05, 0.02)


class Preference:
    """Repeat `first, second = preference.ask()` and `preference.tell(chosen, other)`, then take `best()`.

    `ask` and `best` depend only on the seed and the choices told. `allows(point)` says which points may be shown.
    """

    def __init__(self, dimensions: int = 3, seed: int = 0, allows: Constraint | None = None) -> None:
        self.region = Region(dimensions, allows)
        self.seed = int(seed) % 2**64
        self._pairs: list[tuple[Point, Point]] = []
        self._ties: list[bool] = []

    def tell(self, chosen: Iterable[float], other: Iterable[float], *, tie: bool = False) -> None:
        """Record a choice between any two points. With `tie`, the reader found neither better."""
        self._pairs.append((self.region.point(chosen), self.region.point(other)))
        self._ties.append(tie)

    def ask(self) -> tuple[Point, Point]:
        """The pair whose choice is expected to teach most, in random order. It stays the same until the next `tell`."""
        rng = np.random.default_rng([self.seed, len(self._pairs), 2])
        with one_thread():
            ideals, weights, mass = self._posterior()
            judges = rng.choice(len(mass), JUDGES, p=mass)
            middles = ideals[rng.choice(judges, CANDIDATES)]
            steps = rng.normal(0, STEP, middles.shape)
            pairs = np.clip(np.stack([middles + steps, middles - steps], axis=1), 0, 1)
            chances = _chances(ideals[judges], weights[judges], pairs)
            worth = _entropy(chances.mean(axis=0)) - _entropy(chances).mean(axis=0)
        for pair in pairs[np.argsort(-worth)]:
            if np.abs(pair[0] - pair[1]).max() >= VISIBLE_STEP and len(self.region.keep(pair)) == 2:
                return tuple(pair[0].tolist()), tuple(pair[1].tolist())
        points = self.region.sample(CANDIDATES, rng)
        return tuple(points[0].tolist()), tuple(points[np.argmax(np.abs(points - points[0]).max(axis=1))].tolist())

    def best(self) -> Point:
        """The allowed point of the highest expected comfort."""
        rng = np.random.default_rng([self.seed, len(self._pairs), 2])
        with one_thread():
            ideals, weights, mass = self._posterior()
            weight = mass @ weights
            ideal = mass @ (weights * ideals) / weight
        starts = np.vstack([self.region.keep(ideal[None]), self.region.sample(CANDIDATES, rng)])
        return tuple(
            self.region.maximise(lambda at: -((at - ideal) ** 2) @ weight, starts, NEAREST_RADII, rng).tolist()
        )

    def _posterior(self) -> tuple[Array, Array, Array]:
        """(t, d) ideal points, (t, d) weights and (t,) probabilities."""
        rng, shape = np.random.default_rng([self.seed, 0, 3]), (TASTES, self.region.dimensions)
        ideals = rng.beta(IDEAL_SHAPE, IDEAL_SHAPE, shape)
        weights = rng.lognormal(-(WEIGHT_SPREAD**2) / 2, WEIGHT_SPREAD, shape) * SHARPNESS / shape[1]
        chances = _chances(ideals, weights, np.array(self._pairs).reshape(-1, 2, shape[1]))
        logs = np.log(np.where(self._ties, np.sqrt(chances * (1 - chances)), chances)).sum(axis=1)
        mass = np.exp(logs - logs.max())
        return ideals, weights, mass / mass.sum()


def _chances(ideals: Array, weights: Array, pairs: Array) -> Array:
    """(t, p) probability that the first point of each of the (p, 2, d) pairs is chosen."""
    first, second = pairs[:, 0], pairs[:, 1]
    lead = 2 * (weights * ideals) @ (first - second).T - weights @ (first**2 - second**2).T
    chances: Array = SLIP_RATE + (1 - 2 * SLIP_RATE) * expit(lead)
    return chances


def _entropy(chances: Array) -> Array:
    entropy: Array = entr(chances) + entr(1 - chances)
    return entropy
