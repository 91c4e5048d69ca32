"""Where a glyph's ink lies, read from a polygon that follows its contours."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Contour, Points, bernstein

Run = tuple[float, float]  # from, to

STEPS = bernstein(np.linspace(0, 1, 9)).T.astype(np.complex128)  # eight edges stand for a segment
LEVELS = np.linspace(0, 1, 28)


class Ink:
    def __init__(self, starts: Points, ends: Points) -> None:
        self._starts, self._ends = starts, ends
        self._xs, self._ys = starts.real, starts.imag
        self.left, self.right = float(self._xs.min()), float(self._xs.max())
        self.bottom, self.top = float(self._ys.min()), float(self._ys.max())
        self.width, self.height = max(self.right - self.left, 1.0), max(self.top - self.bottom, 1.0)
        self.centre = complex(self.left + self.right, self.bottom + self.top) / 2

    @classmethod
    def of(cls, contours: Sequence[Contour]) -> "Ink":
        ends = np.concatenate([part for c in contours for part in (c.points[1:, :1], c.points[:1, :1])])
        steps = np.concatenate([np.concatenate([contour.points for contour in contours]), ends], axis=1) @ STEPS
        return cls(steps[:, :-1].ravel(), steps[:, 1:].ravel())

    def moved(self, offset: complex) -> "Ink":
        return Ink(self._starts + offset, self._ends + offset)

    @cached_property
    def transposed(self) -> "Ink":
        """With x and y exchanged, so that its runs are this one's upright runs."""
        return Ink(1j * self._starts.conj(), 1j * self._ends.conj())

    def runs(self, y: float) -> list[Run]:
        """The stretches of ink at a height, from the left. Contours may overlap."""
        crossing = (self._ys < y) != (self._ends.imag < y)
        edges = zip(self._starts[crossing].tolist(), self._ends[crossing].tolist(), strict=True)
        found = sorted((a.real + (b - a).real * (y - a.imag) / (b - a).imag, b.imag > a.imag) for a, b in edges)
        runs, winding, start = [], 0, 0.0
        for x, rising in found:
            start = start if winding else x
            winding += 1 if rising else -1
            if not winding:
                runs.append((start, x))
        return runs

    def span(self, y: float) -> Run:
        """From the first ink to the last at a height; the whole width if there is none."""
        runs = self.runs(y)
        return (runs[0][0], runs[-1][1]) if runs else (self.left, self.right)

    def widest(self, y: float) -> Run:
        return max(self.runs(y), key=length, default=(self.left, self.right))

    def band(self, low: float, high: float) -> Run:
        """From the first ink to the last between two heights."""
        xs = self._xs[(self._ys >= low) & (self._ys <= high)]
        return (float(xs.min()), float(xs.max())) if len(xs) > 1 else self.span((low + high) / 2)

    def profiles(self, ys: Floats) -> tuple[Floats, Floats]:
        """The left and right edge at each height, infinitely far inwards where there is no ink."""
        level, edge = np.nonzero((self._ys < ys[:, None]) != (self._ends.imag < ys[:, None]))
        start, step = self._starts[edge], self._ends[edge] - self._starts[edge]
        xs = start.real + step.real * (ys[level] - start.imag) / step.imag
        left, right = np.full(len(ys), np.inf), np.full(len(ys), -np.inf)
        np.minimum.at(left, level, xs)
        np.maximum.at(right, level, xs)
        return left, right


def length(run: Run) -> float:
    return run[1] - run[0]


def middle(run: Run) -> float:
    return (run[0] + run[1]) / 2


def step_to_clear(first: Ink, second: Ink, gap: float, above: float = -np.inf) -> float:
    """How far right `second` must move to stand `gap` clear of `first`; minus infinity if they cannot meet."""
    levels = []
    for ink, other in ((first, second), (second, first)):
        low, high = max(ink.bottom, other.bottom - gap, above) + 0.5, min(ink.top, other.top + gap) - 0.5
        if low >= high:
            return -np.inf
        levels.append(low + (high - low) * LEVELS)
    slack = gap**2 - (levels[0][:, None] - levels[1]) ** 2
    steps = first.profiles(levels[0])[1][:, None] - second.profiles(levels[1])[0] + np.sqrt(np.abs(slack))
    return float(steps.max(where=slack > 0, initial=-np.inf))


def rise_to_clear(lower: Ink, upper: Ink, gap: float) -> float:
    return step_to_clear(lower.transposed, upper.transposed, gap)
