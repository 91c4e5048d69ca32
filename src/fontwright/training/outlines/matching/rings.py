"""A real glyph's contours as rings of close samples, with its corners, extremes and ends of lines marked."""

import math
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points

Indices = NDArray[np.intp]

PLAIN, EXTREME, LINE_END, CORNER = range(4)
CURVE_STEP, LINE_STEP = 7.0, 18.0  # units between samples
SHORTEST = 2.0  # units; removing overlaps leaves jogs below this
SHORTEST_LINE = 9.0  # units; a shorter one is part of a curve, unless corners bound it
# In radians. Rounding a handle to whole units turns it by about one over its length.
KINK_BETWEEN_LINES, KINK, KINK_AT_MOST = 0.04, 0.12, 0.5


class Rings(NamedTuple):
    """All contours end to end."""

    points: Points
    arriving: Points  # unit headings
    leaving: Points
    kinds: NDArray[np.int8]
    on_line: NDArray[np.bool_]  # the step to the next sample
    bounds: Indices  # where each contour begins, and where the last one ends
    areas: Floats  # negative for a counter
    centres: Points  # as shares of the glyph's box
    low: complex  # the box's lower left corner
    size: complex


def rings_of(cubics: Points, ends: Indices) -> Rings:
    return Rings(*_sampled(cubics, ends))


@njit(cache=True)
def unit(vector: complex) -> complex:
    return vector / (math.sqrt(vector.real**2 + vector.imag**2) + 1e-12)


@njit(cache=True)
def turn(before: complex, after: complex) -> float:
    """In radians, positive to the left."""
    product = after * before.conjugate()
    return float(np.arctan2(product.imag, product.real))


@njit(cache=True)
def on_cubic(a: complex, b: complex, c: complex, d: complex, t: float) -> tuple[complex, complex]:
    """Position and velocity."""
    s = 1 - t
    position = s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d)
    return position, 3 * (s * s * (b - a) + 2 * s * t * (c - b) + t * t * (d - c))


@njit(cache=True)
def _sampled(cubics: Points, ends: Indices) -> tuple:  # type: ignore[type-arg]
    room = len(cubics) + int(4 * np.abs(np.diff(cubics.ravel())).sum() / CURVE_STEP) + 400 * len(ends)
    points, arriving, leaving = (
        np.empty(room, np.complex128),
        np.empty(room, np.complex128),
        np.empty(room, np.complex128),
    )
    kinds, on_line = np.zeros(room, np.int8), np.zeros(room, np.bool_)
    bounds, first = [0], 0
    for end in ends:
        at = bounds[-1]
        count = _sample_contour(cubics[first:end], points[at:], arriving[at:], leaving[at:], kinds[at:], on_line[at:])
        if count >= 3:
            _mark_extremes(points[at : at + count], kinds[at : at + count], on_line[at : at + count])
            bounds.append(at + count)
        first = end
    total = max(bounds[-1], 1)
    xs, ys = points[:total].real, points[:total].imag
    low, size = complex(xs.min(), ys.min()), complex(xs.max() - xs.min() + 1, ys.max() - ys.min() + 1)
    areas, centres = np.empty(len(bounds) - 1), np.empty(len(bounds) - 1, np.complex128)
    for contour in range(len(areas)):
        ring = points[bounds[contour] : bounds[contour + 1]]
        areas[contour] = (ring.conjugate() * np.roll(ring, -1)).imag.sum() / 2
        middle = ring.mean() - low
        centres[contour] = complex(middle.real / size.real, middle.imag / size.imag)
    samples = points[:total].copy(), arriving[:total].copy(), leaving[:total].copy()
    return (*samples, kinds[:total].copy(), on_line[:total].copy(), np.array(bounds), areas, centres, low, size)


@njit(cache=True)
def _sample_contour(
    cubics: Points,
    points: Points,
    arriving: Points,
    leaving: Points,
    kinds: NDArray[np.int8],
    on_line: NDArray[np.bool_],
) -> int:
    """Fills the arrays from their starts, and returns the number of samples."""
    ends = np.roll(cubics[:, 0].copy(), -1)
    kept = np.flatnonzero(np.abs(ends - cubics[:, 0]) >= SHORTEST)
    starts, ends = cubics[kept, 0], ends[kept]
    firsts, seconds, chords = cubics[kept, 1] - starts, ends - cubics[kept, 2], ends - starts
    lengths = np.abs(chords)
    bows = np.maximum(np.abs((firsts * chords.conjugate()).imag), np.abs((seconds * chords.conjugate()).imag)) / lengths
    lines = bows < np.where(lengths > 50, 0.9, 0.26)
    firsts = np.where(lines, chords / 3, firsts)
    seconds = np.where(lines, chords / 3, seconds)
    count = 0
    for row in range(len(kept)):
        a, d, before = starts[row], ends[row], row - 1
        b, c = a + firsts[row], d - seconds[row]
        steps = max(1, int((abs(b - a) + abs(c - b) + abs(d - c)) / (LINE_STEP if lines[row] else CURVE_STEP)))
        for step in range(steps):
            points[count + step], velocity = on_cubic(a, b, c, d, max(step / steps, 1e-4))
            arriving[count + step] = leaving[count + step] = unit(velocity)
        points[count] = a
        arriving[count] = unit(seconds[before] + 1e-4 * (chords[before] - firsts[before]))
        own, previous = lines[row] and lengths[row] > SHORTEST_LINE, lines[before] and lengths[before] > SHORTEST_LINE
        handle = min(abs(firsts[row]), abs(seconds[before])) + 1e-6
        slack = KINK_BETWEEN_LINES + 0.3 / handle if own and previous else KINK + 1.2 / handle
        if abs(turn(arriving[count], leaving[count])) > min(slack, KINK_AT_MOST):
            kinds[count] = CORNER
        elif own != previous:
            kinds[count] = LINE_END
        on_line[count : count + steps] = own
        count += steps
    return count


@njit(cache=True)
def _mark_extremes(points: Points, kinds: NDArray[np.int8], on_line: NDArray[np.bool_]) -> None:
    for index in range(len(points)):
        if kinds[index] == PLAIN and not on_line[index]:
            back, on = points[index] - points[index - 1], points[(index + 1) % len(points)] - points[index]
            for came, goes in ((back.real, on.real), (back.imag, on.imag)):
                if came * goes < 0 or (goes == 0 and came != 0):
                    kinds[index] = EXTREME
