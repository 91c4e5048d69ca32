"""Dents: the slight bends against the run of a contour that show at poster size, and that a designer does not draw.

A contour is walked in short steps, and cut into stretches that each turn one way. A stretch that turns through only
a few degrees is a dent. Lines turn neither way, and corners and real curves turn further.
"""

from collections.abc import Iterator

import numpy as np
import pathops
import uharfbuzz as hb

from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import CAP_HEIGHT
from fontwright.glyphs.outline import Contour, Glyph, Points, bernstein
from fontwright.glyphs.paths import contours_of
from fontwright.sources.source import open_font

STEP = 4.0  # units, where capitals are CAP_HEIGHT tall
MIN_STEPS = 20  # a shorter contour is a dot
STRAIGHT = 0.05  # degrees in a step
DENT = (3.0, 25.0)  # degrees in a stretch
WEIGHTS = bernstein(np.arange(24) / 24).T


def dents(glyph: Glyph) -> list[complex]:
    """Where the glyph's contours have dents."""
    return [place for contour in glyph.contours for place in _dents(evenly(contour))]


def dents_per_glyph(font: bytes, characters: str = ALPHANUMERIC) -> float:
    """The mean over these characters of a TTF or OTF."""
    return float(np.mean([len(dents(glyph)) for glyph in drawn_glyphs(font, characters)]))


def drawn_glyphs(font: bytes, characters: str) -> Iterator[Glyph]:
    """The characters as a font file draws them, without overlaps, scaled so that H is `CAP_HEIGHT` tall."""
    opened = open_font(font)
    scale = CAP_HEIGHT / _path(opened, "H").bounds[3]
    for character in characters:
        path = _path(opened, character).transform(scale, 0, 0, scale, 0, 0)
        path.simplify()
        advance = scale * opened.get_glyph_h_advance(opened.get_nominal_glyph(ord(character)) or 0)
        yield Glyph(advance, tuple(contours_of(path)))


def evenly(contour: Contour) -> Points:
    """Points about `STEP` apart, round the contour."""
    points = np.append(np.column_stack([contour.points, contour.ends]) @ WEIGHTS, contour.starts[0])
    along = np.append(0, np.cumsum(np.abs(np.diff(points))))
    even: Points = np.interp(np.linspace(0, along[-1], int(along[-1] / STEP), endpoint=False), along, points)
    return even


def _dents(points: Points) -> list[complex]:
    if len(points) < MIN_STEPS:
        return []
    steps = np.diff(points, append=points[:1])
    turns = np.angle(steps * np.roll(steps, 1).conj(), deg=True)
    points, turns = points[bent := np.abs(turns) > STRAIGHT], turns[bent]
    # Each turn's stretch. One that runs over the end of the array has the same number on both sides of it.
    changes = np.cumsum(turns * np.roll(turns, 1) < 0)
    stretch = changes % max(1, changes.max(initial=0))
    totals, moments = np.bincount(stretch, turns), np.zeros(stretch.max(initial=0) + 1, complex)
    np.add.at(moments, stretch, turns * points)
    dented = (np.abs(totals) > DENT[0]) & (np.abs(totals) < DENT[1])
    return list(moments[dented] / totals[dented])


def _path(font: hb.Font, character: str) -> pathops.Path:
    font.draw_glyph_with_pen(font.get_nominal_glyph(ord(character)) or 0, (path := pathops.Path()).getPen())
    return path
