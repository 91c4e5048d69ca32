"""The weight and width classes that a font declares, measured on its outlines."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from fontwright.glyphs.glyphset import CAP_HEIGHT
from fontwright.glyphs.outline import Glyph, decomposed

MEASURED = "HOEDnoae"
REGULAR, BOLD = 400, 700
NORMAL_WIDTH = 5
WIDTH_PERCENTS = (50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200)  # of width classes 1 to 9
# Medians over 963 fonts of Google Fonts families with four or more styles, by the weight that each declares.
DARKNESS = {100: 1.8, 200: 2.8, 300: 3.86, 400: 5.15, 700: 7.7, 800: 8.9, 900: 10.2}
ADVANCE = {400: 614, 700: 630, 900: 645}  # the mean of `MEASURED`, in units at CAP_HEIGHT
SAMPLES = 6  # along each segment


@dataclass(frozen=True)
class Grade:
    weight: int = REGULAR  # 100 to 900
    width: int = NORMAL_WIDTH  # 1 to 9


def grade(glyphs: Mapping[str, Glyph]) -> Grade:
    """Those of the real fonts that are as dark and as wide.

    Darkness is the geometric mean of the stroke, which underrates a condensed font, and of the share of the line that
    is ink, which underrates a wide one.
    """
    if "H" not in glyphs:
        return Grade()
    letters = [decomposed(glyphs[letter], glyphs) for letter in MEASURED if letter in glyphs]
    heights = [max(1.0, top - bottom) for _, bottom, _, top in (letter.box() for letter in letters)]
    scale = CAP_HEIGHT / heights[0]
    rings = [Glyph(0, (contour,)).samples(SAMPLES) for letter in letters for contour in letter.contours]
    starts, ends = np.concatenate(rings), np.concatenate([np.roll(ring, -1) for ring in rings])
    area, perimeter = abs((starts.conj() * ends).imag.sum()) / 2, np.abs(ends - starts).sum()
    cover = area / max(1.0, np.dot([letter.advance for letter in letters], heights))
    weight = float(np.interp(np.sqrt(2 * scale * area / perimeter * cover), list(DARKNESS.values()), list(DARKNESS)))
    usual = np.interp(weight, list(ADVANCE), list(ADVANCE.values()))
    percent = 100 * scale * np.mean([letter.advance for letter in letters]) / usual
    return Grade(100 * round(weight / 100), width_class(float(percent)))


def width_class(percent: float) -> int:
    return 1 + int(np.abs(np.array(WIDTH_PERCENTS) - percent).argmin())
