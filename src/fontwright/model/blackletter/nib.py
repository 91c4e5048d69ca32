"""The ink that a broad nib leaves along lines and quadratics, as exact outlines."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import pathops

Curve = tuple[complex, complex, complex]  # start, control point and end; a line has its middle for the second


class Nib(NamedTuple):
    """A rectangle, in units."""

    breadth: float
    thickness: float
    angle: float  # degrees

    @property
    def corners(self) -> list[complex]:
        """Anticlockwise, on whole units so that strokes which share an edge meet exactly."""
        along = cmath.rect(0.5, math.radians(self.angle))
        first, second = (along * complex(self.breadth, side * self.thickness) for side in (-1, 1))
        return [sign * complex(round(at.real), round(at.imag)) for sign in (1, -1) for at in (first, second)]

    @property
    def reach(self) -> complex:
        """Half of its width and height."""
        return complex(max(at.real for at in self.corners), max(at.imag for at in self.corners))


def sweep(path: pathops.Path, curves: Sequence[Curve], nib: Nib) -> None:
    """Add each curve's ink to the path. The contours overlap, and all run anticlockwise."""
    corners = nib.corners
    for start, control, end in (piece for curve in curves for piece in _pieces(curve, corners)):
        right = min(range(4), key=lambda corner: (corners[corner] * (end - start).conjugate()).imag)
        ring = corners[right:] + corners[:right]
        path.moveTo(*_xy(start + ring[0]))
        for to, own in ((end, ring[:3]), (start, [*ring[2:], ring[0]])):
            if abs(control - (start + end) / 2) > 0.5:
                path.quadTo(*_xy(control + own[0]), *_xy(to + own[0]))
            else:
                path.lineTo(*_xy(to + own[0]))
            for corner in own[1:]:
                path.lineTo(*_xy(to + corner))
        path.close()


def _pieces(curve: Curve, corners: Sequence[complex]) -> Iterator[Curve]:
    """Cut where it runs along a side of the nib, so that one pair of corners draws the edges of each piece."""
    start, control, end = curve
    cuts = []
    for side in (corners[1] - corners[0], corners[2] - corners[1]):
        leaving, arriving = ((step * side.conjugate()).imag for step in (control - start, end - control))
        if leaving * arriving < 0 and 0.04 < (cut := leaving / (leaving - arriving)) < 0.96:
            cuts.append(cut)

    def blossom(one: float, other: float) -> complex:
        return (1 - one) * (1 - other) * start + (one + other - 2 * one * other) * control + one * other * end

    for low, high in pairwise([0, *sorted(cuts), 1]):
        yield blossom(low, low), blossom(low, high), blossom(high, high)


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag
