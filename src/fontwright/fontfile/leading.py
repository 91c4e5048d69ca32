"""How far apart a font's lines are."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass

import numpy as np

from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.repertoire import REPERTOIRE, is_mark

LINE_HEIGHTS = (1200, 1400)  # units: the least, and the most that rare letters may ask for
MARGIN = 2  # units, for the rounding of quadratic curves
VIETNAMESE = range(0x1EA0, 0x1F00)


@dataclass(frozen=True)
class Reach:
    """How far the ink goes above and below the baseline: that of all glyphs, and without stacked or added accents."""

    top: int
    depth: int
    usual_top: int
    usual_depth: int

    @property
    def line(self) -> tuple[int, int]:
        """The ascent and the descent. They hold every glyph, unless that would set all text too loose."""
        least, most = LINE_HEIGHTS
        rare_top, rare_depth = self.top - self.usual_top, self.depth - self.usual_depth
        share = min(1, max(0, most - self.usual_top - self.usual_depth) / max(1, rare_top + rare_depth))
        ascent, descent = self.usual_top + round(share * rare_top), self.usual_depth + round(share * rare_depth)
        spare = max(0, least - ascent - descent)
        return ascent + spare // 2, descent + spare - spare // 2

    @property
    def unclipped(self) -> tuple[int, int]:
        """The same for Windows, which cuts off what lies beyond."""
        return max(self.top, self.line[0]), max(self.depth, self.line[1])


def reach_of(glyphs: Mapping[str, Glyph]) -> Reach:
    drawn = {key: np.concatenate([c.points.imag for c in g.contours]) for key, g in glyphs.items() if g.contours}
    spans = {key: (float(heights.max()), float(heights.min())) for key, heights in drawn.items()}

    def extremes(keys: Iterable[str]) -> tuple[int, int]:
        parts = (part for key in keys for part in glyphs[key].components or [(key, 0j)] * (key in spans))
        heights = [0.0, *(end + offset.imag for key, offset in parts for end in spans[key])]
        return math.ceil(max(heights)) + MARGIN, math.ceil(-min(heights)) + MARGIN

    return Reach(*extremes(glyphs), *extremes(key for key in glyphs if not _is_rare(key)))


def furthest(reaches: Iterable[Reach]) -> Reach:
    return Reach(*map(max, zip(*map(astuple, reaches), strict=True)))


def _is_rare(key: str) -> bool:
    return is_mark(key) or ord(key[0]) in VIETNAMESE or (key in REPERTOIRE and len(REPERTOIRE[key].marks) > 1)
