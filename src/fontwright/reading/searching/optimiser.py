"""What both searches share: the trials told so far, and random numbers that depend on nothing else."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from fontwright.errors import FontwrightError
from fontwright.reading.records import Point
from fontwright.reading.searching.region import Array, Constraint, Region


@dataclass(frozen=True)
class Observations:
    """n trials in the order read."""

    points: Array  # (n, dimensions)
    speeds: Array  # (n,) words per minute; 0 for an unreadable font
    sittings: NDArray[np.int64]  # (n,)

    def __len__(self) -> int:
        return len(self.speeds)

    @property
    def readable(self) -> NDArray[np.bool_]:
        return self.speeds > 0


class Optimiser(ABC):
    """`ask` and `best` are pure functions of the seed and the trials told, so stored trials replay exactly."""

    def __init__(self, dimensions: int = 3, seed: int = 0, allows: Constraint | None = None) -> None:
        self.region = Region(dimensions, allows)
        self.seed = seed
        self._points: list[Point] = []
        self._speeds: list[float] = []
        self._sittings: list[int] = []

    def tell(self, point: Iterable[float], words_per_minute: float, sitting: int = 0) -> None:
        """Record a trial, at any point. A speed of 0 means unreadable. `sitting` numbers the days or sessions."""
        values = self.region.point(point)
        if not 0 <= words_per_minute < math.inf:
            raise FontwrightError(f"A reading speed is a finite number, 0 or more, not {words_per_minute}.")
        self._points.append(values)
        self._speeds.append(float(words_per_minute))
        self._sittings.append(sitting)

    @property
    def observations(self) -> Observations:
        points = np.array(self._points).reshape(-1, self.region.dimensions)
        return Observations(points, np.array(self._speeds), np.array(self._sittings, dtype=np.int64))

    def ask(self) -> Point:
        """The point to try next. It stays the same until the next `tell`."""
        return self._choose(self._next)

    def best(self) -> Point:
        """The search's answer so far."""
        if not any(self._speeds):
            raise FontwrightError("There is no best font yet: no readable font has been timed.")
        return self._choose(self._answer)

    def _choose(self, rule: Callable[[Observations, np.random.Generator], Array]) -> Point:
        rng = np.random.default_rng([int(self.seed) % 2**64, len(self._speeds)])
        with one_thread():
            return tuple(rule(self.observations, rng).tolist())

    @abstractmethod
    def _next(self, seen: Observations, rng: np.random.Generator) -> Array: ...

    @abstractmethod
    def _answer(self, seen: Observations, rng: np.random.Generator) -> Array: ...


def one_thread() -> AbstractContextManager[object]:
    """The matrices are small: threads would wait on each other, and make rounding depend on the number of cores."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
