"""What a glyph looks like at a glance, so that others of its shape can be found without matching them all."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, bernstein, next_in_contour
from fontwright.training.corpus.curves import Curves
from fontwright.training.outlines.matching.rings import Indices
from fontwright.training.outlines.series import Series

CELLS, HEADINGS, STEPS = 5, 6, 6  # across and up the glyph's box; in half a turn; along a cubic
CONTOUR_GAP = 0.35  # between the looks of glyphs that differ only by a counter
_WEIGHTS = bernstein(np.arange(STEPS) / STEPS).T


def _ring(cubics: Points, sizes: Indices) -> Points:
    """Points along the contours, as shares of their box."""
    ring = (np.column_stack([cubics, cubics[next_in_contour(sizes), 0]]) @ _WEIGHTS).ravel()
    xs, ys = ((places - places.min()) / (np.ptp(places) + 1) for places in (ring.real, ring.imag))
    scaled: Points = xs + 1j * ys
    return scaled


def _squareness(cubics: Points, ends: Indices) -> float:
    """The share of its box that the largest contour encloses: 0.79 for a circle."""
    rings = np.split(_ring(cubics, np.diff(ends, prepend=0)), STEPS * ends[:-1])
    return max(float((ring.conj() * np.roll(ring, -1)).imag.sum()) / 2 for ring in rings)


def look_of(cubics: Points, ends: Indices) -> Floats:
    """How much outline runs each way in each part of the box. Weight and width hardly change it."""
    sizes = np.diff(ends, prepend=0)
    ring = _ring(cubics, sizes)
    steps = ring[next_in_contour(STEPS * sizes)] - ring
    middles, centres = ring + steps / 2, np.linspace(0, 1, CELLS)
    across, up = (np.exp(-((CELLS * (place[:, None] - centres)) ** 2)) for place in (middles.real, middles.imag))
    ways = np.cos(np.angle(steps)[:, None] - np.pi * np.arange(HEADINGS) / HEADINGS) ** 8 * np.abs(steps)[:, None]
    amounts = np.sqrt((across[:, :, None] * up[:, None]).reshape(len(ring), -1).T @ ways).ravel()
    return np.append(amounts / np.linalg.norm(amounts), CONTOUR_GAP * len(ends))


class Looks:
    """Those of the corpus's series, each at its most regular weight."""

    SIZE = CELLS**2 * HEADINGS + 1

    def __init__(self, curves: Curves) -> None:
        self._look = cache(lambda font, key: look_of(*curves.cubics(font, key)))
        self._squareness = cache(lambda font: _squareness(*curves.cubics(font, "o")))

    def squarer(self, series: Sequence[Series], members: Sequence[Series]) -> Floats:
        """By how much each one's bowls are squarer than the members' are."""
        own, theirs = (
            np.array([self._squareness(one.fonts[one.middle]) for one in each]) for each in (series, members)
        )
        differences: Floats = own - theirs.mean()
        return differences

    def of(self, series: Sequence[Series], key: str) -> Floats:
        return np.array([self._look(one.fonts[one.middle], key) for one in series])
