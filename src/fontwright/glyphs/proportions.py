"""What is decided once for a text face, measured on its outlines."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.glyphs.outline import Glyph

SET_WIDTH_LETTERS = "aehnosuEHOS"
MEASURED_LETTERS = SET_WIDTH_LETTERS + "bdlpq"
SAMPLES_PER_SEGMENT = 8
LEAST_ASCENDER = 1.08  # of the x-height, in a true lower case


class Proportions(NamedTuple):
    """In units."""

    stem: float
    capital_stem: float
    hairline: float  # the top and bottom of o
    bar: float  # of H
    x_height: float  # without overshoot
    ascender: float
    descender: float  # negative
    width: float  # the mean advance of some common letters
    spacing: float  # the white between two o's


def proportions_of(glyphs: Mapping[str, Glyph]) -> Proportions:
    """The glyphs must be upright, and include `MEASURED_LETTERS`."""
    left, bottom, right, top = _ink_box(glyphs["o"])
    x_height, capital = top + min(bottom, 0), _ink_box(glyphs["H"])
    return Proportions(
        stem=_median([ink_across(glyphs[letter], 0.42 * x_height) for letter in "hnu"]),
        capital_stem=_median([ink_across(glyphs["H"], share * CAP_HEIGHT) for share in (0.27, 0.76)]),
        hairline=_median([ink_down(glyphs["o"], (left + right) / 2)]),
        bar=_median([ink_down(glyphs["H"], (capital[0] + capital[2]) / 2)]),
        x_height=x_height,
        ascender=float(np.median([_ink_box(glyphs[letter])[3] for letter in "bdhl"])),
        descender=max(_ink_box(glyphs[letter])[1] for letter in "pq"),
        width=float(np.mean([glyphs[letter].advance for letter in SET_WIDTH_LETTERS])),
        spacing=glyphs["o"].advance - (right - left),
    )


def are_small_caps(x_height: float, ascender: float) -> bool:
    """Whether a lower case of those heights is drawn as capitals."""
    return ascender < LEAST_ASCENDER * x_height


def ink_across(glyph: Glyph, height: float) -> Floats:
    """The length of each stretch of ink along a level line."""
    return _runs(glyph, 1, height)


def ink_down(glyph: Glyph, x: float) -> Floats:
    return _runs(glyph, 1j, x)


def _runs(glyph: Glyph, rotation: complex, level: float) -> Floats:
    crossings = []
    for contour in glyph.contours:
        ring = Glyph(0, (contour,)).samples(SAMPLES_PER_SEGMENT) * rotation - 1j * level
        following = np.roll(ring, -1)
        crossing = (ring.imag > 0) != (following.imag > 0)
        start, step = ring[crossing], (following - ring)[crossing]
        crossings.append(start.real - start.imag * step.real / step.imag)
    places = np.sort(np.concatenate(crossings))
    runs: Floats = places[1::2] - places[::2]
    return runs


def _median(runs: list[Floats]) -> float:
    every = np.concatenate(runs)
    return float(np.median(every)) if len(every) else 0.0


def _ink_box(glyph: Glyph) -> tuple[float, float, float, float]:
    ink = glyph.samples(SAMPLES_PER_SEGMENT)
    return float(ink.real.min()), float(ink.imag.min()), float(ink.real.max()), float(ink.imag.max())
