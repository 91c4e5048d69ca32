"""The point that a reader finds most comfortable, from choices between two. A preference says nothing of speed.

    comfort(point) = -sum over axes of weight * (point - ideal)²
    P(first is chosen) = logistic(comfort(first) - comfort(second)), but for an odd slip

The ideal point and the weights are unknown. Their posterior is a cloud of tastes, drawn from the prior and reweighted
by the choices. Shapes: t tastes, p pairs, d dimensions.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from scipy.special import expit

from fontwright.reading.records import Point
from fontwright.reading.searching.optimiser import one_thread
from fontwright.reading.searching.region import Array, Constraint, Region

CHOICES = 20
VISIBLE_STEP = 0.3  # the two points of a pair differ by this much on at least one axis

TASTES = 8192
JUDGES = 1024  # tastes that score the candidate pairs
CANDIDATES = 96
IDEAL_MARGIN = 0.05  # the ideal point lies at least this far inside the cube
SHARPNESS = 25.0  # the typical sum of the weights
WEIGHT_SPREAD = 1.0  # SD of an axis's log weight
SLIP_RATE = 0.03  # of choosing the point that is plainly less comfortable
STEPS = (0.22, 0.36)  # a pair's points lie this far to either side of a likely ideal, on every axis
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
        """The pair that should improve the answer most, in random order. It stays the same until the next `tell`."""
        rng = np.random.default_rng([self.seed, len(self._pairs), 2])
        with one_thread():
            ideals, weights, mass = self._posterior()
            judges = rng.choice(len(mass), JUDGES, p=mass)
            middles = ideals[rng.choice(judges, CANDIDATES)]
            steps = rng.choice((-1, 1), middles.shape) * rng.uniform(*STEPS, middles.shape)
            pairs = np.clip(np.stack([middles + steps, middles - steps], axis=1), 0, 1)
            chances = _chances(ideals[judges], weights[judges], pairs)
            worth = _lesson(chances, ideals[judges], weights[judges])
        for pair in pairs[np.argsort(-worth)]:
            if np.abs(pair[0] - pair[1]).max() >= VISIBLE_STEP and len(self.region.keep(pair)) == 2:
                return tuple(pair[0].tolist()), tuple(pair[1].tolist())
        points = np.vstack([self.region.sample(CANDIDATES, rng) for _ in range(2)])  # in a region too small for a step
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

    @cached_property
    def _tastes(self) -> tuple[Array, Array]:
        """(t, d) ideal points and (t, d) weights, from the prior."""
        rng, shape = np.random.default_rng([self.seed, 0, 3]), (TASTES, self.region.dimensions)
        weights = rng.lognormal(-(WEIGHT_SPREAD**2) / 2, WEIGHT_SPREAD, shape) * SHARPNESS / shape[1]
        return rng.uniform(IDEAL_MARGIN, 1 - IDEAL_MARGIN, shape), weights

    def _posterior(self) -> tuple[Array, Array, Array]:
        """The tastes, and their (t,) probabilities."""
        ideals, weights = self._tastes
        chances = _chances(ideals, weights, np.array(self._pairs).reshape(-1, 2, self.region.dimensions))
        logs = np.log(np.where(self._ties, np.sqrt(chances * (1 - chances)), chances)).sum(axis=1)
        mass = np.exp(logs - logs.max())
        return ideals, weights, mass / mass.sum()


def _chances(ideals: Array, weights: Array, pairs: Array) -> Array:
    """(t, p) probability that the first point of each of the (p, 2, d) pairs is chosen."""
    first, second = pairs[:, 0], pairs[:, 1]
    lead = 2 * (weights * ideals) @ (first - second).T - weights @ (first**2 - second**2).T
    chances: Array = SLIP_RATE + (1 - 2 * SLIP_RATE) * expit(lead)
    return chances


def _lesson(chances: Array, ideals: Array, weights: Array) -> Array:
    """(p,) how much each pair's choice is expected to raise the answer's comfort, over equally likely tastes."""
    weight, chance = weights.mean(axis=0), chances.mean(axis=0)
    pulls = weights * (ideals - (weights * ideals).mean(axis=0) / weight)
    lesson: Array = (1 / weight) @ (pulls.T @ chances / len(chances)) ** 2 / (chance * (1 - chance))
    return lesson
