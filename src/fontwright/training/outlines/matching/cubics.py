"""One line or cubic through each stretch of a ring."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.training.outlines.matching.rings import Indices, on_cubic, unit

PROBES = 10  # at most, along one stretch
ROUNDS = 3
STIFFNESS = 0.002  # holds the handles of a nearly flat curve, which any length would fit, at a third of it
HANDLE_RANGE = (0.08, 0.75)  # of the stretch's length


@njit(cache=True)
def fit_stretches(
    ring: Points, cuts: Indices, leaving: Points, arriving: Points, straight: NDArray[np.bool_]
) -> tuple[Points, Floats]:
    """Rows of `Contour.points` from each cut to the next, with the given headings at the cuts; and their errors."""
    rows, errors = np.empty((len(cuts), 3), np.complex128), np.empty(len(cuts))
    probes, places = np.empty(PROBES, np.complex128), np.empty(PROBES)
    for row in range(len(cuts)):
        following = (row + 1) % len(cuts)
        steps, start, end = (cuts[following] - cuts[row]) % len(ring), ring[cuts[row]], ring[cuts[following]]
        count, length, stride, last = 0, 0.0, 1 + steps // PROBES, start
        for step in range(1, steps + 1):
            point = ring[(cuts[row] + step) % len(ring)]
            length, last = length + abs(point - last), point
            if step < steps and step % stride == 0:
                probes[count], places[count] = point, length
                count += 1
        rows[row, 0] = start
        rows[row, 1], rows[row, 2], errors[row] = _fit(
            start, leaving[row], arriving[following], end, length, probes[:count], places[:count], straight[row]
        )
    return rows, errors


@njit(cache=True)
def _fit(
    a: complex, out: complex, into: complex, d: complex, length: float, probes: Points, places: Floats, straight: bool
) -> tuple[complex, complex, float]:
    """The two handles and the worst distance. Distances count along the normal, which converges in a few rounds."""
    b, c = (a + (d - a) / 3, d - (d - a) / 3) if straight else (a + out * length / 3, d - into * length / 3)
    places /= length + 1e-9
    for _ in range(0 if straight else ROUNDS):
        bb, cc, bc = STIFFNESS, STIFFNESS, 0.0
        wanted_b = wanted_c = STIFFNESS * length / 3
        for index in range(len(probes)):
            t = places[index] = _nearer(a, b, c, d, places[index], probes[index])
            across = unit(on_cubic(a, b, c, d, t)[1]).conjugate()
            first, second = 3 * t * (1 - t) ** 2 * (out * across).imag, -3 * t * t * (1 - t) * (into * across).imag
            gap = ((probes[index] - on_cubic(a, a, d, d, t)[0]) * across).imag
            bb, cc, bc = bb + first * first, cc + second * second, bc + first * second
            wanted_b, wanted_c = wanted_b + first * gap, wanted_c + second * gap
        least, most, determinant = HANDLE_RANGE[0] * length, HANDLE_RANGE[1] * length, bb * cc - bc * bc
        b = a + out * min(most, max(least, (wanted_b * cc - wanted_c * bc) / determinant))
        c = d - into * min(most, max(least, (wanted_c * bb - wanted_b * bc) / determinant))
    worst = 0.0
    for index in range(len(probes)):
        t = _nearer(a, b, c, d, _nearer(a, b, c, d, places[index], probes[index]), probes[index])
        worst = max(worst, abs(on_cubic(a, b, c, d, t)[0] - probes[index]))
    return b, c, worst


@njit(cache=True)
def _nearer(a: complex, b: complex, c: complex, d: complex, t: float, target: complex) -> float:
    position, velocity = on_cubic(a, b, c, d, t)
    step = ((target - position) * velocity.conjugate()).real / (velocity.real**2 + velocity.imag**2 + 1e-6)
    return min(1.0, max(0.0, t + step))
