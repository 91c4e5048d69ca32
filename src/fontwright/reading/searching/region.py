"""The part of the unit cube that a search may use: drawing points from it, and maximising over it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.reading.records import Point

Array = NDArray[np.float64]
Constraint = Callable[[Point], bool]

MAX_DIMENSIONS = 64
MAX_DRAWS = 20_000  # before a constraint counts as allowing nothing
STEP_POINTS = 48  # tried in each step of a local climb


@dataclass(frozen=True)
class Region:
    dimensions: int
    allows: Constraint | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.dimensions <= MAX_DIMENSIONS:
            raise FontwrightError(f"A search needs 1 to {MAX_DIMENSIONS} dimensions, not {self.dimensions}.")

    def point(self, values: Iterable[float]) -> Point:
        """A caller's numbers, if they lie in the cube."""
        point = tuple(float(value) for value in values)
        if len(point) != self.dimensions or not all(0 <= value <= 1 for value in point):
            raise FontwrightError(f"A point of this search is {self.dimensions} numbers from 0 to 1.")
        return point

    def keep(self, points: Array) -> Array:
        """The rows of `points` that are allowed."""
        if self.allows is None:
            return points
        return points.compress([self.allows(tuple(point)) for point in points.tolist()], axis=0)

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        """Up to `count` uniform points, and at least one."""
        batch = max(count, 32)
        for _ in range(0, MAX_DRAWS, batch):
            points = self.keep(rng.random((batch, self.dimensions)))
            if len(points):
                return points[:count]
        raise FontwrightError(f"The search's constraint allows none of {MAX_DRAWS:,} random points.")

    def around(self, centre: Array, radius: float, count: int, rng: np.random.Generator) -> Array:
        """Up to `count` points near `centre`. Clipping lets them reach the faces of the cube."""
        return self.keep(np.clip(rng.normal(centre, radius, (count, self.dimensions)), 0, 1))

    def maximise(
        self, score: Callable[[Array], Array], starts: Array, radii: tuple[float, ...], rng: np.random.Generator
    ) -> Array:
        """Climb from the best of `starts` by random steps of each radius in turn.

        A constraint is a yes-or-no function, which rules out gradient methods.
        """
        best: Array = starts[np.argmax(score(starts))]
        for radius in radii:
            points = np.vstack([best, self.around(best, radius, STEP_POINTS, rng)])
            best = points[np.argmax(score(points))]
        return best


def squared_distances(a: Array, b: Array) -> Array:
    """Between each row of `a` and each row of `b`."""
    squares: Array = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * a @ b.T
    return np.maximum(squares, 0)
