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


def look_of(cubics: Points, ends: Indices) -> Floats:
    """How much outline runs each way in each part of the box. Weight and width hardly change it."""
    sizes = np.diff(ends, prepend=0)
    ring = (np.column_stack([cubics, cubics[next_in_contour(sizes), 0]]) @ _WEIGHTS).ravel()
    ring = (ring.real - ring.real.min()) / (np.ptp(ring.real) + 1) + 1j * (ring.imag - ring.imag.min()) / (
        np.ptp(ring.imag) + 1
    )
    steps = ring[next_in_contour(STEPS * sizes)] - ring
    middles, centres = ring + steps / 2, np.linspace(0, 1, CELLS)
    across, up = (np.exp(-((CELLS * (place[:, None] - centres)) ** 2)) for place in (middles.real, middles.imag))
    ways = np.cos(np.angle(steps)[:, None] - np.pi * np.arange(HEADINGS) / HEADINGS) ** 8 * np.abs(steps)[:, None]
    amounts = np.sqrt((across[:, :, None] * up[:, None]).reshape(len(ring), -1).T @ ways).ravel()
    return np.append(amounts / np.linalg.norm(amounts), CONTOUR_GAP * len(ends))


class Looks:
    """Those of the corpus's series, each at its most regular weight."""

    def __init__(self, curves: Curves) -> None:
        self._look = cache(lambda font, key: look_of(*curves.cubics(font, key)))

    def of(self, series: Sequence[Series], key: str) -> Floats:
        return np.array([self._look(one.fonts[one.middle], key) for one in series])
